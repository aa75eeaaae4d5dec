"""The demo's page. Its routes change only the simulated devices, and never the table."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Annotated, Literal

from flask import Response, abort
from msgspec import Meta, Struct

from pi_app.games.attunement.game import GAME
from pi_app.games.interface import Refusal, Role
from pi_app.service.service import Service
from pi_app.simulator.camera import SimulatedCamera
from pi_app.simulator.evening.routes import StartEveningRoutes
from pi_app.simulator.seatbox import SimulatedBox
from pi_app.simulator.tent import guide
from pi_app.simulator.tent.devices import BotPlayers, SimulatedDevices
from pi_app.web.routing import Tool, body, get, json_reply, page, post, register

TOOL = Tool("The pretend tent", "/demo", "Stickers, boxes and lights to play with", "play")
# The simulated devices give no signal when they change, so the page's document is made this often.
POLL_SECONDS = 0.08


class StickerChange(Struct):
    """A request to place a sticker, or with no concept to peel the top one."""

    city: str
    concept: str | None


class BoxInput(Struct):
    button: str | None = None
    detents: Annotated[int, Meta(ge=-50, le=50)] = 0
    bot: bool | None = None


class PanelInput(Struct):
    button: Literal["confirm", "undo"]
    down: bool


class BoxView(Struct, frozen=True):
    seat: int
    lines: tuple[str, ...]
    lamp: bool
    bot: bool


class PanelView(Struct, frozen=True):
    streak_lamps: list[bool]
    ready: bool


class TentDocument(Struct, frozen=True):
    """The demo page's live state. `staked` is the concept that seat 1 has declared, and `chart` the map's version."""

    game: str
    chart: str
    step: guide.GuideStep
    staked: str | None
    stickers: dict[str, str]
    lights: list[tuple[float, float, str]]
    boxes: list[BoxView]
    panel: PanelView


def add_tent(devices: SimulatedDevices, service: Service) -> None:
    """Add the demo's characters, bots and page to a service. Pass it as `running`'s `extra`."""
    _match_stickers(devices.camera, service.table.snapshot.state(GAME).attunements)
    guide.seat_characters(service.table)
    devices.strip.on_change = partial(_show_leds_while_mapping, devices, service)
    service.run_in_background("bots", BotPlayers(service, devices, Random()).run)
    service.tools.append(TOOL)
    register(service.app, TentRoutes(devices, service))
    register(service.app, StartEveningRoutes(service))


def _match_stickers(camera: SimulatedCamera, attunements: Mapping[str, str]) -> None:
    """A restart may bring a new event, a restored game or the end of a practice. It may even be on another map."""
    for city in camera.stickers:
        while camera.stickers.get(city) not in (None, attunements.get(city)):
            camera.peel(city)
    for city, concept in attunements.items() - camera.stickers.items():
        with suppress(Refusal):
            camera.place(city, concept)


def _show_leds_while_mapping(devices: SimulatedDevices, service: Service) -> None:
    """To draw the show as well would take thirty pictures a second."""
    strip = service.lights.strip
    devices.camera.show_leds(devices.strip if strip and strip.mapper.mapping().progress is not None else None)


def ready(service: Service) -> bool:
    """Whether the camera has its first reading. A sticker placed before that would be a chore, not a move."""
    return service.camera.health().status == "ok"


@dataclass
class TentRoutes:
    devices: SimulatedDevices
    service: Service

    @get(TOOL.href, Role.REF)
    def tent_page(self) -> str:
        return page(
            TOOL.title,
            "ref/tent/tent.js",
            "ref/tent/tent.css",
            buttons=list(SimulatedBox.BUTTONS.items()),
            stories={game.name: game.title for game in self.service.table.games.values() if game is not GAME},
            gameops=self.service.keys.sign_in_path("gameops"),
        )

    @get("/demo/live", Role.REF)
    def live(self) -> Response:
        return self.service.streams.live("tent", self._document, stale_in=POLL_SECONDS)

    @post("/demo/stickers", Role.REF)
    def stick(self) -> Response:
        change, camera, board = body(StickerChange), self.devices.camera, self.service.table.snapshot.state(GAME).board
        city = board.city_names.find(change.city)
        concept = None if change.concept is None else board.concept_names.find(change.concept)
        # A double tap sticks on one sticker.
        if concept and concept != camera.stickers.get(city):
            camera.place(city, concept)
        elif not concept and city in camera.stickers:
            camera.peel(city)
        return json_reply(camera.stickers)

    @post("/demo/boxes/<int:number>", Role.REF)
    def box_input(self, number: int) -> Response:
        given, devices = body(BoxInput), self.devices
        if number not in devices.boxes or given.button not in (None, *SimulatedBox.BUTTONS):
            abort(404, "The tent has no such box or button.")
        box = devices.boxes[number]
        if given.bot is not None:
            (devices.bots.add if given.bot else devices.bots.discard)(number)
        box.turn(given.detents)
        if given.button:
            box.press(given.button)
        return json_reply(box.lines)

    @post("/demo/panel", Role.REF)
    def panel_input(self) -> Response:
        given, panel = body(PanelInput), self.devices.panel
        (panel.push if given.down else panel.release)(given.button)
        return json_reply(panel.streak_lamps)

    def _document(self) -> TentDocument:
        devices, table = self.devices, self.service.table
        snapshot, stickers = table.snapshot, devices.camera.stickers
        state = snapshot.state(GAME)
        stake, guided = state.stakes.get(1), not devices.bots and not self.service.practice
        return TentDocument(
            game=table.active_game(snapshot, None).name,
            chart=self.service.maps.version(),
            step=guide.next_step(state, self.service.desk.agenda(), stickers) if guided else guide.LAST_STEP,
            staked=stake.concept if stake else None,
            stickers=stickers,
            lights=devices.strip.lights(),
            boxes=[BoxView(seat, box.lines, box.lamp, seat in devices.bots) for seat, box in devices.boxes.items()],
            panel=PanelView(devices.panel.streak_lamps, devices.panel.ready_lamp),
        )
