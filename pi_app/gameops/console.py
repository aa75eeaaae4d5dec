"""The watch over every table on a broker. It remembers them, so none can vanish by falling silent."""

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

from pi_app.gameops import stored
from pi_app.gameops.alerts import OPEN, Alert
from pi_app.gameops.broker import Broker, Delivery
from pi_app.gameops.bulletin import Bulletin
from pi_app.gameops.messages import ANSWERS, BULLETIN, OFFLINE, PRESENCE, PULSE, PULSE_SECONDS, Answers, Pulse
from pi_app.gameops.watch import Overview, Tile
from pi_app.games.interface import Refusal
from pi_app.games.ports import NotStored
from pi_app.table.bell import Bell
from pi_app.table.clock import Clock

FILE = "console.json"
LOST_SECONDS = 3 * PULSE_SECONDS
MOST_TABLES = 500
# Pulses take a varying time to arrive. An offset that followed them would redraw the page at each one.
STEADY_SECONDS = 2.0

log = logging.getLogger(__name__)

T = TypeVar("T", bound=stored.Versioned)


class Known(Struct, frozen=True):
    """The last that is known of a table. `heard` is on the console's clock."""

    pulse: Pulse | None = None
    heard: float | None = None
    offset: float = 0
    answers: Answers = Answers()
    forgotten: bool = False

    def sounding(self) -> list[Alert]:
        return [alert for alert in self.pulse.vitals.alerts if alert.open] if self.pulse else []


class Remembered(stored.Versioned, frozen=True):
    tables: dict[str, Known] = field(default_factory=dict)


class Console:
    """`clock` must give wall time, so that ages hold across a restart and a laptop's sleep."""

    def __init__(self, broker: Broker, folder: Path, clock: Clock) -> None:
        self.changes = Bell()
        self._clock = clock
        self._broker = broker
        self._path = folder / FILE
        self._saved = stored.load(self._path, Remembered).tables
        self._known = dict(self._saved)
        self._live: set[str] = set()
        self._bulletins: dict[str, Bulletin] = {}
        self._editions: dict[str, int] = {}
        self._troubles: dict[str, str] = {}
        self._lock = threading.Lock()
        self._saving = threading.Lock()

    def start(self) -> None:
        self._broker.start([f"+/{subject}" for subject in (PULSE, BULLETIN, PRESENCE)], self.hear, self._link_changed)

    def stop(self) -> None:
        self._broker.stop()
        self.remember()

    def remember(self) -> None:
        with self._saving, suppress(NotStored):
            if (tables := self._copy()) != self._saved:
                stored.save(self._path, Remembered(tables))
                self._saved = tables

    def overview(self) -> Overview:
        now = self._clock.now()
        with self._lock:
            known = sorted(self._known.items(), key=lambda item: item[0].casefold())
            tiles = tuple(self._tile(name, each, now) for name, each in known if not each.forgotten)
        return Overview(tiles, self._broker.trouble)

    def bulletin(self, table: str) -> Bulletin | None:
        return self._bulletins.get(table)

    def receive(self, table: str, keys: Iterable[str]) -> None:
        with self._lock:
            answers = self._find(table).answers
            self._answer(table, replace(answers, received=answers.received | set(keys)))
        self.changes.ring()

    def acknowledge(self, table: str, notes: Mapping[str, str]) -> None:
        """It is on disk before the alert falls silent, so it reaches the table however long that is away."""

        def answered(known: Known) -> Answers:
            fresh = {alert.key: notes[alert.key] for alert in known.sounding() if alert.key in notes}
            return replace(known.answers, acknowledged=fresh | known.answers.acknowledged)

        with self._saving:
            tables, known = self._copy(), self._find(table)
            tables[table] = replace(known, answers=answered(known))
            stored.save(self._path, Remembered(tables))
            self._saved = tables
            with self._lock:
                self._answer(table, answered(self._known[table]))
        self.changes.ring()

    def forget(self, table: str) -> None:
        """Take a table that has been packed away off the page, until it is heard again."""
        with self._lock:
            tile = self._tile(table, known := self._find(table), self._clock.now())
            if not tile.lost or (tile.vitals and any(alert.open for alert in tile.vitals.alerts)):
                raise Refusal("still_watched", "Only a lost table whose alerts are all answered can be removed.")
            self._known[table] = replace(known, forgotten=True)
        self.changes.ring()

    def hear(self, delivery: Delivery) -> None:
        name, now = delivery.table, self._clock.now()
        # An empty message is how a retained one is deleted.
        if not delivery.payload:
            return
        with self._lock:
            if name not in self._known and len(self._known) >= MOST_TABLES:
                log.warning("The table %r is not shown: a console watches at most %d.", name, MOST_TABLES)
                return
            before = self._tile(name, self._known[name], now) if name in self._known else None
            self._known.setdefault(name, Known())
            self._take(delivery, now)
            changed = before != self._tile(name, self._known[name], now)
        if changed:
            self.changes.ring()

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
            known = Known(pulse, now, known.offset if steady else now - pulse.now, known.answers)
        elif _is_news(pulse, known.pulse):
            # It proves nothing about the present, and only the table's own clock can date it.
            heard = None if pulse.wall is None else min(pulse.wall, now)
            known = Known(pulse, heard, (now if heard is None else heard) - pulse.now, known.answers)
        self._known[name] = known
        self._answer(name, known.answers)

    def _answer(self, name: str, answers: Answers) -> None:
        """Keep the answers that the table has not confirmed, and send them."""
        known = self._known[name]
        stages = {alert.key: alert.stage for alert in known.pulse.vitals.alerts} if known.pulse else {}
        # While some open alerts are unlisted, one that is missing from the pulse may be among them.
        missing = "sent" if known.pulse and known.pulse.vitals.unlisted else "acknowledged"
        owed = Answers(
            frozenset(key for key in answers.received if stages.get(key) == "sent"),
            {key: note for key, note in answers.acknowledged.items() if stages.get(key, missing) in OPEN},
        )
        self._known[name] = replace(known, answers=owed)
        if owed.received or owed.acknowledged:
            self._broker.publish(name, ANSWERS, msgspec.json.encode(owed))

    def _decode(self, delivery: Delivery, kind: type[T]) -> T | None:
        try:
            if msgspec.json.decode(delivery.payload, type=stored.Versioned).format <= stored.FORMAT:
                return msgspec.json.decode(delivery.payload, type=kind)
            trouble = "It runs a newer Wonder Table. Upgrade this console."
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            trouble = f"Its {delivery.subject} cannot be read. Check what is publishing under its name."
        self._troubles[delivery.table] = trouble
        return None

    def _tile(self, name: str, known: Known, now: float) -> Tile:
        lost = name not in self._live or known.heard is None or abs(now - known.heard) >= LOST_SECONDS
        vitals, answers = known.pulse.vitals if known.pulse else None, known.answers
        if vitals and (answers.received or answers.acknowledged):
            vitals = replace(vitals, alerts=tuple(_answered(alert, answers) for alert in vitals.alerts))
        return Tile(
            name=name,
            vitals=vitals,
            edition=self._editions.get(name),
            offset=known.offset,
            lost=lost,
            heard=known.heard if lost else None,
            returning=tuple(answers.acknowledged),
            trouble=self._troubles.get(name),
        )

    def _link_changed(self) -> None:
        with self._lock:
            self._live.clear()
        self.changes.ring()

    def _copy(self) -> dict[str, Known]:
        with self._lock:
            return dict(self._known)

    def _find(self, table: str) -> Known:
        if table not in self._known:
            raise Refusal("unknown_table", "This console has never heard of that table.")
        return self._known[table]


def _is_news(pulse: Pulse, last: Pulse | None) -> bool:
    """A broker that restarts may bring back an older pulse than the last, without the alerts since."""
    return last is None or last.origin != pulse.origin or (pulse.vitals.seq, pulse.now) > (last.vitals.seq, last.now)


def _answered(alert: Alert, answers: Answers) -> Alert:
    if alert.key in answers.acknowledged:
        return replace(alert, stage="acknowledged", note=answers.acknowledged[alert.key])
    return replace(alert, stage="received") if alert.key in answers.received else alert
