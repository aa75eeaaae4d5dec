"""The ref's Board page: download the board, send another or part of one, and edit its texts."""

from __future__ import annotations

import io
from typing import Annotated

from flask import Blueprint, Response, request, send_file
from msgspec import Meta, Struct
from msgspec.structs import replace

from pi_app.boards.folder import BoardFolder
from pi_app.boards.parcel import LARGEST_PARCEL, MOST_FILES, Parcel, zipped
from pi_app.boards.soundness import warnings
from pi_app.boards.writing import board_files
from pi_app.games.attunement.board import Texts
from pi_app.games.attunement.commands import Adopt
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.laws import Fault
from pi_app.games.interface import Role
from pi_app.games.names import Names
from pi_app.table.requests import Request
from pi_app.web.access import allow, caller
from pi_app.web.board_offers import Offers, Review, board_in_play
from pi_app.web.replies import body, json_reply, outcome_reply, page
from pi_app.web.site import site

Text = Annotated[str, Meta(max_length=2000)]


class Rewording(Struct, frozen=True, forbid_unknown_fields=True):
    """Only the texts that change, so that two refs can edit different ones at once."""

    concepts: dict[str, Text] = {}
    faults: dict[str, Text] = {}


def board_routes(offers: Offers) -> Blueprint:
    blueprint = Blueprint("board", __name__, url_prefix="/ref/board")
    blueprint.get("")(board_page)
    blueprint.get("/summary")(summary)
    blueprint.get("/board.zip")(download)
    blueprint.post("/texts")(reword)

    @blueprint.post("/offer")
    @allow(Role.REF)
    def offer() -> Response:
        request.max_content_length, request.max_form_parts = LARGEST_PARCEL, MOST_FILES
        uploads = ((file.filename or "", file.read()) for file in request.files.getlist("files"))
        return json_reply(offers.make(Parcel.unpack(uploads), caller()))

    @blueprint.post("/adopt")
    @allow(Role.REF)
    def adopt() -> Response:
        return outcome_reply(offers.adopt(body(Review), caller()))

    return blueprint


def zip_reply(folder: BoardFolder) -> Response:
    return send_file(io.BytesIO(zipped(board_files(folder))), as_attachment=True, download_name="board.zip")


@allow(Role.REF)
def board_page() -> str:
    return page("Board", "ref/boards/board.js", "ref/boards/boards.css")


@allow(Role.REF)
def summary() -> Response:
    board = site().table.snapshot.state(GAME).board
    texts = Texts(
        {concept: board.texts.concepts.get(concept, "") for concept in board.concepts},
        {str(fault): board.texts.faults.get(fault, "") for fault in Fault},
    )
    return json_reply(
        {"name": board.name, "warnings": warnings(board), "texts": texts, "map": site().charts.current().chart.version}
        | {kind: len(getattr(board, kind)) for kind in ("cities", "routes", "wonders", "roster")}
    )


@allow(Role.REF)
def download() -> Response:
    return zip_reply(board_in_play(site().table))


@allow(Role.REF)
def reword() -> Response:
    given, table, faults = body(Rewording), site().table, Names("fault", map(str, Fault))
    with table.turn() as snapshot:
        board = snapshot.state(GAME).board
        texts = Texts(
            board.texts.concepts | {board.concept_names.find(name): text for name, text in given.concepts.items()},
            board.texts.faults | {faults.find(name): text for name, text in given.faults.items()},
        )
        return outcome_reply(
            table.submit(Request(GAME.name, Adopt(replace(board, texts=texts), same_map=True)), caller())
        )
