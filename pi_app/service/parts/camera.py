"""The camera, joined to the desk and the ref's pages."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from pi_app.games.attunement.board import Board
from pi_app.games.attunement.game import GAME
from pi_app.ref_desk import RefDesk
from pi_app.table.table import Table
from pi_app.vision.settings import CameraSettings
from pi_app.vision.switch import CameraSwitch
from pi_app.web import camera
from pi_app.web.site import Tool

if TYPE_CHECKING:
    from pi_app.service.service import Service

FOLDER = "camera"


class CameraDesk:
    """A `GamePort`."""

    def __init__(self, table: Table, desk: RefDesk) -> None:
        self._table, self._desk = table, desk
        self._asked_at = table.snapshot.seq

    def board(self) -> Board:
        return self._table.snapshot.state(GAME).printed

    def files(self, board: Board) -> Mapping[str, bytes]:
        return self._table.journal.files(*board.artwork.digests)

    def confirmed(self) -> Mapping[str, str]:
        now = self._table.snapshot
        state, since, self._asked_at = now.state(GAME), self._asked_at, now.seq
        # In auto mode the camera would be learning from its own word.
        moves = () if state.house_rules.mode == "auto" else state.recent_moves
        return {move.cities[0]: move.concepts[0] for move in moves if move.seq > since and move.kind == "attune"}

    def see(self, reading: Mapping[str, str | None]) -> Mapping[str, str]:
        return {sighting.city: sighting.id for sighting in self._desk.see(reading)}

    def forget(self) -> None:
        self._desk.forget()


def attach(service: Service) -> None:
    settings, site = service.settings, service.site
    game = CameraDesk(site.table, site.desk)
    section = settings.section("camera", CameraSettings)
    switch = CameraSwitch(settings.camera, section, game, settings.data / FOLDER, lambda: service.lamps)
    service.cleanup.callback(switch.close)
    service.run_in_background("camera", switch.run)
    service.look = switch.look
    service.app.extensions[camera.EXTENSION] = switch
    service.app.register_blueprint(camera.blueprint)
    site.health.append(switch.health)
    site.tools.append(Tool("Camera", "/ref/camera", "Aim it, teach it the stickers, or send it a photo"))
