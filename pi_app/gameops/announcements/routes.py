"""The routes with which refs announce, and with which the display says whether it can be heard."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated

from flask import Response
from msgspec import Meta, Struct

from pi_app.gameops.announcements.announcer import Announcer, MoveSounds
from pi_app.gameops.presence import PageReport, Viewer
from pi_app.games.interface import Role
from pi_app.web.routing import body, json_reply, ok, post

# Anyone may report a display, so that route takes little.
LARGEST_REPORT = 256


class AnnouncementRequest(Struct, forbid_unknown_fields=True):
    """A `card`'s seq, or some `text`. Text that is sent twice with one `id` is announced once."""

    card: int | None = None
    text: str = ""
    id: Annotated[str, Meta(max_length=100)] | None = None


@dataclass
class AnnouncementRoutes:
    announcer: Announcer

    @post("/api/announcements", Role.REF)
    def announce(self) -> Response:
        asked = body(AnnouncementRequest)
        if asked.card is None:
            self.announcer.announce(asked.text, asked.id)
        else:
            self.announcer.announce_card(asked.card)
        return json_reply(self.announcer.for_refs())

    @post("/api/announcements/clear", Role.REF)
    def clear(self) -> Response:
        self.announcer.clear()
        return ok()

    @post("/api/announcements/sounds", Role.REF)
    def set_sounds(self) -> Response:
        self.announcer.set_sounds(body(MoveSounds))
        return ok()

    @post("/public/display", Role.PUBLIC, limit=LARGEST_REPORT)
    def report_display(self) -> Response:
        report = body(PageReport)
        self.announcer.displays.report(report.page, [Viewer("display", report.audible)], report.seconds)
        return ok()
