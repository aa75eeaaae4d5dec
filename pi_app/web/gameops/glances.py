"""The GameOps page's live document. It is sent whole at each change, so it has only a glance at each table."""

from __future__ import annotations

import time

from msgspec import Struct

from pi_app.gameops.alerts import Alert
from pi_app.gameops.watch import Tile, Watch

SHORTEST_GAP_SECONDS = 0.04


class Glance(Struct, frozen=True, omit_defaults=True):
    """`alerts` are those that are open or retracted. `edition` changes whenever the table's detail does."""

    name: str
    edition: int
    streak: int | None = None
    next_failure: str | None = None
    alerts: tuple[Alert, ...] = ()
    unlisted: int = 0
    troubled_devices: tuple[str, ...] = ()
    offset: float = 0
    lost: bool = False
    heard: float | None = None
    trouble: str | None = None


class Glances:
    def __init__(self, watch: Watch) -> None:
        self._watch = watch
        self._next_due = 0.0

    def document(self) -> object:
        """A burst of changes makes one document, so that a page never has a queue of old ones to work through."""
        time.sleep(max(0, self._next_due - time.monotonic()))
        self._next_due = time.monotonic() + SHORTEST_GAP_SECONDS
        overview = self._watch.overview()
        return {"tables": [_glance(tile) for tile in overview.tables], "trouble": overview.trouble}


def _glance(tile: Tile) -> Glance:
    vitals = tile.vitals
    if vitals is None:
        return Glance(tile.name, 0, lost=tile.lost, trouble=tile.trouble)
    return Glance(
        name=tile.name,
        edition=hash((tile.edition, tile.returning, vitals)) % 2**32,
        streak=vitals.streak,
        next_failure=vitals.next_failure[-1] if vitals.next_failure else None,
        alerts=tuple(alert for alert in vitals.alerts if alert.stage != "acknowledged"),
        unlisted=vitals.unlisted,
        troubled_devices=tuple(device.name for device in vitals.health if device.status == "trouble"),
        offset=round(tile.offset, 1),
        lost=tile.lost,
        heard=tile.heard,
        trouble=tile.trouble,
    )
