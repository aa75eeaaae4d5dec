from datetime import UTC
from random import Random

import pytest
from msgspec.structs import replace

from pi_app.api.ledger import LedgerFollower
from pi_app.gameops import exports
from pi_app.gameops.play_record import PlayRecorder
from pi_app.gameops.play_stats import play_stats
from pi_app.gameops.report import event_report
from pi_app.games.attunement import hints
from pi_app.games.attunement.cards import Transfer, net
from pi_app.games.attunement.game import GAME
from pi_app.games.catalogue import all_games
from pi_app.table.table import Table
from tests.support.attunement import Play


def attune(city, concept, **fields):
    return {"do": "attune", "city": city, "concept": concept, **fields}


def amend(game, target, replacement, **fields):
    return game.do("amend", target=target, reason="a slip", **{"with": replacement}, **fields)


def owed(character, drachma=0, **quintessence):
    return {"character": character, "drachma": drachma, "quintessence": quintessence}


@pytest.fixture
def slip(game):
    """Geo attuned Thugga, but the ref entered Sijilmasa. So Asha's move on Sijilmasa cost 2, and paid nothing."""
    game.grant("Geo", "Devotion", "Passion")
    game.grant("Asha", "Purity", "Passion")
    game.attuned(Melita="Passion")
    wrong = game.attune("Sijilmasa", "Devotion", by="Geo")
    game.attune("Lambaesis", "Passion", by="Geo")
    game.later = game.attune("Sijilmasa", "Devotion", by="Geo")
    return wrong.seq


def test_later_moves_are_judged_again_and_one_card_gives_the_difference(game, slip):
    outcome = amend(game, slip, attune("Thugga", "Devotion", by="Geo"))

    assert set(game.state.attunements) == {"Melita", "Thugga", "Lambaesis", "Sijilmasa"}
    assert (outcome.result, outcome.changed) == ("done", [slip + 1, slip + 2])
    assert outcome.settle == outcome.card["settle"] == [owed("Geo", 1, Air=4)]
    assert outcome.card["place"] == {"Thugga": "Devotion"}
    assert "read" not in outcome.card
    assert outcome.changes[1]["was"] == "success, cost 2"
    assert outcome.changes[1]["now"] == "success, cost 1, paid 4 Water"


def test_kept_verdicts_move_only_the_sticker_and_the_cost(game):
    game.attuned(Melita="Passion", Thugga="Devotion")
    wrong = game.attune("Sijilmasa", "Devotion")
    game.attune("Kor", "Devotion")

    outcome = amend(game, wrong.seq, attune("Melita", "Euphoria"), keep_verdicts=True)

    assert (outcome.changed, outcome.streak, outcome.settle) == ([], 1, [owed(None, -1)])
    assert game.state.attunements == {"Melita": "Euphoria", "Thugga": "Devotion"}


def test_kept_verdicts_stay_kept_when_an_earlier_command_is_amended(game):
    first = game.attune("Delos", "Devotion")
    game.attuned(Melita="Passion")
    wrong = game.attune("Thugga", "Devotion")
    game.attune("Lambaesis", "Passion")
    amend(game, wrong.seq, attune("Giza", "Devotion"), keep_verdicts=True)
    kept = game.state.attunements

    outcome = amend(game, first.seq, None)

    assert outcome.changed == []
    assert game.state.attunements == {city: concept for city, concept in kept.items() if city != "Delos"}


def test_a_grant_is_amended_under_moves_that_keep_their_verdicts(game):
    wrong = game.do("grant", character="Geo", skills=["Passion"])
    game.do("prepay", character="Geo", drachma=3)
    game.attune("Melita", "Passion", by="Geo", prepaid=True)

    outcome = amend(game, wrong.seq, {"do": "grant", "character": "Geo", "skills": ["Purity"]}, keep_verdicts=True)

    geo = game.state.characters["Geo"]
    assert (geo.skills, geo.credit, game.state.attunements) == (("Purity",), 2, {"Melita": "Passion"})
    assert (outcome.changed, outcome.settle) == ([], [])


def test_a_command_that_would_now_be_refused_is_dropped_and_comes_back_with_its_cause(game):
    grant = game.do("grant", character="Geo", skills=["Passion"])
    move = game.attune("Melita", "Passion", by="Geo")

    voiding = amend(game, grant.seq, None)
    assert (voiding.dropped, voiding.settle, game.state.attunements) == ([move.seq], [owed("Geo", 1)], {})

    assert amend(game, voiding.seq, None).settle == [owed("Geo", -1)]
    assert game.state.attunements == {"Melita": "Passion"}


def test_a_forgotten_move_is_inserted_and_can_be_amended_through_its_amendment(game):
    game.attuned(Melita="Passion")
    failed = game.attune("Lambaesis", "Passion")

    inserted = game.do("amend", after=failed.seq - 1, reason="forgotten", **{"with": attune("Thugga", "Devotion")})
    assert (inserted.changed, inserted.streak) == ([failed.seq], 0)

    amend(game, inserted.seq, attune("Sijilmasa", "Devotion"))
    assert set(game.state.attunements) == {"Melita", "Sijilmasa", "Lambaesis"}


def test_a_note_that_is_amended_into_a_move_counts_as_one(game):
    note = game.do("note", text="Melita to Passion")

    outcome = amend(game, note.seq, attune("Melita", "Passion"))

    assert outcome.settle == [owed(None, -1)]
    assert handed_over(LedgerFollower(game.table)) == (Transfer(None, -1),)
    assert PlayRecorder(game.table).snapshot().totals.moves == 1


def test_an_amendment_can_be_given_another_target(game):
    one, other = game.attune("Melita", "Passion"), game.attune("Giza", "Devotion")
    mistaken = amend(game, one.seq, None)

    amend(game, mistaken.seq, {"do": "amend", "target": other.seq, "with": None})

    assert game.state.attunements == {"Melita": "Passion"}


def test_undoing_an_amendment_reverses_its_card(game, slip):
    before = game.state.attunements
    amend(game, slip, attune("Thugga", "Devotion", by="Geo"))

    card = game.do("undo").card

    assert (game.state.attunements, card["peel"], card["settle"]) == (before, ["Thugga"], [owed("Geo", -1, Air=-4)])


def test_undoing_an_amendment_says_that_the_streak_goes_back(game):
    failed = game.attune("Kor", "Passion")

    assert amend(game, failed.seq, None).card["reminders"] == ["The streak goes from 1 to 0."]
    assert "The streak goes from 0 to 1." in game.do("undo").card["reminders"]


def test_a_stale_preview_is_refused_but_play_elsewhere_is_no_hindrance(game, slip):
    right = {"target": slip, "reason": "a slip", "with": attune("Thugga", "Devotion", by="Geo")}
    previewed = game.table.snapshot.seq
    game.attune("Thugga", "Devotion", by="Geo")
    assert game.refuses("amend", since=previewed, **right) == "changed_meanwhile"

    previewed = game.table.snapshot.seq
    game.attune("Delos", "Devotion")
    assert game.do("amend", since=previewed, **right).result == "done"


def test_an_amended_casting_draws_only_for_new_elements(game):
    casting = {"do": "open_channels", "caster": "Asha", "target": "Newcomer", "same_blood": True}
    first = game.do(**casting, elements=["Air", "Fire"])
    air, fire = game.state.characters["Newcomer"].skills

    outcome = amend(game, first.seq, casting | {"elements": ["Air", "Water"], "master_builder": True})

    kept, water, *builder = game.state.characters["Newcomer"].skills
    assert (kept, game.state.board.concepts[water].element, builder) == (air, "Water", ["oscillate", "road"])
    assert outcome.card["reminders"] == [
        f"Take back the slips for {fire} from Newcomer.",
        f"Give Newcomer the slips for {water}, oscillate, road.",
    ]


def test_later_commands_are_judged_at_their_own_times_and_prices(game):
    first = game.attune("Delos", "Devotion")
    game.do("boost", level=1, minutes=1)
    game.attuned(Melita="Passion", Lambaesis=None)
    game.attune("Thugga", "Devotion", price=1)
    game.attune("Lambaesis", "Passion")
    game.time.advance(3600)
    game.do("house_rules", attune_cost=5)
    game.do("start_wheel")

    outcome = amend(game, first.seq, None)

    assert (outcome.changed, outcome.settle) == ([], [owed(None, 1)])


def test_a_redone_casting_keeps_its_draw_and_is_redone_once(game):
    casting = game.do("open_channels", caster="Asha", target="Newcomer", same_blood=True, elements=["Air", "Fire"])
    drawn = game.state.characters["Newcomer"]
    game.do("undo")

    assert game.do("redo", target=casting.seq).summary == casting.summary
    assert game.state.characters["Newcomer"] == drawn
    assert game.refuses("redo", target=casting.seq) == "already_redone"


def test_what_cannot_be_amended_is_refused(game):
    voided = game.attune("Melita", "Passion")
    amend(game, voided.seq, None)
    undone = game.attune("Giza", "Passion")
    undo, live = game.do("undo"), game.attune("Giza", "Devotion")

    def refusal(**fields):
        return game.refuses("amend", **{"reason": "a slip", "with": None} | fields)

    assert [refusal(target=each.seq) for each in (voided, undone)] == ["not_in_force"] * 2
    assert (refusal(target=undo.seq), refusal(target=99), refusal(target=0)) == (
        "bad_amendment",
        *["no_such_entry"] * 2,
    )
    assert (refusal(), refusal(after=1), refusal(target=live.seq, reason=" ")) == (
        "bad_command",
        "bad_amendment",
        "no_reason",
    )
    assert refusal(target=live.seq, **{"with": attune("Nowhere", "Passion")}) == "unknown_city"


CITIES = ["Melita", "Thugga", "Lambaesis", "Sijilmasa", "Cirta", "Jol", "Giza", "Memphis", "Saqqara"]
CONCEPTS = ["Devotion", "Passion", "Euphoria"]
OPENING = [{"do": "grant", "character": name, "skills": [*CONCEPTS, "oscillate", "road"]} for name in ("Geo", "Asha")]


def random_command(rng):
    by, (one, other) = rng.choice(["Geo", "Asha"]), rng.sample(CITIES, 2)

    def move():
        return attune(rng.choice(CITIES), rng.choice(CONCEPTS), by=by, prepaid=rng.random() < 0.1)

    rare = [
        {"do": "oscillate", "cities": ["Giza", "Memphis", "Saqqara"], "by": by, "element": "Fire"},
        {"do": "road", "change": "create", "from": one, "to": other, "by": by},
        {"do": "batch", "moves": [move(), move()]},
        {"do": "prepay", "character": by, "drachma": 2},
        {"do": "boost", "level": 1, "character": by, "minutes": 5},
        {"do": "house_rules", "attune_cost": rng.randrange(4), "payout_multipliers": [3, 2, 2, 1, 1]},
        {"do": "correct", "cities": {"Melita": "Passion", "Giza": "Devotion"}},
        {"do": "revoke", "character": by, "skills": ["Euphoria"]},
        {"do": "adjust", "character": by, "drachma": 1, "reason": "overcharged"},
    ]
    return rng.choice(rare) if rng.random() < 0.25 else move()


def the_play(table):
    """The state without its paperwork, and with no trace of which entry was which."""
    state = table.snapshot.state(GAME)
    moves = tuple(replace(move, seq=0) for move in state.recent_moves)
    return replace(state, cards=(), amendments=(), recent_moves=moves)


def handed_over(ledgers):
    return net(line.transfer for line in ledgers.lines()[1])


def as_gameops_sees_it(follower, now):
    """The chart and totals, the report's figures, the hints and the exports that name no entry."""
    play = follower.snapshot()
    sheets = [exports.sheet(play, name, UTC) for name in ("characters", "cities")]
    return play_stats(play), event_report(play).figures, hints.openings(play.snapshot.state(GAME), None, now), sheets


def played(board, script):
    game = Play(board)
    for at, _, command in script:
        game.time.seconds = at
        if command:
            game.do(**command)
    return game.table


@pytest.mark.parametrize("seed", range(12))
def test_amending_gives_the_game_that_playing_rightly_would_have_and_settles_the_difference(small_board, seed):
    rng, game, script = Random(seed), Play(small_board), []
    ledgers, gameops = LedgerFollower(game.table), PlayRecorder(game.table)

    def play_on(commands):
        for command in commands:
            game.time.advance(60)
            if seq := getattr(game.do(**command), "seq", None):
                script.append((game.time.seconds, seq, command))
                if rng.random() < 0.1 and command not in OPENING:
                    game.do("undo")
                    script.pop()

    play_on(OPENING)
    for _ in range(5):
        play_on(random_command(rng) for _ in range(25))
        was, before, unamended = handed_over(ledgers), the_play(game.table), list(script)
        at, seq, _ = script[place := rng.choice([n for n, line in enumerate(script) if line[2]])]
        right, inserting = rng.choice([None, *(random_command(rng) for _ in range(3))]), rng.random() < 0.3
        outcome = game.do("amend", reason="a slip", **{"after" if inserting else "target": seq, "with": right})
        if outcome.result == "refused":
            continue
        if inserting:
            script.insert(max(n for n, line in enumerate(script) if line[0] == at) + 1, (at, outcome.seq, right))
        else:
            script[place] = at, seq, right

        rightly = played(small_board, script)
        assert the_play(game.table) == the_play(rightly)
        assert net([*was, *(Transfer(**each) for each in outcome.settle)]) == handed_over(LedgerFollower(rightly))
        assert handed_over(ledgers) == handed_over(LedgerFollower(rightly))
        now = game.time.seconds
        assert as_gameops_sees_it(gameops, now) == as_gameops_sees_it(PlayRecorder(rightly), now)
        if rng.random() < 0.3:
            game.do("undo")
            assert (the_play(game.table), handed_over(ledgers)) == (before, was)
            script[:] = unamended
        assert Table(game.table.journal, all_games()).snapshot.state(GAME) == game.state
