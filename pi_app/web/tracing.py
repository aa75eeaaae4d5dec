"""The ref's page for tracing a painted map from a photo of it."""

from __future__ import annotations

import threading

from flask import Blueprint, Response, request
from msgspec import Struct, to_builtins

from pi_app.boards.artwork import LARGEST_PICTURE
from pi_app.boards.folder import BoardFolder
from pi_app.boards.parcel import Parcel
from pi_app.boards.tracing.draft import Draft, board_of
from pi_app.boards.tracing.easel import Easel, Tracing
from pi_app.boards.tracing.snags import snags
from pi_app.boards.writing import board_files
from pi_app.games.attunement.board import Board
from pi_app.games.attunement.game import GAME
from pi_app.games.interface import Refusal, Role
from pi_app.web.access import allow, caller
from pi_app.web.board_offers import Offers
from pi_app.web.boards import zip_reply
from pi_app.web.replies import body, json_reply, page
from pi_app.web.site import site

LARGEST_DRAFT = 1024 * 1024


class Change(Struct, frozen=True):
    revision: int
    draft: Draft


class TracingRoutes:
    def __init__(self, easel: Easel, offers: Offers) -> None:
        self._easel, self._offers = easel, offers
        self._finding = threading.Lock()

    def blueprint(self) -> Blueprint:
        blueprint = Blueprint("tracing", __name__, url_prefix="/ref/board/tracing")
        blueprint.get("")(self.tracing_page)
        blueprint.get("/draft")(self.draft)
        blueprint.post("/draft")(self.save)
        blueprint.get("/photo")(self.photo)
        blueprint.post("/photo")(self.begin)
        blueprint.get("/board.zip")(self.download)
        blueprint.post("/offer")(self.offer)
        return blueprint

    @allow(Role.REF)
    def tracing_page(self) -> str:
        board = _listed()
        colours = {name: magisterium.colour for name, magisterium in board.magisteria.items()}
        wonders = {name: wonder.city for name, wonder in board.wonders.items()}
        script, style = "ref/boards/tracing/page.js", "ref/boards/boards.css"
        return page("Trace a map", script, style, cities=to_builtins(board.cities), colours=colours, wonders=wonders)

    @allow(Role.REF)
    def draft(self) -> Response:
        return _reply(self._easel.tracing())

    @allow(Role.REF)
    def save(self) -> Response:
        request.max_content_length = LARGEST_DRAFT
        change = body(Change)
        return _reply(self._easel.save(change.revision, change.draft))

    @allow(Role.REF)
    def photo(self) -> Response:
        return Response(self._easel.started()[1], mimetype="image/jpeg")

    @allow(Role.REF)
    def begin(self) -> Response:
        # OpenCV takes seconds to load on a Pi, and most weekends trace nothing.
        from pi_app.vision import pictures
        from pi_app.vision.tracing.first_draft import LONGEST_SIDE, first_draft

        request.max_content_length = LARGEST_PICTURE
        if not self._finding.acquire(blocking=False):
            raise Refusal("busy", "The table is still looking at another photo. Try again in a minute.")
        try:
            picture = pictures.decode(request.get_data(), LONGEST_SIDE)
            height, width = picture.shape[:2]
            return _reply(self._easel.begin(pictures.jpeg(picture), width, height, first_draft(picture, _listed())))
        finally:
            self._finding.release()

    @allow(Role.REF)
    def download(self) -> Response:
        return zip_reply(self._finished())

    @allow(Role.REF)
    def offer(self) -> Response:
        return json_reply(self._offers.make(Parcel(board_files(self._finished())), caller()))

    def _finished(self) -> BoardFolder:
        (tracing, photo), listed = self._easel.started(), _listed()
        if blocking := [snag.text for snag in snags(tracing.draft, listed, tracing.photo) if snag.blocks]:
            raise Refusal("unfinished", f"The tracing is not finished: {'; '.join(blocking).lower().rstrip('.')}.")
        return BoardFolder(board_of(tracing.draft, listed, tracing.photo), {str(tracing.photo.picture): photo})


def _listed() -> Board:
    """A tracing takes its list of cities, and all that is not on the map, from the board in play."""
    return site().table.snapshot.state(GAME).board


def _reply(tracing: Tracing | None) -> Response:
    return json_reply({"tracing": tracing, "snags": snags(tracing.draft, _listed(), tracing.photo) if tracing else []})
