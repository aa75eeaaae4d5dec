"""Boards that a ref has offered to the table: what adopting one would do, and adopting it."""

from __future__ import annotations

import secrets
from typing import NamedTuple, cast

from msgspec import Struct

from pi_app.boards.folder import BoardFolder
from pi_app.boards.review import differences, warnings
from pi_app.boards.upload import BOARD_FILES, BoardUpload
from pi_app.games.attunement.board import Board
from pi_app.games.attunement.cards import Verdict
from pi_app.games.attunement.commands import Adopt
from pi_app.games.attunement.game import GAME
from pi_app.games.interface import Actor, Refusal
from pi_app.table.requests import Request
from pi_app.table.table import Receipt, Table


class Review(Struct, frozen=True):
    """What a ref is shown before adopting. `offer` names the upload, and `cleared` the cities that would fall bare."""

    offer: str
    name: str
    differences: list[str]
    warnings: list[str]
    cleared: list[str]


class Offer(NamedTuple):
    id: str
    upload: BoardUpload

    def adoption(self, board: Board) -> Request:
        return Request(GAME.name, Adopt(board, self.upload.same_map), self.id)


def board_in_play(table: Table) -> BoardFolder:
    board = table.snapshot.state(GAME).board
    return BoardFolder(board, table.journal.files(*board.artwork.digests))


class BoardOffers:
    """Only the latest offer is held, and only in memory: the ref still has the files."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._latest: Offer | None = None

    def make(self, upload: BoardUpload, actor: Actor) -> Review:
        """Raises `InvalidFiles` if the upload makes no board."""
        offer = Offer(secrets.token_hex(8), upload)
        review, _ = self._review(offer, actor)
        self._latest = offer
        return review

    def adopt(self, seen: Review, actor: Actor) -> Receipt:
        """Refused if play has since changed what adopting would do. Sent twice, it adopts once."""
        table, offer = self._table, self._latest
        if (first := table.receipt(seen.offer)) is not None:
            return first
        if offer is None or offer.id != seen.offer:
            raise Refusal("offer_gone", "The table has restarted or been sent another board. Send this one again.")
        with table.turn():
            review, folder = self._review(offer, actor)
            if review != seen:
                raise Refusal("offer_changed", "Play has changed what adopting this would do. Look again.")
            for data in folder.files.values():
                table.keep(data)
            receipt = table.commit(offer.adoption(folder.board), actor)
        self._latest = None
        return receipt

    def _review(self, offer: Offer, actor: Actor) -> tuple[Review, BoardFolder]:
        current = board_in_play(self._table)
        folder = offer.upload.read(current)
        board, names = folder.board, ", ".join(sorted(BOARD_FILES))
        unread = [f"{name} was not read. A board's files are named {names}." for name in offer.upload.unread]
        cleared = list(cast(Verdict, self._table.predict(offer.adoption(board), actor)).cleared)
        return Review(
            offer.id, board.name, differences(current.board, board), unread + warnings(board), cleared
        ), folder
