"""The lights' frames for any page, and the ref's page for dimming and mapping them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

import msgspec
from flask import Response
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from pi_app.base.errors import Problem
from pi_app.base.health import Health
from pi_app.games.interface import Role
from pi_app.lights.controller import NO_LEDS, LightController
from pi_app.lights.controls import MOST_LEDS, Brightness, Dimmer, LayoutReport
from pi_app.web.routing import Tool, body, get, json_reply, page, post
from pi_app.web.streams import HEARTBEAT_SECONDS, Streams, Update, message

if TYPE_CHECKING:
    from pi_app.lights.mapper import LedMapper, MappingStatus

TOOL = Tool("Lights", "/ref/lights", "Brightness, blackout and calm; which LED is where")
FRAME_SECONDS = 1 / 15


class StripReport(LayoutReport, frozen=True):
    amps: float
    limit_amps: float
    mapping: MappingStatus


class LightsDocument(Struct, frozen=True):
    """What the lights page shows. `chart` is the version of the map. A table with no LEDs has no `string`."""

    chart: str
    wonders: list[str]
    health: Health
    dimmer: Dimmer
    string: StripReport | None


class DimmerChange(Struct, forbid_unknown_fields=True, omit_defaults=True):
    brightness: Brightness | None = None
    blackout: bool | None = None
    calm: bool | None = None


class StripLength(Struct, forbid_unknown_fields=True):
    leds: Annotated[int, Meta(ge=1, le=MOST_LEDS)]


class LedPosition(Struct, forbid_unknown_fields=True):
    at: tuple[float, float] | None


@dataclass
class LightRoutes:
    lights: LightController
    map_version: Callable[[], str]
    streams: Streams

    @get("/public/lights", Role.PUBLIC)
    def frames(self) -> Response:
        return self.streams.updates("frames", self._frame)

    @get(TOOL.href, Role.REF)
    def lights_page(self) -> str:
        return page("Lights", "ref/lights/page.js", "ref/lights/lights.css", mostLeds=MOST_LEDS)

    @get("/ref/lights/live", Role.REF)
    def live(self) -> Response:
        return self.streams.live("lights", self._document)

    @post("/ref/lights/dimmer", Role.REF)
    def dim(self) -> Response:
        wanted = msgspec.to_builtins(body(DimmerChange))
        self.lights.controls.dimmer.change(lambda dimmer: replace(dimmer, **wanted))
        return self._changed()

    @post("/ref/lights/length", Role.REF)
    def set_length(self) -> Response:
        self._mapper().set_length(body(StripLength).leds)
        return self._changed()

    @post("/ref/lights/survey", Role.REF)
    def survey(self) -> Response:
        self._mapper().survey()
        return self._changed()

    @post("/ref/lights/leds/<int:led>/light", Role.REF)
    def point_at(self, led: int) -> Response:
        self._mapper().point_at(led)
        return self._changed()

    @post("/ref/lights/leds/<int:led>", Role.REF)
    def place(self, led: int) -> Response:
        self._mapper().place(led, body(LedPosition).at)
        return self._changed()

    @post("/ref/lights/stop", Role.REF)
    def stop(self) -> Response:
        self._mapper().stop()
        return self._changed()

    def _mapper(self) -> LedMapper:
        if self.lights.strip is None:
            raise Problem(NO_LEDS)
        return self.lights.strip.mapper

    def _changed(self) -> Response:
        self.lights.changes.notify()
        return json_reply(self._document())

    def _document(self) -> LightsDocument:
        lights, report = self.lights, None
        if strip := lights.strip:
            report = StripReport(
                **asdict(lights.controls.layout.value.report(lights.room.geometry())),
                amps=round(strip.milliamps / 1000, 1),
                limit_amps=round(strip.supply.limit_milliamps / 1000, 1),
                mapping=strip.mapper.mapping(),
            )
        dimmer = lights.controls.dimmer.value
        return LightsDocument(self.map_version(), lights.room.wonders(), lights.health(), dimmer, report)

    def _frame(self) -> Update:
        frame = self.lights.page_frames.next()
        messages = message(frame.spots, event="spots"), message(frame.colours)
        return Update(messages, FRAME_SECONDS if frame.moving else HEARTBEAT_SECONDS)
