"""A table's side of the broker: its state goes up, and GameOps's answers come down."""

from __future__ import annotations

import logging
import math
import threading
from contextlib import suppress

import msgspec

from pi_app.gameops.broker import Broker, Delivery
from pi_app.gameops.messages import ANSWERS, BULLETIN, OFFLINE, ONLINE, PRESENCE, PULSE, PULSE_SECONDS, Answers, Pulse
from pi_app.gameops.watch import OwnTable, Vitals
from pi_app.games.ports import NotStored
from pi_app.health import Health

LOOK_SECONDS = 1.0
BULLETIN_SECONDS = 60.0

log = logging.getLogger(__name__)


class Uplink:
    """Every pulse lists the open alerts, so whichever pulse gets through delivers them."""

    def __init__(self, own: OwnTable, broker: Broker, origin: str) -> None:
        self._own = own
        self._broker = broker
        self._origin = origin
        self._reconnected = threading.Event()
        self._vitals: Vitals | None = None
        self._bulletin_seq = 0
        self._pulsed = self._bulletined = -math.inf

    def start(self) -> None:
        self._broker.leave_will(self._own.name, PRESENCE, OFFLINE)
        self._broker.start([f"{self._own.name}/{ANSWERS}"], self._hear, self._link_changed)

    def stop(self) -> None:
        # A broker sends the will only for a connection that broke.
        self._broker.publish(self._own.name, PRESENCE, OFFLINE)
        self._broker.stop()

    def health(self) -> Health:
        trouble = self._broker.trouble
        return Health("Broker", "trouble", trouble) if trouble else Health("Broker", "ok", "Connected.")

    def run(self, stopping: threading.Event) -> None:
        changes = self._own.table.changes
        while not stopping.is_set():
            seen = changes.count
            if self._broker.trouble is None:
                self._publish()
            changes.wait(seen, LOOK_SECONDS)

    def _publish(self) -> None:
        name, clock = self._own.name, self._own.table.clock
        now = clock.now()
        if self._reconnected.is_set():
            self._reconnected.clear()
            self._pulsed = self._bulletined = -math.inf
            self._broker.publish(name, PRESENCE, ONLINE)

        vitals = self._own.vitals()
        if vitals != self._vitals or now - self._pulsed >= PULSE_SECONDS:
            self._vitals, self._pulsed = vitals, now
            pulse = Pulse(self._origin, now, clock.wall(), vitals)
            self._broker.publish(name, PULSE, msgspec.json.encode(pulse))

        if vitals.seq != self._bulletin_seq or now - self._bulletined >= BULLETIN_SECONDS:
            self._bulletin_seq, self._bulletined = vitals.seq, now
            self._broker.publish(name, BULLETIN, msgspec.json.encode(self._own.bulletin(name)))

    def _link_changed(self) -> None:
        self._reconnected.set()
        self._own.table.changes.ring()

    def _hear(self, delivery: Delivery) -> None:
        try:
            answers = msgspec.json.decode(delivery.payload, type=Answers)
        except (msgspec.DecodeError, UnicodeError) as error:
            log.warning("An answer from the console could not be read: %s", error)
            return
        # The console answers again at each pulse until one confirms it.
        with suppress(NotStored):
            self._own.alerts.acknowledge(answers.acknowledged)
        self._own.alerts.receive(answers.received)
