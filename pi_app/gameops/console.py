"""The monitor of every table on a broker. It remembers them, so none can vanish by falling silent."""

from __future__ import annotations

import logging
import threading
import zlib
from collections.abc import Iterable, Mapping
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
from pi_app.gameops.broker import Broker, Delivery
from pi_app.gameops.bulletin import Bulletin
from pi_app.gameops.formats import FORMAT, Versioned, read_or_set_aside
from pi_app.gameops.monitor import Overview, TableDetail, TableStatus, TableSummary
from pi_app.gameops.uplink import ANSWERS, BULLETIN, OFFLINE, PRESENCE, PULSE, PULSE_SECONDS, Answers, Pulse
from pi_app.games.interface import Refusal
from pi_app.table.clock import Clock

FILE = "console.json"
LOST_SECONDS = 3 * PULSE_SECONDS
MOST_TABLES = 500
REMEMBER_SECONDS = 2.0
# Pulses take a varying time to arrive. An offset that followed them would redraw the page at each one.
STEADY_SECONDS = 2.0

log = logging.getLogger(__name__)

T = TypeVar("T", bound=Versioned)


class KnownTable(Struct, frozen=True):
    """The last that is known of a table. `heard` is on the console's clock."""

    pulse: Pulse | None = None
    heard: float | None = None
    offset: float = 0
    answers: Answers = Answers()
    forgotten: bool = False

    def summary(self) -> TableSummary | None:
        """As the table last sent it, with the answers that are on their way there."""
        summary = self.pulse.summary if self.pulse else None
        if summary and (self.answers.received or self.answers.acknowledged):
            return replace(summary, alerts=tuple(_answered(alert, self.answers) for alert in summary.alerts))
        return summary

    def sounding(self) -> list[Alert]:
        return [alert for alert in self.pulse.summary.alerts if alert.open] if self.pulse else []


class KnownTables(Struct, frozen=True):
    tables: dict[str, KnownTable] = field(default_factory=dict)


class Console:
    """`clock` must give wall time, so that ages hold across a restart and a laptop's sleep."""

    def __init__(self, broker: Broker, folder: Path, clock: Clock) -> None:
        self.changes = ChangeSignal()
        self._clock = clock
        self._broker = broker
        self._store = JsonStore(folder / FILE, KnownTables)
        self._saved = read_or_set_aside(self._store).tables
        self._known = dict(self._saved)
        self._live: set[str] = set()
        self._bulletins: dict[str, Bulletin] = {}
        self._editions: dict[str, int] = {}
        self._troubles: dict[str, str] = {}
        self._lock = threading.Lock()
        self._saving = threading.Lock()

    def run(self, stopping: threading.Event) -> None:
        topics = [f"+/{subject}" for subject in (PULSE, BULLETIN, PRESENCE)]
        with self._broker.connected(topics, self.hear, self._link_changed):
            while not stopping.wait(REMEMBER_SECONDS):
                self.remember()
        self.remember()

    def remember(self) -> None:
        with self._saving, suppress(NotStored):
            if (tables := self._copy()) != self._saved:
                self._store.write(KnownTables(tables))
                self._saved = tables

    def overview(self) -> Overview:
        now = self._clock.now()
        with self._lock:
            known = sorted(self._known.items(), key=lambda item: item[0].casefold())
            statuses = tuple(self._status(name, each, now) for name, each in known if not each.forgotten)
        return Overview(statuses, self._broker.trouble)

    def detail(self, table: str) -> TableDetail:
        known = self._find(table)
        return TableDetail.of(known.summary(), self._bulletins.get(table), tuple(known.answers.acknowledged))

    def receive(self, table: str, keys: Iterable[str]) -> None:
        with self._lock:
            answers = self._find(table).answers
            self._answer(table, replace(answers, received=answers.received | set(keys)))
        self.changes.notify()

    def acknowledge(self, table: str, notes: Mapping[str, str]) -> None:
        """It is on disk before the alert falls silent, so it reaches the table however long that is away."""

        def answered(known: KnownTable) -> Answers:
            fresh = {alert.key: notes[alert.key] for alert in known.sounding() if alert.key in notes}
            return replace(known.answers, acknowledged=fresh | known.answers.acknowledged)

        with self._saving:
            tables, known = self._copy(), self._find(table)
            tables[table] = replace(known, answers=answered(known))
            self._store.write(KnownTables(tables))
            self._saved = tables
            with self._lock:
                self._answer(table, answered(self._known[table]))
        self.changes.notify()

    def forget(self, table: str) -> None:
        """Take a table that has been packed away off the page, until it is heard again."""
        with self._lock:
            status = self._status(table, known := self._find(table), self._clock.now())
            if not status.lost or any(alert.open for alert in status.alerts):
                raise Refusal("still_watched", "Only a lost table whose alerts are all answered can be removed.")
            self._known[table] = replace(known, forgotten=True)
        self.changes.notify()

    def hear(self, delivery: Delivery) -> None:
        name, now = delivery.table, self._clock.now()
        # An empty message is how a retained one is deleted.
        if not delivery.payload:
            return
        with self._lock:
            if name not in self._known and len(self._known) >= MOST_TABLES:
                log.warning("The table %r is not shown: a console watches at most %d.", name, MOST_TABLES)
                return
            before = self._status(name, self._known[name], now) if name in self._known else None
            self._known.setdefault(name, KnownTable())
            self._take(delivery, now)
            changed = before != self._status(name, self._known[name], now)
        if changed:
            self.changes.notify()

    def _take(self, delivery: Delivery, now: float) -> None:
        name = delivery.table
        if delivery.subject == PRESENCE and delivery.payload == OFFLINE:
            self._live.discard(name)
        elif delivery.subject == PULSE and (pulse := self._decode(delivery, Pulse)):
            self._troubles.pop(name, None)
            self._take_pulse(name, pulse, now, retained=delivery.retained)
        elif delivery.subject == BULLETIN and (bulletin := self._decode(delivery, Bulletin)):
            self._bulletins[name] = bulletin
            self._editions[name] = zlib.crc32(delivery.payload)

    def _take_pulse(self, name: str, pulse: Pulse, now: float, *, retained: bool) -> None:
        known = self._known[name]
        if not retained:
            self._live.add(name)
            steady = abs(now - pulse.now - known.offset) < STEADY_SECONDS
            known = KnownTable(pulse, now, known.offset if steady else now - pulse.now, known.answers)
        elif _is_news(pulse, known.pulse):
            # It proves nothing about the present, and only the table's own clock can date it.
            heard = None if pulse.wall is None else min(pulse.wall, now)
            known = KnownTable(pulse, heard, (now if heard is None else heard) - pulse.now, known.answers)
        self._known[name] = known
        self._answer(name, known.answers)

    def _answer(self, name: str, answers: Answers) -> None:
        """Keep the answers that the table has not confirmed, and send them."""
        known = self._known[name]
        stages = {alert.key: alert.stage for alert in known.pulse.summary.alerts} if known.pulse else {}
        # While some open alerts are unlisted, one that is missing from the pulse may be among them.
        missing = "sent" if known.pulse and known.pulse.summary.unlisted else "acknowledged"
        owed = Answers(
            frozenset(key for key in answers.received if stages.get(key) == "sent"),
            {key: note for key, note in answers.acknowledged.items() if stages.get(key, missing) in OPEN},
        )
        self._known[name] = replace(known, answers=owed)
        if owed.received or owed.acknowledged:
            self._broker.publish(name, ANSWERS, msgspec.json.encode(owed))

    def _decode(self, delivery: Delivery, kind: type[T]) -> T | None:
        try:
            if msgspec.json.decode(delivery.payload, type=Versioned).format <= FORMAT:
                return msgspec.json.decode(delivery.payload, type=kind)
            trouble = "It runs a newer Wonder Table. Upgrade this console."
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            trouble = f"Its {delivery.subject} cannot be read. Check what is publishing under its name."
        self._troubles[delivery.table] = trouble
        return None

    def _status(self, name: str, known: KnownTable, now: float) -> TableStatus:
        lost = name not in self._live or known.heard is None or abs(now - known.heard) >= LOST_SECONDS
        return TableStatus.of(
            name,
            known.summary(),
            edition=(self._editions.get(name), tuple(known.answers.acknowledged)),
            offset=round(known.offset, 1),
            lost=lost,
            heard=known.heard if lost else None,
            trouble=self._troubles.get(name),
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


def _is_news(pulse: Pulse, last: Pulse | None) -> bool:
    """A broker that restarts may bring back an older pulse than the last, without the alerts since."""
    return last is None or last.origin != pulse.origin or (pulse.summary.seq, pulse.now) > (last.summary.seq, last.now)


def _answered(alert: Alert, answers: Answers) -> Alert:
    if alert.key in answers.acknowledged:
        return replace(alert, stage="acknowledged", note=answers.acknowledged[alert.key])
    return replace(alert, stage="received") if alert.key in answers.received else alert
