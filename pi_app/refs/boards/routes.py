"""The ref's Board page, to download, replace or reword the board, and the page for tracing a painted map."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Annotated

import msgspec
from flask import Response, request
from msgspec import Meta, Struct
from msgspec.structs import replace

from pi_app.api.map import MapCache
from pi_app.api.routes import receipt_reply
from pi_app.boards.artwork import LARGEST_PICTURE
from pi_app.boards.folder import FAULT_NAMES, BoardFolder
from pi_app.boards.headings import SheetChoice
from pi_app.boards.review import warnings
from pi_app.boards.revision import RevisedBoard
from pi_app.boards.tracing import Draft, DraftStore, FirstDraft, Pixels, Tracing, TracingError, board_of, tracing_errors
from pi_app.boards.upload import LARGEST_UPLOAD, MOST_FILES, BoardUpload, zipped
from pi_app.boards.writing import board_files
from pi_app.games.attunement.board import Board, Texts
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.laws import Fault
from pi_app.games.attunement.reprints import outdated_by_board, reprint_reminder
from pi_app.games.interface import Malformed, Refusal, Role
from pi_app.refs.boards.offers import BoardOffers, Keep, Review, adoption, board_in_play
from pi_app.table.requests import Request
from pi_app.table.table import Table
from pi_app.web.access import caller
from pi_app.web.routing import Tool, body, download, get, json_reply, page, post

TOOL = Tool("Board", "/ref/board", "Upload your roster, trace your own map, or change the texts", "rules")
LARGEST_DRAFT = LARGEST_REVIEW = 1024 * 1024

Text = Annotated[str, Meta(max_length=2000)]


class BoardSummary(Struct, frozen=True):
    """`map` is the version of its drawing. The four numbers are counts, and `notes` has each claimable city's."""

    name: str
    warnings: list[str]
    texts: Texts
    map: str
    cities: int
    routes: int
    wonders: int
    roster: int
    notes: dict[str, str]


class Rewording(Struct, frozen=True, forbid_unknown_fields=True):
    """Only the texts that change, so that two refs can edit different ones at once."""

    concepts: dict[str, Text] = {}
    faults: dict[str, Text] = {}
    notes: dict[str, Text] = {}


class UploadOptions(Struct, frozen=True, forbid_unknown_fields=True):
    """The form's `options` field: where the ref says that each sheet and column is, and what should stay."""

    sheets: dict[str, SheetChoice] = {}
    keep: Keep = Keep()


class DraftChange(Struct, frozen=True):
    revision: int
    draft: Draft


class TappedCity(Struct, frozen=True):
    draft: Draft
    x: Pixels
    y: Pixels


class TracingDocument(Struct, frozen=True):
    tracing: Tracing | None
    errors: list[TracingError] = msgspec.field(name="snags")


@dataclass
class BoardRoutes:
    table: Table
    offers: BoardOffers
    maps: MapCache

    @get(TOOL.href, Role.REF)
    def board_page(self) -> str:
        return page("Board", "ref/boards/board.js", "ref/boards/boards.css")

    @get("/ref/board/summary", Role.REF)
    def summary(self) -> Response:
        board = self.table.snapshot.state(GAME).board
        texts = Texts(
            {concept: board.texts.concepts.get(concept, "") for concept in board.concepts},
            {str(fault): board.texts.faults.get(fault, "") for fault in Fault},
        )
        cities, routes, wonders, roster = map(len, (board.cities, board.routes, board.wonders, board.roster))
        notes = {name: city.note for name, city in sorted(board.cities.items()) if city.claimable or city.note}
        return json_reply(
            BoardSummary(
                board.name, warnings(board), texts, self.maps.version(), cities, routes, wonders, roster, notes
            )
        )

    @get("/ref/board/board.zip", Role.REF)
    def as_zip(self) -> Response:
        return _zip_reply(board_in_play(self.table))

    @post("/ref/board/offer", Role.REF, limit=LARGEST_UPLOAD)
    def offer(self) -> Response:
        upload, keep = _upload()
        return json_reply(self.offers.make(upload, caller(), keep))

    @post("/ref/board/columns", Role.REF, limit=LARGEST_UPLOAD)
    def columns(self) -> Response:
        return json_reply(_upload()[0].matches())

    @post("/ref/board/adopt", Role.REF, limit=LARGEST_REVIEW)
    def adopt(self) -> Response:
        return receipt_reply(self.offers.adopt(body(Review), caller()))

    @post("/ref/board/texts", Role.REF)
    def reword(self) -> Response:
        given = body(Rewording)
        with self.table.turn() as snapshot:
            state = snapshot.state(GAME)
            board = state.board
            texts = Texts(
                board.texts.concepts | {board.concept_names.find(name): text for name, text in given.concepts.items()},
                board.texts.faults | {FAULT_NAMES.find(name): text for name, text in given.faults.items()},
            )
            # A sheet's cell is one line, so a note is too.
            notes = {board.city_names.find(name): " ".join(note.split()) for name, note in given.notes.items()}

            def reworded(old: Board) -> Board:
                noted = {name: replace(old.cities[name], note=note) for name, note in notes.items()}
                return replace(old, cities=old.cities | noted, roster=board.roster, texts=texts)

            printed, in_play = reworded(state.printed), reworded(board)
            revised = RevisedBoard(in_play if notes and printed.flaw() else printed, in_play)
            command = adoption(state, revised, state.house_rules)
            receipt = self.table.commit(Request(GAME.name, command), caller())
        return json_reply(receipt.answer() | {"reprint": reprint_reminder(outdated_by_board(board, in_play))})


def _upload() -> tuple[BoardUpload, Keep]:
    request.max_form_parts = MOST_FILES + 1
    try:
        options = msgspec.json.decode(request.form.get("options", "{}"), type=UploadOptions)
    except msgspec.DecodeError as error:
        raise Malformed("bad_command", f"The options cannot be read: {error}.") from error
    files = ((file.filename or "", file.read()) for file in request.files.getlist("files"))
    return BoardUpload.unpack(files, options.sheets), options.keep


@dataclass
class TracingRoutes:
    """`tracer` makes a first draft from a photo's bytes and the board whose cities it should look for.

    `by_example` adds to a draft the cities that look like the one at a point of that photo.
    """

    table: Table
    drafts: DraftStore
    offers: BoardOffers
    tracer: Callable[[bytes, Board], FirstDraft]
    by_example: Callable[[bytes, Draft, float, float, Board], Draft]
    _tracing: threading.Lock = field(default_factory=threading.Lock, init=False)

    @get("/ref/board/tracing", Role.REF)
    def tracing_page(self) -> str:
        board = self._listed()
        colours = {name: magisterium.colour for name, magisterium in board.magisteria.items()}
        wonders = {name: wonder.city for name, wonder in board.wonders.items()}
        script, style = "ref/boards/tracing/page.js", "ref/boards/boards.css"
        return page("Trace a map", script, style, cities=board.cities, colours=colours, wonders=wonders)

    @get("/ref/board/tracing/draft", Role.REF)
    def draft(self) -> Response:
        return self._reply(self.drafts.tracing())

    @post("/ref/board/tracing/draft", Role.REF, limit=LARGEST_DRAFT)
    def save(self) -> Response:
        change = body(DraftChange)
        return self._reply(self.drafts.save(change.revision, change.draft))

    @get("/ref/board/tracing/photo", Role.REF)
    def photo(self) -> Response:
        return Response(self.drafts.with_photo()[1], mimetype="image/jpeg")

    @post("/ref/board/tracing/photo", Role.REF, limit=LARGEST_PICTURE)
    def begin(self) -> Response:
        with self._one_at_a_time():
            return self._reply(self.drafts.begin(*self.tracer(request.get_data(), self._listed())))

    @post("/ref/board/tracing/alike", Role.REF, limit=LARGEST_DRAFT)
    def alike(self) -> Response:
        """It stores nothing: the page takes the answer as one more change, which can be undone."""
        tapped = body(TappedCity)
        with self._one_at_a_time():
            photo = self.drafts.with_photo()[1]
            return json_reply(self.by_example(photo, tapped.draft, tapped.x, tapped.y, self._listed()))

    @get("/ref/board/tracing/board.zip", Role.REF)
    def as_zip(self) -> Response:
        return _zip_reply(self._finished())

    @post("/ref/board/tracing/offer", Role.REF)
    def offer(self) -> Response:
        return json_reply(self.offers.make(BoardUpload(board_files(self._finished())), caller()))

    @contextmanager
    def _one_at_a_time(self) -> Iterator[None]:
        if not self._tracing.acquire(blocking=False):
            raise Refusal("busy", "The table is still looking at another photo. Try again in a minute.")
        try:
            yield
        finally:
            self._tracing.release()

    def _listed(self) -> Board:
        """A tracing takes its list of cities, and all that is not on the map, from the board in play."""
        return self.table.snapshot.state(GAME).board

    def _finished(self) -> BoardFolder:
        (tracing, photo), listed = self.drafts.with_photo(), self._listed()
        if blocking := [error.text for error in tracing_errors(tracing.draft, listed, tracing.photo) if error.blocks]:
            raise Refusal("unfinished", f"The tracing is not finished: {'; '.join(blocking).lower().rstrip('.')}.")
        board, rules = board_of(tracing.draft, listed, tracing.photo), self.table.snapshot.state(GAME).house_rules
        return BoardFolder(board, {str(tracing.photo.picture): photo}, rules)

    def _reply(self, tracing: Tracing | None) -> Response:
        errors = tracing_errors(tracing.draft, self._listed(), tracing.photo) if tracing else []
        return json_reply(TracingDocument(tracing, errors))


def _zip_reply(folder: BoardFolder) -> Response:
    return download("board.zip", zipped(board_files(folder)), "application/zip")
