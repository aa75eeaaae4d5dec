"""The tent's page. Its routes reach the props, and never the table."""

from __future__ import annotations

import threading
from functools import partial
from pathlib import Path
from random import Random
from typing import Annotated, Literal

from flask import Blueprint, Response, abort
from msgspec import Meta, Struct

from pi_app.games.attunement.game import GAME
from pi_app.games.interface import Role
from pi_app.service.service import Service
from pi_app.simulator.seatbox import SimulatedBox
from pi_app.simulator.tent import guide
from pi_app.simulator.tent.crowd import Crowd
from pi_app.simulator.tent.props import Props
from pi_app.table.bell import Bell
from pi_app.web.access import allow
from pi_app.web.app import serve_files
from pi_app.web.replies import body, json_reply, page
from pi_app.web.site import Tool
from pi_app.web.streams import Streams

PATH = "/demo"
SECONDS_BETWEEN_LOOKS = 0.08


class Sticker(Struct):
    """With no concept, the top sticker is peeled."""

    city: str
    concept: str | None


class Touch(Struct):
    button: str | None = None
    detents: Annotated[int, Meta(ge=-50, le=50)] = 0
    bot: bool | None = None


class PanelTouch(Struct):
    button: Literal["confirm", "undo"]
    down: bool


def attach(props: Props, service: Service) -> None:
    guide.set_the_scene(service.table)
    for city, concept in service.table.snapshot.state(GAME).attunements.items():
        if city not in props.camera.stickers:
            props.camera.place(city, concept)

    # Props ring no bell when they change, so the page's stream has a bell of its own that rings steadily.
    metronome = Bell()
    streams = Streams(metronome, service.table.clock)

    def keep_time(stopping: threading.Event) -> None:
        while not (stopping.wait(SECONDS_BETWEEN_LOOKS) or service.site.streams.closed):
            metronome.ring()
        streams.close()

    service.run_in_background("tent", keep_time)
    service.run_in_background("crowd", Crowd(service, props, Random()).run)
    service.site.tools.append(Tool("The pretend tent", PATH, "Stickers, boxes and lights to play with"))
    serve_files(service.app, "tent", Path(__file__).with_name("static"), Role.REF)
    service.app.register_blueprint(_blueprint(props, service, streams))


def ready(service: Service) -> bool:
    """Whether the camera has its first reading. A sticker placed before that would be a chore, not a move."""
    return any(
        health.name == "Camera" and health.status == "ok" for health in (check() for check in service.site.health)
    )


def _blueprint(props: Props, service: Service, streams: Streams) -> Blueprint:
    blueprint = Blueprint("tent", __name__, url_prefix=PATH)

    @blueprint.get("")
    @allow(Role.REF)
    def tent() -> str:
        stories = {game.name: game.title for game in service.table.games.values() if game is not GAME}
        gameops = service.site.keys.sign_in_path("gameops")
        data = {"buttons": list(SimulatedBox.BUTTONS.items()), "stories": stories, "gameops": gameops}
        return page("The pretend tent", "tent/tent.js", "tent/tent.css", **data)

    @blueprint.get("/live")
    @allow(Role.REF)
    def live() -> Response:
        return streams.live("tent", partial(_document, props, service))

    @blueprint.post("/stickers")
    @allow(Role.REF)
    def stick() -> Response:
        _stick(props, service, body(Sticker))
        return json_reply(props.camera.stickers)

    @blueprint.post("/boxes/<int:number>")
    @allow(Role.REF)
    def touch_box(number: int) -> Response:
        return json_reply(_touch(props, number, body(Touch)).lines)

    @blueprint.post("/panel")
    @allow(Role.REF)
    def touch_panel() -> Response:
        touch = body(PanelTouch)
        (props.panel.push if touch.down else props.panel.release)(touch.button)
        return json_reply(props.panel.streak_lamps)

    return blueprint


def _stick(props: Props, service: Service, sticker: Sticker) -> None:
    board = service.table.snapshot.state(GAME).board
    city = board.city_names.find(sticker.city)
    if sticker.concept is not None:
        props.camera.place(city, board.concept_names.find(sticker.concept))
    elif city in props.camera.stickers:
        props.camera.peel(city)


def _touch(props: Props, number: int, touch: Touch) -> SimulatedBox:
    if number not in props.boxes or touch.button not in (None, *SimulatedBox.BUTTONS):
        abort(404, "The tent has no such box or button.")
    box = props.boxes[number]
    if touch.bot is not None:
        (props.bots.add if touch.bot else props.bots.discard)(number)
    box.turn(touch.detents)
    if touch.button:
        box.press(touch.button)
    return box


def _document(props: Props, service: Service) -> object:
    site, snapshot = service.site, service.table.snapshot
    state, stickers = snapshot.state(GAME), props.camera.stickers
    stake = state.stakes.get(1)
    return {
        "game": site.table.on_stage(snapshot, None).name,
        "chart": site.charts.current().chart.version,
        "step": guide.LAST_STEP if props.bots else guide.next_step(state, site.desk.agenda(), stickers),
        "staked": stake and stake.concept,
        "stickers": stickers,
        "lights": props.strip.lights(),
        "boxes": [
            {"seat": seat, "lines": box.lines, "lamp": box.lamp, "bot": seat in props.bots}
            for seat, box in props.boxes.items()
        ],
        "panel": {"streak_lamps": props.panel.streak_lamps, "ready": props.panel.ready_lamp},
    }
