import pytest

from pi_app.gameops.push import FILE, RETRY_SECONDS, TIMEOUT_SECONDS, PushNotifier
from tests.gameops.rig import PushService, fail
from tests.support.tables import eventually

CALL = "north: GameOps is called | 7 failures in a row at the map. (Thugga to Devotion)"


@pytest.fixture
def phone():
    with PushService() as service:
        yield service


@pytest.fixture
def start(monitor, phone, tmp_path):
    """Start pushing, as after a restart. It returns a function that makes one try."""

    def start_push(everything=False):
        push = PushNotifier(monitor, [phone.url], tmp_path, pytest.fail, everything=everything)
        return lambda: push.deliver(push.targets[0])

    return start_push


def test_the_call_is_pushed_once_and_warnings_are_not(start, give, phone):
    deliver = start()
    fail(give, 7)

    assert deliver()
    assert deliver()
    assert start()()
    assert phone.pushes == [CALL]


def test_every_alert_is_pushed_if_the_settings_ask(start, give, phone):
    fail(give, 5)

    start(everything=True)()

    assert phone.pushes == ["north: notice | 5 failures in a row at the map. (Thugga to Devotion)"]


def test_a_call_outlasts_an_outage_and_a_restart_and_says_how_late_it_is(start, give, phone, time):
    deliver = start()
    phone.down = True
    fail(give, 7)
    assert not deliver()

    time.advance(300)
    phone.down = False
    assert start()()

    assert phone.pushes == [f"{CALL} This was 5 min ago."]


def test_an_undo_is_pushed_as_a_retraction(start, give, phone):
    deliver = start()
    fail(give, 7)
    deliver()

    give("undo")
    deliver()

    assert [push.split(" | ")[0] for push in phone.pushes] == ["north: GameOps is called", "north: alert retracted"]


def test_a_call_undone_during_an_outage_does_not_summon_anyone(start, give, phone):
    deliver = start()
    fail(give, 7)
    give("undo")

    deliver()

    assert [push.split(" | ")[0] for push in phone.pushes] == ["north: alert retracted"]


def test_a_target_added_halfway_hears_only_what_is_unanswered(start, monitor, give, phone):
    fail(give, 8)
    monitor.alerts.acknowledge({monitor.alerts.all()[-1].key: ""})

    start()()

    assert phone.pushes == [CALL]


def test_a_full_disk_neither_stops_a_push_nor_repeats_it(start, give, phone, full_disk):
    deliver = start()
    fail(give, 7)
    full_disk()

    deliver()
    deliver()

    assert phone.pushes == [CALL]


def test_a_service_retries_by_itself_and_a_dead_target_holds_up_no_other(serve, phone, monkeypatch, caplog):
    assert TIMEOUT_SECONDS + RETRY_SECONDS <= 15
    monkeypatch.setattr("pi_app.gameops.push.RETRY_SECONDS", 0.05)
    with PushService() as other:
        phone.down = True
        served = serve(alerts=(phone.url, other.url))
        fail(served.command, 7)
        eventually(lambda: other.pushes and phone.refused >= 2)
        health = {each.name: each.status for each in served.service.checks.all()}
        assert health["Push 1 (JSON)"] == "trouble"

        phone.down = False
        eventually(lambda: phone.pushes)
        served.stop()

        assert phone.pushes == other.pushes == [CALL.replace("north", "Wonder Table")]
    assert caplog.text.count("The last push failed") == 1
    assert "hunter2" not in caplog.text + (served.service.settings.data / FILE).read_text()


def test_a_url_that_apprise_does_not_know_is_in_trouble_and_the_table_plays_on(serve, phone):
    served = serve(alerts=("pigeon://hunter2", phone.url))

    fail(served.command, 7)

    eventually(lambda: phone.pushes)
    health = served.service.checks.named("Push 1 (unknown)")
    assert (health.status, "not a URL" in health.detail, "hunter2" in health.detail) == ("trouble", True, False)


@pytest.mark.parametrize("asked", ["", "&priority=min"])
def test_ntfy_gets_a_call_at_its_highest_priority_and_other_alerts_below(monitor, give, phone, tmp_path, asked):
    push = PushNotifier(monitor, [phone.ntfy_url + asked], tmp_path, pytest.fail, everything=True)
    fail(give, 7)

    push.deliver(push.targets[0])

    assert phone.priorities == ["default", "default", "max"]


def test_a_target_is_added_tested_and_removed_while_the_table_runs(served, phone):
    (target,) = served.post("/gameops/push", {"url": f" {phone.url}\n"}, "gameops").json["targets"]
    assert served.post("/gameops/test-push", {"id": target["id"]}, "gameops").json[0]["status"] == "ok"

    served.restart()
    served.post("/api/messages", {"kind": "call", "text": "A fight"})
    eventually(lambda: phone.pushes[1:] == ["Wonder Table: GameOps is called | A fight (A ref called)"])
    assert b"hunter2" not in served.get("/gameops/push").body

    assert served.post("/gameops/push/remove", {"id": target["id"]}, "gameops").json["targets"] == []
    served.restart()
    assert served.get("/gameops/push").json["targets"] == []


def test_what_is_not_one_url_is_refused_on_the_page(served, phone):
    for typed in ("", "nothing", "my phone", "pigeon://loft", f"{phone.url} {phone.ntfy_url}", phone.url + "x" * 1000):
        reply = served.post("/gameops/push", {"url": typed}, "gameops")
        assert (reply.status, "ntfys://TOPIC" in reply.json["error"]) == (400, True), typed

    assert served.get("/gameops/push").json["targets"] == []
