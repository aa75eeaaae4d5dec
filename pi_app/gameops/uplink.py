"""A table's side of the broker, and the messages that it and the console exchange under wondertable/TABLE/."""

from __future__ import annotations

import logging
import math
import threading
from contextlib import suppress

import msgspec
from msgspec import field

from pi_app.base.errors import NotStored
from pi_app.base.health import Health
from pi_app.gameops.alerts import Note
from pi_app.gameops.broker import Broker, Delivery
from pi_app.gameops.formats import Versioned
from pi_app.gameops.monitor import LocalMonitor, TableSummary

PULSE, BULLETIN, PRESENCE, ANSWERS = "pulse", "bulletin", "presence", "answers"
ONLINE, OFFLINE = b"online", b"offline"
PULSE_SECONDS = 5.0


LOOK_SECONDS = 1.0
BULLETIN_SECONDS = 60.0


log = logging.getLogger(__name__)


class Pulse(Versioned, frozen=True):
    """Sent at each change, and every `PULSE_SECONDS`. `origin` tells one data folder from another."""

    origin: str
    now: float
    wall: float | None
    summary: TableSummary = field(name="vitals")


class Answers(Versioned, frozen=True):
    """What the console holds that the table has yet to confirm. `acknowledged` has each key's note."""

    received: frozenset[str] = frozenset()
    acknowledged: dict[str, Note] = field(default_factory=dict)


class Uplink:
    """Every pulse lists the open alerts, so whichever pulse gets through delivers them."""

    def __init__(self, monitor: LocalMonitor, broker: Broker, origin: str) -> None:
        self._monitor = monitor
        self._broker = broker
        self._origin = origin
        self._reconnected = threading.Event()
        self._summary: TableSummary | None = None
        self._bulletin_seq = 0
        self._pulsed = self._bulletined = -math.inf

    def health(self) -> Health:
        trouble = self._broker.trouble
        return Health("Broker", "trouble", trouble) if trouble else Health("Broker", "ok", "Connected.")

    def run(self, stopping: threading.Event) -> None:
        name, changes = self._monitor.name, self._monitor.table.changes
        self._broker.leave_will(name, PRESENCE, OFFLINE)
        with self._broker.connected([f"{name}/{ANSWERS}"], self._hear, self._link_changed):
            while not stopping.is_set():
                seen = changes.count
                if self._broker.trouble is None:
                    self._publish()
                changes.wait(seen, LOOK_SECONDS)
            # A broker sends the will only for a connection that broke.
            self._broker.publish(name, PRESENCE, OFFLINE)

    def _publish(self) -> None:
        name, clock = self._monitor.name, self._monitor.table.clock
        now = clock.now()
        if self._reconnected.is_set():
            self._reconnected.clear()
            self._pulsed = self._bulletined = -math.inf
            self._broker.publish(name, PRESENCE, ONLINE)

        summary = self._monitor.summary()
        if summary != self._summary or now - self._pulsed >= PULSE_SECONDS:
            self._summary, self._pulsed = summary, now
            pulse = Pulse(self._origin, now, clock.wall(), summary)
            self._broker.publish(name, PULSE, msgspec.json.encode(pulse))

        if summary.seq != self._bulletin_seq or now - self._bulletined >= BULLETIN_SECONDS:
            self._bulletin_seq, self._bulletined = summary.seq, now
            self._broker.publish(name, BULLETIN, msgspec.json.encode(self._monitor.bulletin()))

    def _link_changed(self) -> None:
        self._reconnected.set()
        self._monitor.table.changes.notify()

    def _hear(self, delivery: Delivery) -> None:
        try:
            answers = msgspec.json.decode(delivery.payload, type=Answers)
        except (msgspec.DecodeError, UnicodeError) as error:
            log.warning("An answer from the console could not be read: %s", error)
            return
        # The console answers again at each pulse until one confirms it.
        with suppress(NotStored):
            self._monitor.alerts.acknowledge(answers.acknowledged)
        self._monitor.alerts.receive(answers.received)
