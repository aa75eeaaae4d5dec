"""Random play on the small board. The checks restate the rulings, and share no code with the rules."""

import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from pi_app.games.attunement.game import GAME
from pi_app.table.table import Table
from tests.support.attunement import CITIES, NILE, Play, write_small_board

cities = st.sampled_from([name for name, _, _ in CITIES[:12]])
concepts = st.sampled_from(["Devotion", "Passion", "Curiosity", "Euphoria", "Purity"])
movers = st.sampled_from([None, "Geo", "Asha"])
changes = st.sampled_from(["create", "destroy"])
seats = st.integers(1, 2)


def of(do, **fields):
    return st.fixed_dictionaries({"do": st.just(do), **fields})


attunes = of("attune", city=cities, concept=concepts, by=movers, override=st.booleans())
ends = {"from": cities, "to": cities}
others = st.one_of(
    of("oscillate", cities=st.integers(3, 5).map(lambda length: NILE[:length]), by=movers),
    of("road", change=changes, by=movers, **ends),
    of("route", change=changes, kind=st.sampled_from(["land", "sea"]), **ends),
    of("allow", magisterium=st.sampled_from(["Egypt", "Carthage"]), concepts=st.lists(concepts, min_size=2)),
    of("annex", city=cities, magisterium=st.sampled_from([None, "Rome", "Egypt"])),
    of("boost", level=st.integers(0, 2), city=st.none() | cities),
    of("correct", cities=st.dictionaries(cities, st.none() | concepts, max_size=4)),
    of("grant", character=st.just("Asha"), skills=st.lists(concepts)),
    of(
        "open_channels",
        caster=st.just("Geo"),
        target=st.just("New"),
        same_blood=st.just(True),
        elements=st.just(["Air"]),
    ),
    of("house_rules", stranded_cities_fall=st.booleans()),
    of("batch", moves=st.lists(attunes, min_size=1, max_size=3)),
    of("claim", city=st.just("Jol"), by=st.just("Geo")),
    of("seat", seat=seats, character=movers),
    of("stake", seat=seats, concept=concepts, city=st.none() | cities),
    of("undo"),
)
plays = st.lists(st.booleans().flatmap(lambda plain: attunes if plain else others), min_size=15, max_size=50)
quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)


def under_way():
    with tempfile.TemporaryDirectory() as folder:
        game = Play(write_small_board(Path(folder)))
    game.grant("Geo", "Devotion", "Passion", "oscillate", "road")
    game.alternating(5)
    game.attuned(Melita="Euphoria", Thugga="Devotion", Lambaesis="Passion")
    return game


def assert_no_bad_state(state):
    board, attuned = state.board, state.attunements
    live_routes = [(each.one, each.other) for each in board.routes if {each.one, each.other} <= attuned.keys()]
    assert all(attuned[one] != attuned[other] for one, other in live_routes)
    assert all(concept in board.magisteria[board.cities[city].magisterium].allows for city, concept in attuned.items())
    anchored = {wonder.city for wonder in board.wonders.values()} & attuned.keys()
    for _ in attuned:
        anchored |= {end for route in live_routes if anchored.intersection(route) for end in route}
    assert anchored == attuned.keys() or not state.house_rules.stranded_cities_fall


def of_play(state):
    """The state without the bookkeeping that undo passes over."""
    return replace(state, cards=(), seated={}, turnovers={}, stakes={})


@quick
@given(plays)
def test_no_bad_state_is_left_and_the_outcome_tells_the_truth(commands):
    game = under_way()
    for command in commands:
        before = game.state
        outcome = game.do(**command)

        assert_no_bad_state(game.state)
        expected = {"success": 0, "failure": before.streak + 1}.get(outcome.result, before.streak)
        if command["do"] not in ("undo", "batch"):
            assert outcome.streak == game.state.streak == expected
            target = {command["city"]} if outcome.result == "failure" and command["do"] == "attune" else set()
            assert set(outcome.cleared) == before.attunements.keys() - game.state.attunements.keys() | target
        assert outcome.result != "failure" or outcome.payouts == []
        assert outcome.result != "refused" or game.state is before


@quick
@given(plays)
def test_undo_restores_exactly_all_the_way_back(commands):
    game, earlier = under_way(), []
    for command in commands:
        before = game.state
        if command["do"] == "undo":
            if earlier:
                game.do("undo")
                assert of_play(game.state) == earlier.pop()
        elif game.do(**command).result != "refused" and command["do"] not in ("seat", "stake"):
            earlier.append(of_play(before))

    while earlier:
        game.do("undo")
        assert of_play(game.state) == earlier.pop()


@quick
@given(plays)
def test_the_journal_folds_to_the_live_state(commands):
    game = under_way()
    for command in commands:
        game.time.advance(700)
        game.do(**command)

    reopened = Table(game.table.journal, [GAME])

    assert reopened.snapshot.state(GAME) == game.state
    assert reopened.next_undo(reopened.snapshot, GAME.name) == game.table.next_undo(game.table.snapshot, GAME.name)
