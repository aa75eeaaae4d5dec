"""The figures that GameOps sees, and the record of the event."""

import csv
import io
from collections import Counter
from functools import partial
from random import Random

import pytest

from pi_app.gameops import exports
from pi_app.gameops.play_record import PlayRecorder
from pi_app.gameops.play_stats import MOST_BARS, play_stats
from pi_app.gameops.report import event_report, longest_run
from pi_app.games.attunement import hints
from pi_app.games.attunement.game import GAME
from tests.gameops.rig import FAILURE, complete_rome, fail
from tests.support.tables import command, table_in_memory

# What makes a spreadsheet read a cell as a formula, in ASCII and at full width.
FORMULA_SIGNS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def rows_of(play, sheet, delimiter=","):
    return list(csv.reader(io.StringIO(exports.sheet(play, sheet).decode("utf-8-sig")), delimiter=delimiter))


@pytest.mark.parametrize("seed", range(3))
def test_through_any_play_and_undoing_the_record_agrees_with_the_outcomes_in_force(seed):
    table, random, in_force = table_in_memory(), Random(seed), []
    give, recorder = partial(command, table), PlayRecorder(table)
    for _ in range(120):
        state, roll = table.snapshot.state(GAME), random.random()
        if roll < 0.2 and in_force:
            give("undo")
            in_force.pop()
        elif roll < 0.3:
            in_force.append(give("boost", level=random.randrange(2)))
        elif roll < 0.5:
            in_force.append(give("attune", city=random.choice(list(state.board.cities)), concept="Savagery"))
        else:
            best = hints.openings(state, None, 0)[0]
            in_force.append(give("attune", city=best.city, concept=random.choice(best.concepts)))
            give("dismiss", cards=[table.snapshot.seq])
        play = recorder.snapshot()

    paid = Counter()
    for payout in (payout for outcome in in_force for payout in outcome["payouts"]):
        paid[payout["element"]] += payout["amount"]
    replayed = {city: concept for frame in exports.map_history(play) for city, concept in frame.cities.items()}
    assert play.totals.paid == paid != {}
    assert play.totals.drachma == sum(outcome["cost"] for outcome in in_force)
    assert play.totals.longest_streak == max(outcome["streak"] for outcome in in_force)
    assert {city: concept for city, concept in replayed.items() if concept} == play.snapshot.state(GAME).attunements
    assert sum(int(row[-1]) for row in rows_of(play, "payouts")[1:]) == paid.total()
    assert PlayRecorder(table).snapshot() == play


def test_the_play_stats_have_the_latest_moves_first_with_their_faults(monitor, give):
    give("attune", city="Rome", concept="Devotion")
    fail(give)

    latest = monitor.play_stats()

    assert [(move.what, move.faults) for move in latest.recent] == [
        ("Thugga to Devotion", ("disconnected",)),
        ("Rome to Devotion", ()),
    ]
    assert {share.name: share.attuned for share in latest.magisteria if share.attuned} == {"Rome": 1}
    assert len(latest.golden_arcs) == 5


def test_a_weekends_chart_stays_small_and_keeps_a_brief_peak(monitor, give, time):
    for move in range(300):
        time.advance(600)
        fail(give, 7 if move == 100 else 1)
        give("correct", streak=0)

    bars = play_stats(monitor.recorder.snapshot()).chart.bars

    assert len(bars) <= MOST_BARS
    assert Counter(bar.peak for bar in bars) == {7: 1, 1: len(bars) - 1}


def test_the_longest_streak_is_the_first_to_reach_that_height_and_may_span_paper(monitor, give):
    fail(give, 2)
    give("attune", city="Rome", concept="Devotion")
    fail(give)
    give("batch", moves=[{"do": "attune", **FAILURE}] * 2)
    give("correct", streak=0)
    fail(give, 3)

    run = longest_run(monitor.recorder.snapshot())

    assert [(played.move.seq, played.streak) for played in run] == [(4, 1), (5, 2), (5, 3)]


def test_a_streak_that_a_ref_set_is_reported_as_such(monitor, give):
    give("correct", streak=9)

    told = event_report(monitor.recorder.snapshot())

    assert ("longest streak", "9") in told.figures
    assert told.sections[-1].passages == [("", "It was set by a ref's correction.")]


def test_the_account_names_survivors_payouts_and_claims(monitor, give, table):
    paid = complete_rome(give, table)
    give("claim", city="Assur", by="Geo")
    give("start_wheel")

    sections = {section.title: section for section in event_report(monitor.recorder.snapshot()).sections}

    assert "Rome (Devotion)" in sections["Cities that survive"].passages[0][1]
    assert sum(amount for _, amount in sections["Payouts by element"].rows) == paid
    assert sections["Claims"].rows == [("Assur", "Geo")]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "Geo;=1+1", 'Geo,"=1+1', "\uff1d1+1"])
@pytest.mark.parametrize("delimiter", ",;")
def test_no_name_becomes_a_formula_in_a_spreadsheet(monitor, give, name, delimiter):
    give("grant", character=name, skills=["Devotion"])
    give("attune", city="Rome", concept="Devotion", by=name)
    give("claim", city="Assur", by=name)
    play = monitor.recorder.snapshot()

    cells = [cell for sheet in exports.SHEETS for row in rows_of(play, sheet, delimiter) for cell in row]

    assert [cell for cell in cells if cell.startswith(FORMULA_SIGNS)] == []
    assert exports.record(play).moves[0].character.endswith(name[-1])


def test_an_ordinary_name_is_exported_as_it_was_typed(monitor, give):
    give("grant", character='Zoë "Red", of Kos', skills=["Devotion"])
    give("attune", city="Rome", concept="Devotion", by='Zoë "Red", of Kos')

    heading, row = rows_of(monitor.recorder.snapshot(), "moves")

    assert dict(zip(heading, row, strict=True)).items() >= {"character": 'Zoë "Red", of Kos', "drachma": "1"}.items()
