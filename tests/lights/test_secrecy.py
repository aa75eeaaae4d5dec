"""Games that differ only in their secrets must look the same from the tent."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from pi_app.games.attunement.game import GAME
from tests.lights.rig import BOARD, Rig

NEAR_ROME = ["Rome", *sorted(BOARD.neighbours["Rome"])]
PLAYED = ["Ingenuity", "Delirium", "Devotion"]
UNPLAYED = sorted(set(BOARD.concepts) - set(PLAYED))
FAR_AWAY = sorted(city for city in BOARD.cities if not BOARD.neighbours[city] & set(NEAR_ROME))[:20]

MOVES = st.lists(st.tuples(st.sampled_from(["Rome"] * 3 + NEAR_ROME), st.sampled_from(PLAYED)), min_size=2, max_size=6)
SECRETS = st.fixed_dictionaries(
    {
        "streak": st.integers(0, 9),
        "times_paid": st.dictionaries(st.sampled_from(FAR_AWAY), st.integers(0, 4), max_size=3),
        "also_allowed": st.lists(st.sampled_from(UNPLAYED), unique=True, max_size=4),
        "boosted": st.sampled_from(FAR_AWAY),
        "large_reward": st.integers(0, 99),
    }
)


def seated(data):
    rig = Rig(data)
    rig.do("grant", character="Geo", skills=PLAYED)
    rig.do("seat", seat=1, character="Geo")
    return rig


def menus(rig, seat, path=(), depth=2):
    screen = GAME.screen(GAME.player_view(rig.state, seat, rig.time()), path)
    deeper = [option.goto for option in screen.options if len(option.goto) > len(path)] if screen and depth else []
    return screen, [menus(rig, seat, goto, depth - 1) for goto in deeper]


def visible_to_players(rig):
    """The bytes to the LEDs, the frames for pages, and the menus of a player's seat and of an empty one."""
    frames = []
    for _ in range(4):
        rig.led_strip.step()
        frames.append((rig.strip.sent, rig.show.render().frame.tobytes()))
        rig.time.advance(0.7)
    return frames, menus(rig, 1), menus(rig, 2)


def play(data, secrets, moves):
    rig = seated(data)
    for magisterium in BOARD.magisteria:
        rig.do("allow", magisterium=magisterium, concepts=PLAYED[:2] + secrets["also_allowed"])
    rig.do("correct", streak=secrets["streak"], times_paid=secrets["times_paid"])
    rig.do("boost", level=2, city=secrets["boosted"])
    rig.do("house_rules", large_reward=secrets["large_reward"])
    seen = [visible_to_players(rig)]
    for city, concept in moves:
        rig.do("attune", city=city, concept=concept, by="Geo")
        seen.append(visible_to_players(rig))
    return seen


@settings(derandomize=True, max_examples=15, deadline=None, database=None)
@given(one=SECRETS, other=SECRETS, moves=MOVES)
def test_games_that_differ_only_in_secrets_give_the_same_lights_and_screens(tmp_path_factory, one, other, moves):
    data = tmp_path_factory.getbasetemp() / "nothing-is-stored"

    seen = play(data, one, moves)

    assert seen == play(data, other, moves)
    assert seen[0] != seen[-1]


def test_a_failure_looks_the_same_whatever_its_faults(tmp_path):
    films, faults = [], []
    for allowed in (["Devotion"], []):
        rig = seated(tmp_path)
        rig.do("allow", magisterium="Carthage", concepts=allowed)
        faults.append(rig.do("attune", city="Thugga", concept="Devotion", by="Geo")["faults"])
        films.append(visible_to_players(rig))

    assert faults == [["disconnected"], ["disconnected", "forbidden"]]
    assert films[0] == films[1]


def test_a_clash_has_the_same_animation_as_a_forbidden_concept(tmp_path):
    """What a clash clears is plain to see. All else, frame for frame, is the same."""
    target, films, faults = NEAR_ROME[1], [], []
    for concept in ("Ingenuity", "Savagery"):
        rig = Rig(tmp_path, supply_amps=30)
        rig.do("attune", city="Rome", concept="Ingenuity")
        rig.at_rest()
        faults.append(rig.do("attune", city=target, concept=concept)["faults"])
        films.append(np.delete(rig.record_frames(3, rate=10), list(BOARD.cities).index("Rome"), axis=1))

    assert faults == [["clash"], ["forbidden"]]
    assert (films[0] == films[1]).all()
