"""The ref's page for the seat boxes: their health, their seats and a test of their buttons."""

from __future__ import annotations

from functools import partial

from flask import Blueprint, Response
from msgspec import Struct

from pi_app.games.interface import Role
from pi_app.seats.boxes import Boxes
from pi_app.seats.report import report
from pi_app.web.access import allow
from pi_app.web.replies import body, json_reply, page
from pi_app.web.site import Tool, site

TOOL = Tool("Seat boxes", "/ref/boxes", "Give a box its seat, see its errors and test its buttons")


class Offer(Struct, forbid_unknown_fields=True):
    seat: int | None


class Release(Struct, forbid_unknown_fields=True):
    seat: int


class Testing(Struct, forbid_unknown_fields=True):
    port: str
    on: bool


def routes(boxes: Boxes) -> Blueprint:
    blueprint = Blueprint("boxes", __name__)

    @blueprint.get(TOOL.href)
    @allow(Role.REF)
    def boxes_page() -> str:
        return page(TOOL.title, "ref/boxes/boxes.js", "ref/boxes/boxes.css")

    @blueprint.get("/api/boxes")
    @allow(Role.REF)
    def current() -> Response:
        return json_reply(report(boxes))

    @blueprint.get("/api/boxes/live")
    @allow(Role.REF)
    def live() -> Response:
        return site().streams.live("boxes", partial(report, boxes))

    @blueprint.post("/api/boxes/offer")
    @allow(Role.REF)
    def offer() -> Response:
        boxes.offer(body(Offer).seat)
        return current()

    @blueprint.post("/api/boxes/release")
    @allow(Role.REF)
    def release() -> Response:
        boxes.release(body(Release).seat)
        return current()

    @blueprint.post("/api/boxes/test")
    @allow(Role.REF)
    def test() -> Response:
        asked = body(Testing)
        boxes.test(asked.port, on=asked.on)
        return current()

    return blueprint
