"""What routes can reach, and what devices add to the ref's page."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import cast

from flask import current_app
from msgspec import Struct

from pi_app.health import Health
from pi_app.ref_desk import RefDesk
from pi_app.table.seats import Seats
from pi_app.table.stage import Stage
from pi_app.table.table import Table
from pi_app.web.charts import Charts
from pi_app.web.keys import Keys
from pi_app.web.pin_tries import PinTries
from pi_app.web.streams import Streams


class Tool(Struct, frozen=True):
    """A page that the ref's page links to."""

    title: str
    href: str
    purpose: str


@dataclass
class Gate:
    """What any served application needs, with or without a table behind it.

    If `staff` lists any networks, refs and GameOps are let in only from those and from this computer.
    """

    keys: Keys
    pin_tries: PinTries
    streams: Streams
    staff: tuple[str, ...] = field(default=(), kw_only=True)


@dataclass
class Site(Gate):
    """`reports` become keys of the ref's live document. Like `health`, they must be quick."""

    host: str
    table: Table
    seats: Seats
    stage: Stage
    desk: RefDesk
    charts: Charts
    tools: list[Tool] = field(default_factory=list)
    health: list[Callable[[], Health]] = field(default_factory=list)
    reports: dict[str, Callable[[], object]] = field(default_factory=dict)


def gate() -> Gate:
    return cast(Gate, current_app.extensions["wondertable"])


def site() -> Site:
    return cast(Site, gate())
