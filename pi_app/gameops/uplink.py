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
from pi_app.gameops.broker import Broker, BrokerMessage
from pi_app.gameops.monitor import LocalMonitor, TableSummary
from pi_app.gameops.play_stats import Versioned

HEARTBEAT_TOPIC, STATS_TOPIC, PRESENCE_TOPIC, ANSWERS_TOPIC = "pulse", "bulletin", "presence", "answers"
ONLINE, OFFLINE = b"online", b"offline"
HEARTBEAT_SECONDS = 5.0


POLL_SECONDS = 1.0
STATS_SECONDS = 60.0


log = logging.getLogger(__name__)


class Heartbeat(Versioned, frozen=True):
    """A table's summary, sent at each change and every `HEARTBEAT_SECONDS`. `origin` identifies its data folder."""

    origin: str
    now: float
    wall: float | None
    summary: TableSummary = field(name="vitals")


class PendingAnswers(Versioned, frozen=True):
    """The console's answers that the table has yet to confirm. `acknowledged` has each alert's note, by key."""

    received: frozenset[str] = frozenset()
    acknowledged: dict[str, Note] = field(default_factory=dict)


class Uplink:
    """Publishes a table's state to the broker. Every heartbeat lists the open alerts, so a lost one loses no alert."""

    def __init__(self, monitor: LocalMonitor, broker: Broker, origin: str) -> None:
        self._monitor = monitor
        self._broker = broker
        self._origin = origin
        self._reconnected = threading.Event()
        self._summary: TableSummary | None = None
        self._stats_seq = 0
        self._heartbeat_sent_at = self._stats_sent_at = -math.inf

    def health(self) -> Health:
        trouble = self._broker.trouble
        return Health("Broker", "trouble", trouble) if trouble else Health("Broker", "ok", "Connected.")

    def run(self, stopping: threading.Event) -> None:
        name, changes = self._monitor.name, self._monitor.table.changes
        self._broker.set_last_will(name, PRESENCE_TOPIC, OFFLINE)
        with self._broker.connected([f"{name}/{ANSWERS_TOPIC}"], self._on_message, self._link_changed):
            while not stopping.is_set():
                seen = changes.count
                if self._broker.trouble is None:
                    self._publish()
                changes.wait(seen, POLL_SECONDS)
            # A broker sends the will only for a connection that broke.
            self._broker.publish(name, PRESENCE_TOPIC, OFFLINE)

    def _publish(self) -> None:
        name, clock = self._monitor.name, self._monitor.table.clock
        now = clock.now()
        if self._reconnected.is_set():
            self._reconnected.clear()
            self._heartbeat_sent_at = self._stats_sent_at = -math.inf
            self._broker.publish(name, PRESENCE_TOPIC, ONLINE)

        summary = self._monitor.summary()
        if summary != self._summary or now - self._heartbeat_sent_at >= HEARTBEAT_SECONDS:
            self._summary, self._heartbeat_sent_at = summary, now
            heartbeat = Heartbeat(self._origin, now, clock.wall(), summary)
            self._broker.publish(name, HEARTBEAT_TOPIC, msgspec.json.encode(heartbeat))

        if summary.seq != self._stats_seq or now - self._stats_sent_at >= STATS_SECONDS:
            self._stats_seq, self._stats_sent_at = summary.seq, now
            self._broker.publish(name, STATS_TOPIC, msgspec.json.encode(self._monitor.play_stats()))

    def _link_changed(self) -> None:
        self._reconnected.set()
        self._monitor.table.changes.notify()

    def _on_message(self, message: BrokerMessage) -> None:
        try:
            answers = msgspec.json.decode(message.payload, type=PendingAnswers)
        except (msgspec.DecodeError, UnicodeError) as error:
            log.warning("An answer from the console could not be read: %s", error)
            return
        # The console answers again at each heartbeat until one confirms it.
        with suppress(NotStored):
            self._monitor.alerts.acknowledge(answers.acknowledged)
        self._monitor.alerts.receive(answers.received)
