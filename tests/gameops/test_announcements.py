"""What a ref sends to the display, and what it must never give away."""

import re

import pytest

from pi_app.gameops.announcements.announcer import LONGEST_ANNOUNCEMENT, SHOWN_SECONDS, Announcer, MoveSounds
from pi_app.gameops.presence import PRESENT_SECONDS, Viewer
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.laws import Fault
from pi_app.games.cue import AnimationKind
from pi_app.games.interface import Refusal
from tests.gameops.rig import fail


@pytest.fixture
def announcer(table, tmp_path):
    return Announcer(table, tmp_path)


def shown(announcer):
    return announcer.for_the_display().announcement


def test_only_a_card_that_falls_on_the_whole_tent_can_be_announced(announcer, give):
    fail(give, 3)

    assert announcer.for_refs().cards == {3: False}
    with pytest.raises(Refusal, match="no effect on the whole tent"):
        announcer.announce_card(2)
    assert shown(announcer) is None


def test_mass_strikedown_shows_the_sensation_and_the_damage_and_sweeps_the_lights(announcer, give, table):
    fail(give, 4)

    announcer.announce_card(4)

    assert shown(announcer).lines == ("Mass Strikedown! Everyone takes 1 damage.",)
    assert shown(announcer).sensations == (table.snapshot.state(GAME).board.texts.faults[Fault.DISCONNECTED],)
    assert announcer.animation().kind is AnimationKind.SWEEP


def test_an_announcement_tells_neither_the_cause_nor_the_streak(served):
    def announced(seq):
        served.post("/api/announcements", {"card": seq})
        document = served.get("/public/live", None).body.decode()
        assert not re.search("|".join([*Fault, "streak", "GameOps"]), document)
        return re.search(r'"sound":.*?"sensations":\[.*?\]', document)[0]

    fail(served.command, 8)

    assert announced(4) == announced(5) != announced(6) == announced(7) == announced(8)


def test_two_refs_who_tap_at_once_announce_once(announcer, give, time):
    fail(give, 4)
    announcer.announce_card(4)
    first = shown(announcer)

    announcer.announce_card(4)

    assert shown(announcer) == first
    time.advance(SHOWN_SECONDS)
    announcer.announce_card(4)
    assert (shown(announcer), announcer.animation()) == (None, None)


def test_an_undone_failure_is_taken_off_the_display(announcer, give):
    fail(give, 4)
    announcer.announce_card(4)

    give("undo")

    assert shown(announcer) is None
    with pytest.raises(Refusal, match="dealt with"):
        announcer.announce_card(4)


def test_an_effect_stays_up_when_its_card_is_put_away(announcer, give):
    fail(give, 4)
    announcer.announce_card(4)

    assert give("dismiss", cards=[4])["result"] == "done"

    assert shown(announcer).sound == "damage"


def test_typed_words_have_a_limit_and_can_be_taken_down(announcer):
    for typed in (" ", "x" * (LONGEST_ANNOUNCEMENT + 1)):
        with pytest.raises(Refusal, match=f"1 to {LONGEST_ANNOUNCEMENT}"):
            announcer.announce(typed)

    announcer.announce(" The tent closes\nat ten ")

    assert (shown(announcer).lines, announcer.animation()) == (("The tent closes at ten",), None)
    announcer.clear()
    assert shown(announcer) is None


def test_moves_are_silent_until_a_ref_chooses_and_the_choice_is_kept(announcer, table, tmp_path):
    assert announcer.for_the_display().sounds == MoveSounds(success=False, failure=False, payout=False)

    announcer.set_sounds(MoveSounds(payout=True))

    assert Announcer(table, tmp_path).for_the_display().sounds == MoveSounds(payout=True)


def test_a_display_that_stops_reporting_counts_as_mute(announcer, time):
    announcer.displays.report("screen", [Viewer("display", audible=True)])
    assert announcer.for_refs().audible

    time.advance(PRESENT_SECONDS)

    assert not announcer.for_refs().audible
