"""A table's side of the broker, and the messages that it and the console exchange under wondertable/TABLE/."""

from __future__ import annotations

import logging
import math
import threading
from collections.abc import Callable
from contextlib import suppress

import msgspec
from msgspec import field

from pi_app.base.errors import NotStored
from pi_app.base.health import Health
from pi_app.gameops.alerts import Note
from pi_app.gameops.broker import Broker, BrokerMessage
from pi_app.gameops.messages.copies import ThreadReply
from pi_app.gameops.messages.thread import ThreadUpdate
from pi_app.gameops.monitor import LocalMonitor, TableSummary
from pi_app.gameops.pictures import REQUEST_TOPIC, PictureSender
from pi_app.gameops.play_stats import Versioned
from pi_app.gameops.presence import Viewer
from pi_app.games.interface import Role

HEARTBEAT_TOPIC, STATS_TOPIC, PRESENCE_TOPIC, ANSWERS_TOPIC = "pulse", "bulletin", "presence", "answers"
ONLINE, OFFLINE = b"online", b"offline"
HEARTBEAT_SECONDS = 5.0
POLL_SECONDS = 1.0
STATS_SECONDS = 60.0

log = logging.getLogger(__name__)


class Heartbeat(Versioned, frozen=True):
    """A table's summary, sent at each change and every `HEARTBEAT_SECONDS`. `origin` identifies its data folder.

    `thread` has the messages that the console lacks. Release 0.1.0 neither sends nor reads it.
    """

    origin: str
    now: float
    wall: float | None
    summary: TableSummary = field(name="vitals")
    thread: ThreadUpdate | None = None


class PendingAnswers(Versioned, frozen=True):
    """The console's answers that the table has yet to confirm, and its side of the thread.

    `acknowledged` has each alert's note, and `senders` who wrote it, by key. `deeds` has each one's holder, by city.
    """

    received: frozenset[str] = frozenset()
    acknowledged: dict[str, Note] = field(default_factory=dict)
    senders: dict[str, str] = field(default_factory=dict)
    deeds: dict[str, str | None] = field(default_factory=dict)
    thread: ThreadReply | None = None
    watchers: tuple[Viewer, ...] = ()


class Uplink:
    """Publishes a table's state to the broker. Every heartbeat lists the open alerts, so a lost one loses no alert."""

    def __init__(self, monitor: LocalMonitor, broker: Broker, origin: str, pictures: PictureSender) -> None:
        self._monitor = monitor
        self._broker = broker
        self._origin = origin
        self._reconnected = threading.Event()
        self._pictures = pictures
        self._name = monitor.name
        self._sent: tuple[TableSummary, ThreadUpdate] | None = None
        # The last message that the console is taken to have, until it says.
        self._cursor = monitor.messages.thread.last_id
        self._stats_seq = 0
        self._heartbeat_sent_at = self._stats_sent_at = -math.inf

    def health(self) -> Health:
        trouble = self._broker.trouble
        return Health("Broker", "trouble", trouble) if trouble else Health("Broker", "ok", "Connected.")

    def run_until(self, done: Callable[[], bool]) -> None:
        name, changes = self._name, self._monitor.table.changes
        topics = [f"{name}/{subject}" for subject in (ANSWERS_TOPIC, REQUEST_TOPIC)]
        self._broker.set_last_will(name, PRESENCE_TOPIC, OFFLINE)
        with self._broker.connected(topics, self._on_message, self._link_changed):
            while not done():
                seen = changes.count
                if self._broker.trouble is None:
                    self._publish()
                changes.wait(seen, POLL_SECONDS)
            # A broker sends the will only for a connection that broke.
            self._broker.publish(name, PRESENCE_TOPIC, OFFLINE)

    def _publish(self) -> None:
        name, clock = self._name, self._monitor.table.clock
        now = clock.now()
        if self._reconnected.is_set():
            self._reconnected.clear()
            self._heartbeat_sent_at = self._stats_sent_at = -math.inf
            self._broker.publish(name, PRESENCE_TOPIC, ONLINE)

        summary, thread = self._monitor.summary(), self._monitor.messages.thread.update_after(self._cursor)
        if (summary, thread) != self._sent or now - self._heartbeat_sent_at >= HEARTBEAT_SECONDS:
            self._sent, self._heartbeat_sent_at = (summary, thread), now
            heartbeat = Heartbeat(self._origin, now, clock.wall(), summary, thread)
            self._broker.publish(name, HEARTBEAT_TOPIC, msgspec.json.encode(heartbeat))

        if summary.seq != self._stats_seq or now - self._stats_sent_at >= STATS_SECONDS:
            self._stats_seq, self._stats_sent_at = summary.seq, now
            self._broker.publish(name, STATS_TOPIC, msgspec.json.encode(self._monitor.play_stats()))

    def _link_changed(self) -> None:
        self._reconnected.set()
        self._monitor.table.changes.notify()

    def _on_message(self, message: BrokerMessage) -> None:
        if message.subject == REQUEST_TOPIC:
            self._pictures.on_request(self._broker, self._name, message.payload)
            return
        try:
            answers = msgspec.json.decode(message.payload, type=PendingAnswers)
        except (msgspec.DecodeError, UnicodeError) as error:
            log.warning("An answer from the console could not be read: %s", error)
            return
        monitor = self._monitor
        # The console answers again at each heartbeat until one confirms it.
        with suppress(NotStored):
            if answers.thread:
                monitor.messages.receive(Role.GAMEOPS, answers.thread.messages, answers.thread.gameops)
            monitor.alerts.acknowledge(answers.acknowledged, answers.senders)
            # What the broker has retained may be older than a tick on the table's own page.
            if not message.retained:
                monitor.deeds.tick(answers.deeds)
        monitor.alerts.receive(answers.received)
        if answers.thread and not message.retained:
            monitor.watchers.report("console", answers.watchers)
            if answers.thread.cursor != self._cursor:
                self._cursor = answers.thread.cursor
                monitor.table.changes.notify()
