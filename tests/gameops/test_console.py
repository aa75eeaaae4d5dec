"""The console's memory and sense of time, fed by hand. test_broker.py puts a real Mosquitto between."""

import msgspec
import pytest

from pi_app.base.errors import NotStored
from pi_app.gameops.broker import Delivery
from pi_app.gameops.console import LOST_SECONDS, Console
from pi_app.gameops.uplink import Answers, Pulse
from pi_app.games.interface import Refusal
from tests.gameops.rig import fail
from tests.support.tables import FakeTime


class FakeBroker:
    """Stands where the broker would, and keeps the answers that the console sends."""

    trouble = None

    def __init__(self):
        self.answers = []

    def publish(self, table, subject, payload):
        self.answers.append(msgspec.json.decode(payload, type=Answers).acknowledged)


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
def pulse(own):
    def next_pulse(retained=False, wall=None):
        payload = msgspec.json.encode(Pulse("origin", own.table.clock.now(), wall, own.summary()))
        return Delivery("north", "pulse", payload, retained)

    return next_pulse


def detail(console):
    return console.detail(tile(console).name)


def tile(console):
    (only,) = console.overview().tables
    return only


def test_a_table_that_falls_silent_is_lost_with_its_last_streak_and_when_it_was_heard(start, pulse, give, wall):
    console = start()
    fail(give, 4)
    wall.advance(100)
    console.hear(pulse())

    wall.advance(LOST_SECONDS - 1)
    assert not tile(console).lost
    wall.advance(1)
    assert (tile(console).lost, detail(console).summary.streak, tile(console).heard) == (True, 4, 100)


@pytest.mark.parametrize("dated", [40, None])
def test_a_retained_pulse_never_passes_for_a_live_table(start, pulse, wall, dated):
    wall.advance(45)
    console = start()

    console.hear(pulse(retained=True, wall=dated))

    assert (tile(console).lost, tile(console).heard) == (True, dated)


def test_an_older_pulse_that_the_broker_brings_back_does_not_wipe_out_an_alert(start, pulse, give):
    console, calm = start(), pulse(retained=True)
    fail(give, 5)
    console.hear(pulse())

    console.hear(calm)

    assert [alert.open for alert in detail(console).summary.alerts] == [True]


def test_a_restarted_console_still_shows_a_lost_table_and_its_alert(start, pulse, give, wall):
    console = start()
    fail(give, 5)
    console.hear(pulse())
    console.remember()

    wall.advance(3)

    assert (tile(start()).lost, tile(start()).heard, detail(start()).summary.alerts[0].open) == (True, 0, True)


def test_an_answer_outlasts_a_crash_and_is_repeated_until_the_table_confirms_it(start, pulse, give, own, broker):
    console = start()
    fail(give, 5)
    console.hear(pulse())
    notes = {own.alerts.all()[0].key: "Coming"}
    console.acknowledge("north", notes)

    console = start()
    console.hear(pulse())
    assert (detail(console).summary.alerts[0].stage, detail(console).returning) == ("acknowledged", tuple(notes))
    assert broker.answers == [notes, notes]

    own.alerts.acknowledge(notes)
    console.hear(pulse())
    assert (detail(console).returning, len(broker.answers)) == ((), 2)


def test_an_answer_that_cannot_be_saved_does_not_silence_the_alert(start, pulse, give, own, full_disk):
    console = start()
    fail(give, 5)
    console.hear(pulse())
    full_disk()

    with pytest.raises(NotStored):
        console.acknowledge("north", {own.alerts.all()[0].key: ""})

    assert detail(console).summary.alerts[0].open


def test_only_a_lost_and_answered_table_can_be_removed_and_it_returns_when_heard(start, pulse, give, own, wall):
    console = start()
    fail(give, 5)
    console.hear(pulse())
    wall.advance(LOST_SECONDS)
    with pytest.raises(Refusal, match="all answered"):
        console.forget("north")

    console.acknowledge("north", {own.alerts.all()[0].key: ""})
    console.forget("north")
    console.hear(pulse(retained=True))
    assert console.overview().tables == ()

    console.hear(pulse())
    with pytest.raises(Refusal, match="Only a lost table"):
        console.forget("north")


@pytest.mark.parametrize(("payload", "words"), [(b"{", "cannot be read"), (b'{"format": 2}', "Upgrade this console")])
def test_a_table_that_cannot_be_understood_is_lost_and_says_why(start, payload, words):
    console = start()

    console.hear(Delivery("north", "pulse", payload, retained=False))

    assert tile(console).lost
    assert words in tile(console).trouble
