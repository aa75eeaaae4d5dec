"""GameOps's console, which monitors every table on a broker.

It stores what it knows, so a silent table shows as lost.
"""

from __future__ import annotations

import logging
import threading
import zlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from pi_app.base.errors import NotStored
from pi_app.base.store import JsonStore
from pi_app.base.threads import ChangeSignal
from pi_app.gameops.alerts import OPEN, Alert
from pi_app.gameops.broker import Broker, BrokerMessage
from pi_app.gameops.deeds import Deed
from pi_app.gameops.messages.copies import ThreadCopies
from pi_app.gameops.messages.thread import ThreadUpdate
from pi_app.gameops.monitor import Overview, TableDetail, TableStatus, TableSummary
from pi_app.gameops.pictures import PICTURE_TOPIC, PictureFetcher, PictureName
from pi_app.gameops.play_stats import FORMAT, PlayStats, Versioned
from pi_app.gameops.presence import Presence
from pi_app.gameops.stores import read_or_set_aside
from pi_app.gameops.uplink import (
    ANSWERS_TOPIC,
    HEARTBEAT_SECONDS,
    HEARTBEAT_TOPIC,
    OFFLINE,
    PRESENCE_TOPIC,
    STATS_TOPIC,
    Heartbeat,
    PendingAnswers,
)
from pi_app.games.interface import Refusal
from pi_app.table.clock import Clock

FILE = "console.json"
LOST_SECONDS = 3 * HEARTBEAT_SECONDS
MOST_TABLES = 500
SAVE_SECONDS = 2.0
# Heartbeats take a varying time to arrive. An offset that followed them would redraw the page at each one.
OFFSET_TOLERANCE_SECONDS = 2.0

log = logging.getLogger(__name__)

T = TypeVar("T", bound=Versioned)


class KnownTable(Struct, frozen=True):
    """The last that is known of a table. `heard` is when its last heartbeat came, on the console's clock."""

    heartbeat: Heartbeat | None = field(default=None, name="pulse")
    heard: float | None = None
    offset: float = 0
    answers: PendingAnswers = PendingAnswers()
    forgotten: bool = False

    def summary(self) -> TableSummary | None:
        """The table's last summary, with the answers that it has not yet confirmed applied to its alerts."""
        summary = self.heartbeat.summary if self.heartbeat else None
        if summary and self.answers != PendingAnswers():
            alerts, ticks = tuple(_answered(alert, self.answers) for alert in summary.alerts), self.answers.deeds
            deeds = tuple(Deed(deed.city, deed.by, ticks.get(deed.city, deed.given_to)) for deed in summary.deeds)
            return replace(summary, alerts=alerts, deeds=deeds)
        return summary

    @property
    def has_messages(self) -> bool:
        """Whether its release has messages, deeds and pictures."""
        return self.heartbeat is not None and self.heartbeat.thread is not None

    def open_alerts(self) -> list[Alert]:
        return [alert for alert in self.heartbeat.summary.alerts if alert.open] if self.heartbeat else []


class KnownTables(Struct, frozen=True):
    tables: dict[str, KnownTable] = field(default_factory=dict)


class Console:
    """Monitors every table on a broker. `clock` must give wall time, so that ages hold across a restart or a sleep."""

    def __init__(self, broker: Broker, folder: Path, clock: Clock) -> None:
        self.changes = ChangeSignal()
        self.watchers = Presence(clock.now)
        self.threads = ThreadCopies(folder, self._thread_changed)
        self._pictures = PictureFetcher(broker)
        self._clock = clock
        self._broker = broker
        self._store = JsonStore(folder / FILE, KnownTables)
        self._saved = read_or_set_aside(self._store).tables
        self._known = dict(self._saved)
        self._live: set[str] = set()
        self._play_stats: dict[str, PlayStats] = {}
        self._editions: dict[str, int] = {}
        self._troubles: dict[str, str] = {}
        self._lock = threading.Lock()
        self._saving = threading.Lock()

    def run(self, stopping: threading.Event) -> None:
        topics = [f"+/{subject}" for subject in (HEARTBEAT_TOPIC, STATS_TOPIC, PRESENCE_TOPIC, PICTURE_TOPIC)]
        with self._broker.connected(topics, self.on_message, self._link_changed):
            while not stopping.wait(SAVE_SECONDS):
                self.save()
        self.save()

    def save(self) -> None:
        with self._saving, suppress(NotStored):
            if (tables := self._copy()) != self._saved:
                self._store.write(KnownTables(tables))
                self._saved = tables
        with suppress(NotStored):
            self.threads.save()

    def tables(self) -> dict[str, bool]:
        """Each table on the page, and whether it can be sent messages."""
        return {name: known.has_messages for name, known in sorted(self._copy().items()) if not known.forgotten}

    def overview(self) -> Overview:
        now = self._clock.now()
        with self._lock:
            known = sorted(self._known.items(), key=lambda item: item[0].casefold())
            statuses = tuple(self._status(name, each, now) for name, each in known if not each.forgotten)
        return Overview(statuses, self._broker.trouble)

    def detail(self, table: str) -> TableDetail:
        known = self._find(table)
        return TableDetail.of(known.summary(), self._play_stats.get(table), tuple(known.answers.acknowledged))

    def receive(self, table: str, keys: Iterable[str]) -> None:
        with self._lock:
            answers = self._find(table).answers
            self._answer(table, replace(answers, received=answers.received | set(keys)))
        self.changes.notify()

    def acknowledge(self, table: str, notes: Mapping[str, str], sender: str = "GameOps") -> None:
        def answered(known: KnownTable) -> PendingAnswers:
            fresh = {alert.key: notes[alert.key] for alert in known.open_alerts() if alert.key in notes}
            senders = dict.fromkeys(fresh, sender) | known.answers.senders
            return replace(known.answers, acknowledged=fresh | known.answers.acknowledged, senders=senders)

        self._store_and_send(table, answered)

    def tick_deed(self, table: str, city: str, holder: str | None) -> None:
        self._store_and_send(table, lambda known: replace(known.answers, deeds=known.answers.deeds | {city: holder}))

    def picture(self, table: str, name: PictureName) -> bytes:
        with self._lock:
            status = self._status(table, known := self._find(table), self._clock.now())
        if status.lost or not known.has_messages:
            raise Refusal("no_picture", f"{table} is lost." if status.lost else f"{table} must be upgraded to send it.")
        return self._pictures.fetch(table, name)

    def _store_and_send(self, table: str, answered: Callable[[KnownTable], PendingAnswers]) -> None:
        """An answer is stored first, so it reaches the table however long that is offline."""
        with self._saving:
            tables, known = self._copy(), self._find(table)
            tables[table] = replace(known, answers=answered(known))
            self._store.write(KnownTables(tables))
            self._saved = tables
            with self._lock:
                self._answer(table, answered(self._known[table]))
        self.changes.notify()

    def _thread_changed(self, table: str) -> None:
        with self._lock:
            self._answer(table, self._find(table).answers)
        self.changes.notify()

    def forget(self, table: str) -> None:
        """Hide a table that has been packed away, until its next heartbeat."""
        with self._lock:
            status = self._status(table, known := self._find(table), self._clock.now())
            if not status.lost or any(alert.open for alert in status.alerts):
                raise Refusal("still_watched", "Only a lost table whose alerts are all answered can be removed.")
            self._known[table] = replace(known, forgotten=True)
        self.changes.notify()

    def on_message(self, message: BrokerMessage) -> None:
        name, now = message.table, self._clock.now()
        # An empty message is how a retained one is deleted.
        if not message.payload:
            return
        if message.subject == PICTURE_TOPIC:
            self._pictures.on_piece(name, message.payload)
            return
        with self._lock:
            if name not in self._known and len(self._known) >= MOST_TABLES:
                log.warning("The table %r is not shown: a console watches at most %d.", name, MOST_TABLES)
                return
            before = self._status(name, self._known[name], now) if name in self._known else None
            self._known.setdefault(name, KnownTable())
            self._apply(message, now)
            changed = before != self._status(name, self._known[name], now)
        if changed:
            self.changes.notify()

    def _apply(self, message: BrokerMessage, now: float) -> None:
        name = message.table
        if message.subject == PRESENCE_TOPIC and message.payload == OFFLINE:
            self._live.discard(name)
        elif message.subject == HEARTBEAT_TOPIC and (heartbeat := self._decode(message, Heartbeat)):
            self._troubles.pop(name, None)
            self._on_heartbeat(name, heartbeat, now, retained=message.retained)
        elif message.subject == STATS_TOPIC and (play_stats := self._decode(message, PlayStats)):
            self._play_stats[name] = play_stats
            self._editions[name] = zlib.crc32(message.payload)

    def _on_heartbeat(self, name: str, heartbeat: Heartbeat, now: float, *, retained: bool) -> None:
        known = self._known[name]
        if heartbeat.thread:
            self.threads.take(name, heartbeat.thread)
            heartbeat = replace(heartbeat, thread=ThreadUpdate())
        if not retained:
            self._live.add(name)
            steady = abs(now - heartbeat.now - known.offset) < OFFSET_TOLERANCE_SECONDS
            known = KnownTable(heartbeat, now, known.offset if steady else now - heartbeat.now, known.answers)
        elif _is_newer(heartbeat, known.heartbeat):
            # A retained heartbeat may be old, so it does not make the table live, and is dated by its `wall`.
            heard = None if heartbeat.wall is None else min(heartbeat.wall, now)
            known = KnownTable(heartbeat, heard, (now if heard is None else heard) - heartbeat.now, known.answers)
        self._known[name] = known
        self._answer(name, known.answers)

    def _answer(self, name: str, answers: PendingAnswers) -> None:
        """Keep the answers that the table has not confirmed, and send them."""
        known = self._known[name]
        stages = {alert.key: alert.stage for alert in known.heartbeat.summary.alerts} if known.heartbeat else {}
        # While some open alerts are unlisted, one that is missing from the heartbeat may be among them.
        missing = "sent" if known.heartbeat and known.heartbeat.summary.unlisted else "acknowledged"
        notes = {key: note for key, note in answers.acknowledged.items() if stages.get(key, missing) in OPEN}
        holders = {deed.city: deed.given_to for deed in known.heartbeat.summary.deeds} if known.heartbeat else {}
        pending = PendingAnswers(
            received=frozenset(key for key in answers.received if stages.get(key) == "sent"),
            acknowledged=notes,
            senders={key: sender for key, sender in answers.senders.items() if key in notes},
            deeds={city: holder for city, holder in answers.deeds.items() if holders.get(city, holder) != holder},
        )
        self._known[name] = replace(known, answers=pending)
        if known.has_messages:
            pending = replace(pending, thread=self.threads.reply(name), watchers=self.watchers.viewers())
        if pending != PendingAnswers():
            self._broker.publish(name, ANSWERS_TOPIC, msgspec.json.encode(pending))

    def _decode(self, message: BrokerMessage, kind: type[T]) -> T | None:
        try:
            if msgspec.json.decode(message.payload, type=Versioned).format <= FORMAT:
                return msgspec.json.decode(message.payload, type=kind)
            trouble = "It runs a newer Wonder Table. Upgrade this console."
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            trouble = f"Its {message.subject} cannot be read. Check what is publishing under its name."
        self._troubles[message.table] = trouble
        return None

    def _status(self, name: str, known: KnownTable, now: float) -> TableStatus:
        lost = name not in self._live or known.heard is None or abs(now - known.heard) >= LOST_SECONDS
        thread, waiting = self.threads.summary(name) if known.has_messages else (None, ())
        return TableStatus.of(
            name,
            known.summary(),
            edition=(self._editions.get(name), tuple(known.answers.acknowledged)),
            offset=round(known.offset, 1),
            lost=lost,
            heard=known.heard if lost else None,
            trouble=self._troubles.get(name),
            thread=thread,
            messages=waiting,
        )

    def _link_changed(self) -> None:
        with self._lock:
            self._live.clear()
        self.changes.notify()

    def _copy(self) -> dict[str, KnownTable]:
        with self._lock:
            return dict(self._known)

    def _find(self, table: str) -> KnownTable:
        if table not in self._known:
            raise Refusal("unknown_table", "This console has never heard of that table.")
        return self._known[table]


def _is_newer(heartbeat: Heartbeat, last: Heartbeat | None) -> bool:
    """Whether a retained heartbeat is newer than the last. A restarted broker may deliver an older one."""
    return (
        last is None
        or last.origin != heartbeat.origin
        or (heartbeat.summary.seq, heartbeat.now) > (last.summary.seq, last.now)
    )


def _answered(alert: Alert, answers: PendingAnswers) -> Alert:
    if alert.key in answers.acknowledged:
        return replace(alert, stage="acknowledged", note=answers.acknowledged[alert.key])
    return replace(alert, stage="received") if alert.key in answers.received else alert
