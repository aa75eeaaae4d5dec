from functools import partial

import pytest

from pi_app.base.errors import NotStored, Problem
from pi_app.base.health import HealthChecks
from pi_app.gameops.alerts import FILE, Alerts
from pi_app.gameops.monitor import MOST_OPEN_ALERTS, LocalMonitor
from tests.gameops.rig import FAILURE, fail
from tests.support.tables import command, table_in_memory


def stages(alerts):
    return [alert.stage for alert in alerts.all()]


def test_the_fifth_failure_warns_and_the_seventh_and_on_call(monitor, give):
    fail(give, 8)

    assert [(alert.seq, alert.call) for alert in monitor.alerts.all()] == [(5, False), (6, False), (7, True), (8, True)]
    assert monitor.alerts.all()[2].text == "7 failures in a row at the map."


def test_a_claim_and_the_wheel_are_alerts_too(monitor, give):
    give("claim", city="Assur", by="Geo")
    give("start_wheel")

    claim, wheel = monitor.alerts.all()
    assert "Geo claimed Assur" in claim.text
    assert "Wheel of Fire has started" in wheel.text


def test_moves_from_paper_raise_no_alert(monitor, give):
    give("batch", moves=[{"do": "attune", **FAILURE}] * 8)

    assert (monitor.summary().streak, monitor.alerts.all()) == (8, [])


def test_an_alert_is_sent_then_received_then_acknowledged_and_a_restart_keeps_each(monitor, give, table, tmp_path):
    fail(give, 7)
    _, sixth, seventh = monitor.alerts.all()

    monitor.alerts.receive([sixth.key, seventh.key])
    monitor.alerts.acknowledge({seventh.key: "Coming"})

    assert stages(monitor.alerts) == ["sent", "received", "acknowledged"]
    assert Alerts(table, tmp_path).all() == monitor.alerts.all()
    assert monitor.alerts.on_cards()[7].note == "Coming"
    assert table.snapshot.seq == 7


def test_the_first_answer_stands(monitor, give):
    fail(give, 5)
    key = monitor.alerts.all()[0].key

    monitor.alerts.acknowledge({key: "First", "no such alert": "Ignored"})
    monitor.alerts.acknowledge({key: "Second"})
    monitor.alerts.receive([key])

    assert [(alert.stage, alert.note) for alert in monitor.alerts.all()] == [("acknowledged", "First")]


def test_an_undo_retracts_its_alert_answered_or_not_and_failing_again_raises_a_new_one(monitor, give):
    fail(give, 7)
    monitor.alerts.acknowledge({monitor.alerts.all()[2].key: ""})

    give("undo")
    give("undo")
    fail(give)

    assert stages(monitor.alerts) == ["sent", "retracted", "retracted", "sent"]


def test_an_old_games_answers_do_not_silence_a_new_games_alerts(monitor, give, tmp_path):
    fail(give, 5)
    monitor.alerts.acknowledge({monitor.alerts.all()[0].key: ""})

    new_table = table_in_memory()
    fail(partial(command, new_table), 5)

    assert stages(Alerts(new_table, tmp_path)) == ["sent"]


def test_a_backlog_lists_calls_first_and_the_rest_follow_as_they_are_answered(monitor, give):
    fail(give, 6 + MOST_OPEN_ALERTS)
    give("claim", city="Assur", by="Geo")

    summary = monitor.summary()
    assert (all(alert.call for alert in summary.alerts), summary.unlisted) == (True, 3)

    monitor.alerts.acknowledge({alert.key: "" for alert in summary.alerts})
    assert [alert.seq for alert in monitor.summary().alerts if alert.open] == [7 + MOST_OPEN_ALERTS, 6, 5]


def test_a_ref_who_put_the_card_away_is_still_told_to_send_a_runner_and_gets_the_note(monitor, give, time):
    fail(give, 7)
    give("dismiss", cards=[7])
    time.advance(59)
    assert monitor.alerts.health().status == "ok"

    time.advance(1)
    assert "Send a runner" in monitor.alerts.health().detail

    monitor.alerts.acknowledge({monitor.alerts.all()[-1].key: "Sorry, coming"})
    assert monitor.alerts.health().detail == "Their last note: Sorry, coming"


def test_a_device_whose_check_breaks_does_not_hold_back_an_alert(give, table, tmp_path):
    fail(give, 5)

    checks = HealthChecks()
    checks.add(lambda: 1 / 0)

    summary = LocalMonitor("north", table, tmp_path, checks).summary()

    assert (len(summary.alerts), summary.health[0].status) == (1, "trouble")


def test_on_a_full_disk_an_acknowledgement_is_refused_and_the_alert_sounds_on(monitor, give, full_disk):
    fail(give, 5)
    full_disk()

    with pytest.raises(NotStored, match="No space left"):
        monitor.alerts.acknowledge({monitor.alerts.all()[0].key: ""})

    assert stages(monitor.alerts) == ["sent"]


@pytest.mark.parametrize("contents", [b"", b'{"received": 3}', b"\xff\xfe"])
def test_damaged_answers_are_set_aside_and_the_alerts_sound_again(table, give, tmp_path, contents):
    fail(give, 5)
    (tmp_path / FILE).write_bytes(contents)

    assert stages(Alerts(table, tmp_path)) == ["sent"]
    assert (tmp_path / "alerts.damaged").read_bytes() == contents


def test_answers_in_a_newer_format_are_refused_untouched(table, tmp_path):
    (tmp_path / FILE).write_text(newer := '{"format": 2, "received": 3}')

    with pytest.raises(Problem, match="upgrade"):
        Alerts(table, tmp_path)

    assert (tmp_path / FILE).read_text() == newer
