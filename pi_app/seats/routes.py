"""The ref's page for the seat boxes: their health, their seats and a test of their buttons."""

from __future__ import annotations

from dataclasses import dataclass

from flask import Response
from msgspec import Struct

from pi_app.games.interface import Role
from pi_app.seats.registry import BoxRegistry
from pi_app.web.routing import Tool, body, get, json_reply, page, post
from pi_app.web.streams import Streams

TOOL = Tool("Seat boxes", "/ref/boxes", "Give a box its seat, see its errors and test its buttons")


class SeatOffer(Struct, forbid_unknown_fields=True):
    seat: int | None


class SeatRelease(Struct, forbid_unknown_fields=True):
    seat: int


class TestSwitch(Struct, forbid_unknown_fields=True):
    port: str
    on: bool


@dataclass
class BoxRoutes:
    boxes: BoxRegistry
    streams: Streams

    @get(TOOL.href, Role.REF)
    def boxes_page(self) -> str:
        return page(TOOL.title, "ref/boxes/boxes.js", "ref/boxes/boxes.css")

    @get("/api/boxes", Role.REF)
    def report(self) -> Response:
        return json_reply(self.boxes.report())

    @get("/api/boxes/live", Role.REF)
    def live(self) -> Response:
        return self.streams.live("boxes", self.boxes.report)

    @post("/api/boxes/offer", Role.REF)
    def offer(self) -> Response:
        self.boxes.offer(body(SeatOffer).seat)
        return self.report()

    @post("/api/boxes/release", Role.REF)
    def release(self) -> Response:
        self.boxes.release(body(SeatRelease).seat)
        return self.report()

    @post("/api/boxes/test", Role.REF)
    def test(self) -> Response:
        asked = body(TestSwitch)
        self.boxes.test(asked.port, on=asked.on)
        return self.report()
