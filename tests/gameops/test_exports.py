"""Every export, the report and the ledgers tell of the same game, as amended."""

import csv
import io
from zoneinfo import ZoneInfo

import pytest

from pi_app.gameops import exports
from pi_app.gameops.alerts import Alerts
from pi_app.gameops.play_record import PlayRecorder
from pi_app.gameops.report import event_report

SATURDAY_NIGHT = 1_782_590_400


def sheet(play, name, zone="UTC"):
    return list(csv.DictReader(io.StringIO(exports.sheet(play, name, ZoneInfo(zone)).decode("utf-8-sig"))))


def total(rows, *columns):
    return sum(int(row[column]) for row in rows for column in columns)


@pytest.fixture
def play(game):
    follower = PlayRecorder(game.table)
    game.table.clock.hear_phone(SATURDAY_NIGHT)
    game.grant("Goe", "Passion")
    game.attuned(Melita="Passion", Thugga="Devotion")
    game.do("prepay", character="Goe", drachma=5)
    game.attune("Lambaesis", "Passion", by="Goe", prepaid=True)
    wrong = game.attune("Kor", "Passion", by="Goe")
    follower.snapshot()
    game.time.advance(60)
    game.do("amend", target=wrong.seq, reason="never happened", **{"with": None})
    game.attune("Kor", "Passion")
    game.do("adjust", character="Goe", element="Air", amount=-1, reason="paid twice")
    game.do("open_channels", caster="Asha", target="Newcomer", same_blood=True, elements=["Air"])
    game.do("rename", character="Goe", to="Geo")
    return follower.snapshot()


def test_each_character_has_a_row_net_of_amendments_and_adjustments(play):
    rows = {row.pop("character"): ",".join(row.values()) for row in sheet(play, "characters")}

    assert list(rows) == ["Asha", "Geo", "Newcomer", ""]
    assert (rows["Geo"], rows[""]) == (",1,0,1,4,3,0,0,0,0,Passion", ",1,1,1,0,0,0,0,0,0,")


def test_drachma_and_quintessence_add_up_alike_everywhere(play):
    characters, moves = sheet(play, "characters"), sheet(play, "moves")
    figures = dict(event_report(play).figures)

    drachma = {
        total(characters, "drachma"),
        total(moves, "drachma"),
        play.totals.drachma,
        int(figures["drachma taken"]),
    }
    quintessence = {
        total(characters, "air", "earth", "fire", "water", "any"),
        total(moves, "quintessence"),
        total(sheet(play, "payouts"), "amount"),
        sum(play.totals.paid.values()),
        int(figures["quintessence paid"]),
    }
    assert (drachma, quintessence) == ({2}, {3})
    assert {row["character"] for row in moves} == {"Geo", ""}


def test_everything_else_is_on_one_sheet_with_its_reason_and_its_local_time(play):
    rows = {row["kind"]: row for row in sheet(play, "changes", "Europe/London")}

    assert list(rows) == ["grant", "correct", "prepay", "amend", "adjust", "open_channels", "rename"]
    assert (rows["prepay"]["credit"], rows["open_channels"]["blood"]) == ("5", "1")
    assert (rows["amend"]["reason"], rows["amend"]["refund"]) == ("never happened", "1")
    assert (rows["grant"]["utc"], rows["grant"]["local_time"]) == (
        "2026-06-27T20:00:00+00:00",
        "2026-06-27T21:00:00+01:00",
    )


def test_an_amendment_retracts_a_call_that_no_longer_holds_and_raises_none(game, tmp_path):
    alerts, first = Alerts(game.table, tmp_path), game.attune("Kor", "Passion")
    call = [game.attune("Kor", "Passion") for _ in range(6)][-1]

    voiding = game.do("amend", target=first.seq, reason="never happened", **{"with": None})
    game.do("amend", target=voiding.seq, reason="it did", **{"with": None})

    assert [(alert.seq, alert.stage) for alert in alerts.all() if alert.call] == [(call.seq, "retracted")]
    assert "The streak is 6." in voiding.notices[0]["text"]
