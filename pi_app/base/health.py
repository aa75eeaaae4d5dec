"""How each part of the table is doing, in words for a ref."""

from __future__ import annotations

import logging
from collections.abc import Callable
from typing import Literal

from msgspec import Struct

log = logging.getLogger(__name__)


class Health(Struct, frozen=True):
    """A part that is `absent` is not in use, which is no fault. `detail` names the cause and the fix."""

    name: str
    status: Literal["ok", "absent", "trouble"]
    detail: str = ""


Check = Callable[[], Health | list[Health]]
"""A list is for parts that come and go while the table runs."""


class HealthChecks:
    """Every part's check, in the order that refs see them. A check must be quick, since pages run them all."""

    def __init__(self) -> None:
        self._checks: list[Check] = []

    def add(self, *checks: Check) -> None:
        self._checks += checks

    def all(self) -> list[Health]:
        return [health for check in self._checks for health in _run(check)]

    def named(self, name: str) -> Health:
        return next(health for health in self.all() if health.name == name)


def _run(check: Check) -> list[Health]:
    """Health travels with the ref's page and GameOps's alerts, so one faulty check must not hold those back."""
    try:
        return found if isinstance(found := check(), list) else [found]
    except Exception:
        log.exception("A device could not report its health.")
        return [Health("A device", "trouble", "It could not report its health. See the table's log.")]
