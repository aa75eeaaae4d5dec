"""The lights' frames for any page, and the ref's page for dimming and mapping them."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Annotated, cast

import msgspec
from flask import Blueprint, Flask, Response, current_app
from msgspec import Meta, Struct

from pi_app.games.attunement.game import GAME
from pi_app.games.interface import Role
from pi_app.health import Health
from pi_app.lights.controls import Brightness, Controls
from pi_app.lights.settings import MOST_LEDS
from pi_app.lights.spots import Ground
from pi_app.problem import Problem
from pi_app.web.access import allow
from pi_app.web.replies import body, json_reply, page
from pi_app.web.site import Site, Tool, site
from pi_app.web.streams import HEARTBEAT_SECONDS, message

if TYPE_CHECKING:
    from pi_app.lights.feed import Feed
    from pi_app.lights.mapper import Mapper
    from pi_app.lights.strand import Strand

FRAME_SECONDS = 1 / 15
NO_LEDS = "No LEDs are set up. Name them in the settings, or with --lights."
TOOL = Tool("Lights", "/ref/lights", "Brightness, blackout and calm; which LED is where")

blueprint = Blueprint("lights", __name__)


@dataclass(frozen=True)
class Lights:
    """What these routes can reach. A table with no LEDs has no `strand`."""

    controls: Controls
    ground: Callable[[], Ground]
    feed: Callable[[], Feed]
    strand: Strand | None

    def health(self) -> Health:
        return self.strand.health() if self.strand else Health("Lights", "absent", NO_LEDS)


class Dimming(Struct, forbid_unknown_fields=True, omit_defaults=True):
    brightness: Brightness | None = None
    blackout: bool | None = None
    calm: bool | None = None


class Length(Struct, forbid_unknown_fields=True):
    leds: Annotated[int, Meta(ge=1, le=MOST_LEDS)]


class Tap(Struct, forbid_unknown_fields=True):
    at: tuple[float, float] | None


def install(app: Flask, lights: Lights) -> None:
    app.extensions["lights"] = lights
    app.register_blueprint(blueprint)


@blueprint.get("/public/lights")
@allow(Role.PUBLIC)
def frames() -> Response:
    return site().streams.respond(_frames(site(), _lights().feed()))


@blueprint.get("/ref/lights")
@allow(Role.REF)
def lights_page() -> str:
    return page("Lights", "ref/lights/page.js", "ref/lights/lights.css", mostLeds=MOST_LEDS)


@blueprint.get("/ref/lights/live")
@allow(Role.REF)
def live() -> Response:
    return site().streams.live("lights", partial(_document, site(), _lights()))


@blueprint.post("/ref/lights/dimmer")
@allow(Role.REF)
def dim() -> Response:
    wanted = msgspec.to_builtins(body(Dimming))
    _lights().controls.dimmer.change(lambda dimmer: msgspec.structs.replace(dimmer, **wanted))
    return _changed()


@blueprint.post("/ref/lights/length")
@allow(Role.REF)
def set_length() -> Response:
    _mapper().set_length(body(Length).leds)
    return _changed()


@blueprint.post("/ref/lights/survey")
@allow(Role.REF)
def survey() -> Response:
    _mapper().survey()
    return _changed()


@blueprint.post("/ref/lights/leds/<int:led>/light")
@allow(Role.REF)
def point_at(led: int) -> Response:
    _mapper().point_at(led)
    return _changed()


@blueprint.post("/ref/lights/leds/<int:led>")
@allow(Role.REF)
def place(led: int) -> Response:
    _mapper().place(led, body(Tap).at)
    return _changed()


@blueprint.post("/ref/lights/stop")
@allow(Role.REF)
def stop() -> Response:
    _mapper().stop()
    return _changed()


def _lights() -> Lights:
    return cast(Lights, current_app.extensions["lights"])


def _mapper() -> Mapper:
    if strand := _lights().strand:
        return strand.mapper
    raise Problem(NO_LEDS)


def _changed() -> Response:
    site().table.changes.ring()
    return json_reply(_document(site(), _lights()))


def _document(site: Site, lights: Lights) -> object:
    ground, layout, strand = lights.ground(), lights.controls.layout.value, lights.strand
    return {
        "chart": site.charts.current().chart.version,
        "wonders": sorted(site.table.snapshot.state(GAME).board.wonders),
        "health": lights.health(),
        "dimmer": lights.controls.dimmer.value,
        "string": strand
        and {
            "amps": round(strand.milliamps / 1000, 1),
            "limit_amps": round(strand.supply.limit_milliamps / 1000, 1),
            "mapping": strand.mapper.mapping(),
            **msgspec.structs.asdict(layout.report(ground)),
        },
    }


def _frames(site: Site, feed: Feed) -> Iterator[bytes]:
    changes = site.table.changes
    while not site.streams.closed:
        seen, news = changes.count, feed.news()
        if news.spots is not None:
            yield b"event: spots\n" + message(msgspec.json.encode(news.spots))
        # Even an empty comment finds out that a page has gone.
        yield b":\n\n" if news.colours is None else message(news.colours.encode())
        time.sleep(FRAME_SECONDS)
        if not news.moving:
            changes.wait(seen, HEARTBEAT_SECONDS)
