"""The camera's page and its routes, all for refs only."""

from __future__ import annotations

import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from flask import Response, abort, request, send_file
from msgspec import Meta, Struct

from pi_app.boards.folder import BoardFolder
from pi_app.games.attunement.board import Concept
from pi_app.games.attunement.indicators import Indicator, Wonders, indicator
from pi_app.games.interface import Refusal, Role
from pi_app.games.names import Names
from pi_app.vision.lazy_camera import LazyCamera
from pi_app.vision.ports import Circle, GamePort
from pi_app.web.access import LARGEST_UPLOAD
from pi_app.web.routing import Tool, body, get, json_reply, page, post

if TYPE_CHECKING:
    from pi_app.vision.camera import CameraView

TOOL = Tool("Camera", "/ref/camera", "Aim it, teach it the stickers, or send it a photo")
PREVIEW_WIDTH = 1280

OneOrTwo = Annotated[Wonders, Meta(min_length=1, max_length=2)]


class CameraDocument(Struct, frozen=True):
    camera: CameraView
    attunements: Mapping[str, str]
    concepts: Mapping[str, Concept]
    indicators: list[Indicator]


class TeachRequest(Struct, forbid_unknown_fields=True):
    stickers: dict[str, str | None]


class ForgetRequest(Struct, forbid_unknown_fields=True):
    concept: str | None = None


class IndicatorLesson(Struct, forbid_unknown_fields=True):
    wonders: OneOrTwo
    state: str
    circle: Circle | None = None


class ForgetIndicator(Struct, forbid_unknown_fields=True):
    wonders: OneOrTwo | None = None


@dataclass
class CameraRoutes:
    camera: LazyCamera
    game: GamePort

    @get(TOOL.href, Role.REF)
    def camera_page(self) -> str:
        return page("Camera", "ref/camera/page.js", "ref/camera/camera.css", hasSource=bool(self.camera.source))

    @get("/api/camera", Role.REF)
    def view(self) -> Response:
        view, board = self.camera.load().view(), self.game.board_in_play()
        # A string stays on the list after its Wonders are unlinked, since it may still be tied.
        marked = (mark.wonders for mark in view.marks if set(mark.wonders) <= board.wonders.keys())
        listed = dict.fromkeys([*((wonder,) for wonder in sorted(board.wonders)), *sorted(board.links), *marked])
        indicators = [indicator(board, wonders) for wonders in listed]
        return json_reply(CameraDocument(view, self.game.attunements(), self.game.board().concepts, indicators))

    @get("/api/camera/labelled.zip", Role.REF)
    def labelled_frames(self) -> Response:
        board = self.game.board()
        # The reply closes the file, which may be too large to hold in a Pi's memory.
        file = tempfile.TemporaryFile(dir=self.camera.data)  # noqa: SIM115
        self.camera.load().labelled.write_zip(BoardFolder(board, dict(self.game.files(board))), file)
        file.seek(0)
        return send_file(file, "application/zip", as_attachment=True, download_name="labelled-frames.zip")

    @get("/api/camera/frame.jpg", Role.REF)
    def frame(self) -> Response:
        return self._newest_frame(quality=92)

    @get("/api/camera/preview.jpg", Role.REF)
    def preview(self) -> Response:
        return self._newest_frame(quality=70, width=PREVIEW_WIDTH)

    @get("/api/camera/evidence/<sighting>.jpg", Role.REF)
    def evidence(self, sighting: str) -> Response:
        picture = self.camera.evidence(sighting) or abort(404, "There is no picture of that sighting.")
        return Response(picture, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=86400"})

    @post("/api/camera/photo", Role.REF, limit=LARGEST_UPLOAD)
    def photo(self) -> Response:
        self.camera.load().upload(request.get_data())
        return self.view()

    @post("/api/camera/teach", Role.REF)
    def teach(self) -> Response:
        board = self.game.board()
        stickers = {
            board.city_names.find(city): board.concept_names.find(concept) if concept else None
            for city, concept in body(TeachRequest).stickers.items()
        }
        if not any(stickers.values()):
            raise Refusal("no_stickers", "Name at least one city and the sticker on it.")
        self.camera.load().teach(stickers)
        return self.view()

    @post("/api/camera/forget", Role.REF)
    def forget(self) -> Response:
        concept = body(ForgetRequest).concept
        self.camera.load().forget_examples(None if concept is None else self.game.board().concept_names.find(concept))
        return self.view()

    @post("/api/camera/indicators/teach", Role.REF)
    def teach_indicator(self) -> Response:
        lesson = body(IndicatorLesson)
        taught = indicator(self.game.board_in_play(), self._find(lesson.wonders))
        self.camera.load().teach_indicator(taught, Names("state", taught.states).find(lesson.state), lesson.circle)
        return self.view()

    @post("/api/camera/indicators/forget", Role.REF)
    def forget_indicator(self) -> Response:
        wonders = body(ForgetIndicator).wonders
        self.camera.load().forget_indicator(wonders and self._find(wonders))
        return self.view()

    @post("/api/camera/restart", Role.REF)
    def restart(self) -> Response:
        self.camera.load().grabber.restart()
        return self.view()

    def _find(self, typed: Wonders) -> Wonders:
        return tuple(sorted(set(map(self.game.board_in_play().wonder_names.find, typed))))

    def _newest_frame(self, quality: int, width: int | None = None) -> Response:
        camera = self.camera.loaded
        newest = (camera and camera.grabber.newest) or abort(404, "The camera has no picture yet.")
        return Response(newest.jpeg(quality, width), mimetype="image/jpeg")
