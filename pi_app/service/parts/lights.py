"""The lights: frames for the pages and, with --lights, for a string of LEDs."""

from __future__ import annotations

from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pi_app.boards import drawing
from pi_app.games.attunement.board import Board
from pi_app.games.attunement.game import GAME
from pi_app.games.cue import Cue, city_place
from pi_app.lights.controls import Controls
from pi_app.lights.settings import LightSettings
from pi_app.lights.spots import Ground
from pi_app.ref_desk import RefDesk
from pi_app.table.stage import Stage
from pi_app.table.table import Table
from pi_app.web import lights as web

if TYPE_CHECKING:
    from pi_app.lights.douser import Douser
    from pi_app.lights.driver import Driver
    from pi_app.lights.feed import Feed
    from pi_app.lights.show import Show
    from pi_app.lights.strand import Strand
    from pi_app.service.service import Service


def attach(service: Service) -> None:
    site, settings = service.site, service.settings.section("lights", LightSettings)
    controls, room, since = Controls(service.settings.data), Room(site.table, site.stage, site.desk), site.stage.now()

    # NumPy is slow to load, so a table with no LEDs makes no show until a page asks for one.
    @cache
    def show() -> Show:
        from pi_app.lights.show import Show

        return Show(room, site.table.changes, room.ground, controls, since)

    def feed() -> Feed:
        from pi_app.lights.feed import Feed

        return Feed(show())

    strand = None if service.settings.lights is None else _strand(service, settings, show(), controls)
    lights = web.Lights(controls, room.ground, feed, strand)
    web.install(service.app, lights)
    site.tools.append(web.TOOL)
    site.health.append(lights.health)
    if strand:
        site.desk.dazzled = lambda: strand.mapper.dazzles(room.now())
        service.lamps = CityLamps(site.table, strand.douser)
        service.run_in_background("lights", strand.run)


class Room:
    """A `StagePort` that adds the stickers to be placed or peeled to the map's own cue."""

    def __init__(self, table: Table, stage: Stage, desk: RefDesk) -> None:
        self._table = table
        self._stage = stage
        self._desk = desk
        self._known: tuple[Board, Ground] | None = None

    def now(self) -> float:
        return self._stage.now()

    def cue(self) -> Cue:
        game, view = self._stage.view()
        chores = self._desk.agenda().chores if game is GAME else []
        return replace(game.cue(view), beckoning=frozenset(city_place(chore.city) for chore in chores))

    def ground(self) -> Ground:
        board = self._table.snapshot.state(GAME).printed
        if self._known is None or self._known[0] is not board:
            self._known = board, Ground.of(drawing.places(board), reach=board.artwork.sticker_diameter)
        return self._known[1]


class CityLamps:
    """The camera's `Lamps`."""

    def __init__(self, table: Table, douser: Douser) -> None:
        self._table, self._douser = table, douser

    def lit(self) -> set[str]:
        places = self._douser.lit()
        return {city for city in self._table.snapshot.state(GAME).printed.cities if city_place(city) in places}

    def douse(self, cities: Collection[str]) -> None:
        self._douser.douse(map(city_place, cities))


def _strand(service: Service, settings: LightSettings, show: Show, controls: Controls) -> Strand:
    from pi_app.lights.power import Supply
    from pi_app.lights.strand import Strand

    return Strand(show, controls, Supply(settings), _driver(service, settings), lambda: service.look())


def _driver(service: Service, settings: LightSettings) -> Driver:
    from pi_app.lights.ddp import DdpDriver, address_of
    from pi_app.lights.spi import SpiDriver

    target, device = str(service.settings.lights).strip(), service.hardware.spi
    if target.lower() == "spi":
        return SpiDriver(settings.order, device, None if device else Path("/"))
    return DdpDriver(*address_of(target))
