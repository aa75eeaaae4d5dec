"""What the GameOps page watches: the table that serves it, or every table on a broker."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Protocol

from msgspec import Struct

from pi_app.gameops.alerts import Alert, Alerts
from pi_app.gameops.bulletin import Bulletin, bulletin
from pi_app.gameops.ledger import Ledger
from pi_app.games.attunement import laws
from pi_app.games.attunement.game import GAME
from pi_app.health import Health
from pi_app.table.table import Table

MOST_OPEN_ALERTS = 50
SETTLED_ALERTS = 5

log = logging.getLogger(__name__)


class Vitals(Struct, frozen=True):
    """What cannot wait. `unlisted` counts the open alerts that did not fit, and which follow as these are answered."""

    seq: int
    streak: int
    next_failure: tuple[str, ...]
    alerts: tuple[Alert, ...]
    unlisted: int
    health: tuple[Health, ...]


class Tile(Struct, frozen=True):
    """One table on the page. Its times, plus `offset`, are on the page's clock.

    A table that is `lost` was last `heard` then, if that is known. `returning` has the keys of
    acknowledgements that it has yet to confirm. `edition` changes whenever its bulletin does.
    """

    name: str
    vitals: Vitals | None
    edition: int | None
    offset: float = 0
    lost: bool = False
    heard: float | None = None
    returning: tuple[str, ...] = ()
    trouble: str | None = None


class Overview(Struct, frozen=True):
    tables: tuple[Tile, ...]
    trouble: str | None = None


class Watch(Protocol):
    def overview(self) -> Overview: ...

    def bulletin(self, table: str) -> Bulletin | None: ...

    def receive(self, table: str, keys: Iterable[str]) -> None: ...

    def acknowledge(self, table: str, notes: Mapping[str, str]) -> None: ...


class OwnTable:
    """The watch over the table in this process. It has only the one, so it needs no name to find it."""

    def __init__(self, name: str, table: Table, alerts: Alerts, health: Sequence[Callable[[], Health]]) -> None:
        self.name = name
        self.table = table
        self.alerts = alerts
        self.ledger = Ledger(table)
        self._health = health
        self._lock = threading.Lock()
        self._latest: tuple[int, Bulletin] | None = None

    def vitals(self) -> Vitals:
        snapshot, alerts = self.table.snapshot, self.alerts.all()
        streak = snapshot.state(GAME).streak
        sounding = sorted((alert for alert in alerts if alert.open), key=lambda alert: (alert.call, alert.seq))
        settled = sorted((alert for alert in alerts if not alert.open), key=lambda alert: alert.settled or 0)
        disk = [Health("Disk", "trouble", self.table.trouble)] if self.table.trouble else []
        return Vitals(
            seq=snapshot.seq,
            streak=streak,
            next_failure=laws.consequences(streak + 1),
            alerts=tuple(reversed(settled[-SETTLED_ALERTS:] + sounding[-MOST_OPEN_ALERTS:])),
            unlisted=max(0, len(sounding) - MOST_OPEN_ALERTS),
            health=(*disk, *map(_checked, self._health)),
        )

    def overview(self) -> Overview:
        vitals = self.vitals()
        return Overview((Tile(self.name, vitals, vitals.seq),))

    def bulletin(self, table: str) -> Bulletin:
        with self._lock:
            if self._latest is None or self._latest[0] != self.table.snapshot.seq:
                book = self.ledger.book()
                self._latest = book.snapshot.seq, bulletin(book)
            return self._latest[1]

    def receive(self, table: str, keys: Iterable[str]) -> None:
        self.alerts.receive(keys)

    def acknowledge(self, table: str, notes: Mapping[str, str]) -> None:
        self.alerts.acknowledge(notes)


def _checked(check: Callable[[], Health]) -> Health:
    """Health travels with the alerts, so a fault in one device's check must not hold them back."""
    try:
        return check()
    except Exception:
        log.exception("A device could not report its health.")
        return Health("A device", "trouble", "It could not report its health. See the table's log.")
