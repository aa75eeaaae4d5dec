"""The adapters through which one feature reaches the table or another feature, without importing it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping

import msgspec
from msgspec.structs import replace

from pi_app.api.map import MapCache
from pi_app.boards import drawing
from pi_app.gameops.pictures import PictureSources
from pi_app.games.attunement.board import Board
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.indicators import Wonders
from pi_app.games.cue import Animation, Cue, city_place
from pi_app.games.interface import Refusal
from pi_app.lights.controls import LedGeometry
from pi_app.lights.mask import LedMask
from pi_app.refs.desk import RefDesk
from pi_app.table.seats import Room
from pi_app.table.table import Table
from pi_app.vision.lazy_camera import LazyCamera

# Enough to make out the stickers, and about 150 kB on GameOps's link.
GAMEOPS_PICTURE_WIDTH, GAMEOPS_PICTURE_QUALITY = 1280, 70


class GameForCamera:
    """The camera's `GamePort`."""

    def __init__(self, table: Table, desk: RefDesk) -> None:
        self._table, self._desk = table, desk
        self._asked_at = self._corrections_asked_at = table.snapshot.seq

    def board(self) -> Board:
        return self._table.snapshot.state(GAME).printed

    def board_in_play(self) -> Board:
        return self._table.snapshot.state(GAME).board

    def files(self, board: Board) -> Mapping[str, bytes]:
        return self._table.journal.files(*board.artwork.digests)

    def attunements(self) -> Mapping[str, str]:
        return self._table.snapshot.state(GAME).attunements

    def confirmed(self) -> Mapping[str, str]:
        now = self._table.snapshot
        state, since, self._asked_at = now.state(GAME), self._asked_at, now.seq
        # In auto mode the camera would be learning from its own word.
        moves = () if state.house_rules.mode == "auto" else state.recent_moves
        return {move.cities[0]: move.concepts[0] for move in moves if move.seq > since and move.kind == "attune"}

    def corrected(self) -> Mapping[str, str | None]:
        now = self._table.snapshot
        state, since, self._corrections_asked_at = now.state(GAME), self._corrections_asked_at, now.seq
        entries = self._table.journal.between(since, now.seq) if now.seq > since else []
        commands = (msgspec.json.decode(entry.command) for entry in entries if entry.game == GAME.name)
        typed = (city for command in commands if command["do"] == "correct" for city in command.get("cities", ()))
        return {city: state.attunements.get(city) for city in map(state.board.city_names.get, typed) if city}

    def see(
        self, reading: Mapping[str, str | None], between: Mapping[str, str], guesses: Mapping[str, str]
    ) -> Mapping[str, str]:
        return {sighting.city: sighting.id for sighting in self._desk.see(reading, between, guesses)}

    def see_indicators(self, states: Mapping[Wonders, str]) -> None:
        self._desk.see_indicators(states)

    def forget(self) -> None:
        self._desk.forget()


class LedsForCamera:
    """The camera's `CityLeds`."""

    def __init__(self, table: Table, mask: LedMask) -> None:
        self._table, self._mask = table, mask

    def lit(self) -> set[str]:
        places = self._mask.lit()
        return {city for city in self._table.snapshot.state(GAME).printed.cities if city_place(city) in places}

    def darken(self, cities: Collection[str]) -> None:
        self._mask.darken(map(city_place, cities))


class RoomForLights:
    """The lights' `LitRoom`. It adds the stickers to be placed or peeled to the map's own cue.

    `announced` gives the animation of a ref's announcement, which plays unless the game has a later one.
    """

    def __init__(
        self, table: Table, room: Room, desk: RefDesk, announced: Callable[[], Animation | None] = lambda: None
    ) -> None:
        self._announced = announced
        self._table = table
        self._room = room
        self._desk = desk
        self._known: tuple[Board, LedGeometry] | None = None

    def now(self) -> float:
        return self._room.now()

    def cue(self) -> Cue:
        game, view = self._room.view()
        chores = self._desk.agenda().chores if game is GAME else []
        cue = game.cue(view)
        animation = max(filter(None, (self._announced(), cue.animation)), key=lambda each: each.at, default=None)
        return replace(cue, animation=animation, pulsing=frozenset(city_place(chore.city) for chore in chores))

    def geometry(self) -> LedGeometry:
        board = self._table.snapshot.state(GAME).printed
        if self._known is None or self._known[0] is not board:
            self._known = board, LedGeometry.of(drawing.places(board), reach=board.artwork.sticker_diameter)
        return self._known[1]

    def wonders(self) -> list[str]:
        return sorted(self._table.snapshot.state(GAME).board.wonders)


def pictures_for_gameops(maps: MapCache, camera: LazyCamera) -> PictureSources:
    def camera_picture() -> bytes:
        if frame := camera.loaded and camera.loaded.grabber.newest:
            return frame.jpeg(GAMEOPS_PICTURE_QUALITY, GAMEOPS_PICTURE_WIDTH)
        raise Refusal("no_picture", "The camera has no picture." if camera.source else "This table has no camera.")

    return {
        "layout.json": lambda: msgspec.json.encode(maps.current().staff_layout),
        "map.svg": lambda: maps.current().svg,
        "camera.jpg": camera_picture,
    }
