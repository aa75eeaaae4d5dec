"""Tables and a console on a real Mosquitto, with the passwords, ACL and TLS from deploy/."""

import json
import queue
import shutil
import subprocess
from contextlib import ExitStack

import pytest
from click.testing import CliRunner

from pi_app.base.errors import Problem
from pi_app.cli import main
from pi_app.gameops.broker import Broker, BrokerSettings
from pi_app.gameops.uplink import HEARTBEAT_SECONDS
from pi_app.service.settings import Settings
from tests.gameops.rig import DEPLOY, Mosquitto, fail
from tests.support.tables import PATIENCE, eventually, fetch


@pytest.fixture
def connect_as(mosquitto):
    """`connect_as(user, topics)` connects, and returns the client, its inbox and a function to disconnect."""
    with ExitStack() as stack:

        def connect(user, topics):
            folder, inbox = mosquitto.folder_of(user), queue.Queue()
            broker = Broker(Settings(folder).section("broker", BrokerSettings), folder)
            connection = stack.enter_context(ExitStack())
            connection.enter_context(broker.connected(topics, inbox.put, lambda: None))
            eventually(lambda: broker.trouble is None)
            return broker, inbox, connection.close

        yield connect


def broker_health(served):
    return served.service.checks.named("Broker")


def test_one_console_watches_two_tables_and_answers_the_right_one(mosquitto, console, serve):
    north, south = serve(mosquitto.folder_of("north")), serve(mosquitto.folder_of("south"))
    fail(north.command, 5)
    fail(south.command, 5)
    (alert,) = eventually(lambda: console.heard("south").alerts)

    console.post("/gameops/acknowledge", {"table": "south", "keys": [alert.key], "note": "Seen"})

    eventually(lambda: south.service.alerts.on_cards()[5].note == "Seen")
    assert north.service.alerts.on_cards()[5].stage == "sent"
    eventually(lambda: (stats := console.monitor.detail("north").play_stats) and stats.totals.failures == 5)
    south.stop()
    eventually(lambda: console.status("south").lost)
    metrics = fetch(console.port, "GET", "/metrics", token=console.token).body.decode()
    assert 'wondertable_up{table="south"} 0.0' in metrics
    assert 'wondertable_streak{table="north"} 5.0' in metrics
    assert fetch(console.port, "GET", "/metrics").status == 401


def test_a_console_that_starts_after_a_table_has_gone_finds_its_alert(mosquitto, console, serve, connect_as):
    console.stop()
    north = serve(mosquitto.folder_of("north"))
    fail(north.command, 7)
    _, inbox, disconnect = connect_as("gameops", ["north/pulse"])
    while b"7 failures" not in inbox.get(timeout=PATIENCE).payload:
        pass
    disconnect()
    north.stop()

    console.start()

    status = eventually(lambda: console.summary("north") and console.status("north"))
    assert (status.lost, status.alerts[0].call) == (True, True)


def test_a_table_where_nothing_happens_sends_its_open_alert_again(mosquitto, serve, connect_as, time):
    _, inbox, _ = connect_as("gameops", ["north/pulse"])
    north = serve(mosquitto.folder_of("north"), clock=time.clock())
    north.command("claim", city="Assur", by="Geo")
    while not (first := json.loads(inbox.get(timeout=PATIENCE).payload))["vitals"]["alerts"]:
        pass

    time.advance(HEARTBEAT_SECONDS)

    while (later := json.loads(inbox.get(timeout=PATIENCE).payload))["now"] == first["now"]:
        pass
    assert later["vitals"]["alerts"] == first["vitals"]["alerts"]


def test_a_table_can_neither_speak_for_another_nor_hear_it(connect_as):
    console, console_inbox, _ = connect_as("gameops", ["+/pulse"])
    north, north_inbox, _ = connect_as("north", ["+/pulse", "+/answers"])

    north.publish("south", "pulse", b"not mine")
    north.publish("north", "answers", b"not mine")
    north.publish("north", "pulse", b"mine")
    assert console_inbox.get(timeout=PATIENCE)[:3] == ("north", "pulse", b"mine")

    console.publish("south", "answers", b"not yours")
    console.publish("north", "answers", b"yours")
    assert north_inbox.get(timeout=PATIENCE)[:3] == ("north", "answers", b"yours")


def test_a_wrong_password_is_named_and_the_table_plays_on(mosquitto, serve):
    settings = mosquitto.folder_of("north") / "settings.toml"
    settings.write_text(settings.read_text().replace('password = "', 'password = "x'))

    north = serve(settings.parent)

    eventually(lambda: "Check the user and password" in broker_health(north).detail)
    assert fail(north.command)["streak"] == 1


def test_a_broker_with_another_certificate_is_not_trusted(mosquitto, serve, tmp_path):
    other = Mosquitto(tmp_path / "other", "north")
    shutil.copy(other.folder_of("north") / "broker.crt", mosquitto.folder_of("north"))

    north = serve(mosquitto.folder_of("north"))

    eventually(lambda: "is not trusted" in broker_health(north).detail)


def test_enrolling_another_table_keeps_what_the_others_have(mosquitto):
    before = {path: path.read_bytes() for path in mosquitto.folder.glob("clients/*/*")}

    subprocess.run([DEPLOY / "enrol", mosquitto.folder, "127.0.0.1", "north", "east"], check=True)

    users = [line.split(":")[0] for line in (mosquitto.folder / "broker/passwords").read_text().splitlines()]
    assert sorted(users) == ["east", "gameops", "north", "south"]
    assert {path: path.read_bytes() for path in before} == before


@pytest.mark.parametrize("name", ["gameops", "north/tent", "#", "x" * 41])
def test_a_name_that_would_break_the_acl_is_not_enrolled(tmp_path, name):
    run = subprocess.run([DEPLOY / "enrol", tmp_path / "new", "127.0.0.1", name], capture_output=True, text=True)

    assert (run.returncode, name in run.stderr, (tmp_path / "new").exists()) == (2, True, False)


@pytest.mark.parametrize(
    ("section", "words"),
    [
        ('url = "127.0.0.1"\nuser = "north"', "must look like mqtts://"),
        ('url = "mqtts://127.0.0.1:port"\nuser = "north"', "must look like mqtts://"),
        ('user = "north"', "must look like mqtts://"),
        ('url = "mqtt://127.0.0.1"\nuser = "north"', "in the clear"),
        ('url = "mqtts://127.0.0.1"', "needs a user"),
        ('url = "mqtts://127.0.0.1"\nuser = "north/tent"', "`user`"),
        ('url = "mqtts://127.0.0.1"\nuser = "north"\nca_file = "gone.crt"', "gone.crt"),
    ],
)
def test_bad_broker_settings_are_named_before_anything_is_dialled(tmp_path, monkeypatch, section, words):
    # So that this computer stands for one across the network.
    monkeypatch.setattr("pi_app.gameops.broker.LOOPBACK", ())
    (tmp_path / "settings.toml").write_text(f"[broker]\n{section}")

    with pytest.raises(Problem, match=words):
        Broker(Settings(tmp_path).section("broker", BrokerSettings), tmp_path)


def test_a_console_with_no_broker_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)

    result = CliRunner().invoke(main, ["gameops", "--data", str(tmp_path)])

    assert (result.exit_code, "names no broker" in result.output) == (1, True)
