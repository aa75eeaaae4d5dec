"""The console's memory and sense of time, fed by hand. test_broker.py puts a real Mosquitto between."""

import msgspec
import pytest

from pi_app.base.errors import NotStored
from pi_app.gameops.broker import BrokerMessage
from pi_app.gameops.console import LOST_SECONDS, Console
from pi_app.gameops.uplink import Heartbeat, PendingAnswers
from pi_app.games.interface import Refusal
from tests.gameops.rig import fail
from tests.support.tables import FakeTime


class FakeBroker:
    """Stands where the broker would, and keeps the answers that the console sends."""

    trouble = None

    def __init__(self):
        self.answers = []

    def publish(self, table, subject, payload):
        self.answers.append(msgspec.json.decode(payload, type=PendingAnswers).acknowledged)


@pytest.fixture
def broker():
    return FakeBroker()


@pytest.fixture
def wall():
    return FakeTime()


@pytest.fixture
def start(broker, wall, tmp_path):
    def start_console():
        clock = wall.clock()
        clock.resume(wall(), None)
        return Console(broker, tmp_path, clock)

    return start_console


@pytest.fixture
def heartbeat(monitor):
    def next_heartbeat(retained=False, wall=None):
        payload = msgspec.json.encode(Heartbeat("origin", monitor.table.clock.now(), wall, monitor.summary()))
        return BrokerMessage("north", "pulse", payload, retained)

    return next_heartbeat


def detail(console):
    return console.detail(status(console).name)


def status(console):
    (only,) = console.overview().tables
    return only


def test_a_table_that_falls_silent_is_lost_with_its_last_streak_and_when_it_was_heard(start, heartbeat, give, wall):
    console = start()
    fail(give, 4)
    wall.advance(100)
    console.on_message(heartbeat())

    wall.advance(LOST_SECONDS - 1)
    assert not status(console).lost
    wall.advance(1)
    assert (status(console).lost, detail(console).summary.streak, status(console).heard) == (True, 4, 100)


@pytest.mark.parametrize("dated", [40, None])
def test_a_retained_heartbeat_never_passes_for_a_live_table(start, heartbeat, wall, dated):
    wall.advance(45)
    console = start()

    console.on_message(heartbeat(retained=True, wall=dated))

    assert (status(console).lost, status(console).heard) == (True, dated)


def test_an_older_heartbeat_that_the_broker_brings_back_does_not_wipe_out_an_alert(start, heartbeat, give):
    console, calm = start(), heartbeat(retained=True)
    fail(give, 5)
    console.on_message(heartbeat())

    console.on_message(calm)

    assert [alert.open for alert in detail(console).summary.alerts] == [True]


def test_a_restarted_console_still_shows_a_lost_table_and_its_alert(start, heartbeat, give, wall):
    console = start()
    fail(give, 5)
    console.on_message(heartbeat())
    console.save()

    wall.advance(3)

    assert (status(start()).lost, status(start()).heard, detail(start()).summary.alerts[0].open) == (True, 0, True)


def test_an_answer_outlasts_a_crash_and_is_repeated_until_the_table_confirms_it(
    start, heartbeat, give, monitor, broker
):
    console = start()
    fail(give, 5)
    console.on_message(heartbeat())
    notes = {monitor.alerts.all()[0].key: "Coming"}
    console.acknowledge("north", notes)

    console = start()
    console.on_message(heartbeat())
    assert (detail(console).summary.alerts[0].stage, detail(console).returning) == ("acknowledged", tuple(notes))
    assert broker.answers == [notes, notes]

    monitor.alerts.acknowledge(notes)
    console.on_message(heartbeat())
    assert (detail(console).returning, len(broker.answers)) == ((), 2)


def test_an_answer_that_cannot_be_saved_does_not_silence_the_alert(start, heartbeat, give, monitor, full_disk):
    console = start()
    fail(give, 5)
    console.on_message(heartbeat())
    full_disk()

    with pytest.raises(NotStored):
        console.acknowledge("north", {monitor.alerts.all()[0].key: ""})

    assert detail(console).summary.alerts[0].open


def test_only_a_lost_and_answered_table_can_be_removed_and_it_returns_when_heard(start, heartbeat, give, monitor, wall):
    console = start()
    fail(give, 5)
    console.on_message(heartbeat())
    wall.advance(LOST_SECONDS)
    with pytest.raises(Refusal, match="all answered"):
        console.forget("north")

    console.acknowledge("north", {monitor.alerts.all()[0].key: ""})
    console.forget("north")
    console.on_message(heartbeat(retained=True))
    assert console.overview().tables == ()

    console.on_message(heartbeat())
    with pytest.raises(Refusal, match="Only a lost table"):
        console.forget("north")


@pytest.mark.parametrize(("payload", "words"), [(b"{", "cannot be read"), (b'{"format": 2}', "Upgrade this console")])
def test_a_table_that_cannot_be_understood_is_lost_and_says_why(start, payload, words):
    console = start()

    console.on_message(BrokerMessage("north", "pulse", payload, retained=False))

    assert status(console).lost
    assert words in status(console).trouble
