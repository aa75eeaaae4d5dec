"""Opening a journal as a table, on the right board."""

from __future__ import annotations

import logging
from pathlib import Path
from random import Random

import msgspec
from msgspec.structs import replace

from pi_app.base.errors import NotStored, Problem
from pi_app.boards.folder import SHIPPED, BoardFolder, read_board
from pi_app.boards.review import warnings
from pi_app.games.attunement.events import BoardAdopted, HouseRulesSet
from pi_app.games.attunement.game import GAME
from pi_app.games.catalogue import all_games
from pi_app.table.clock import Clock
from pi_app.table.journal import Journal
from pi_app.table.table import Table

log = logging.getLogger(__name__)


def open_table(journal: Journal, board: Path | None, clock: Clock | None = None, rng: Random | None = None) -> Table:
    """A new game begins on `board`, or the shipped one. A stored game keeps its own."""
    if journal.opening(GAME.name) is None:
        begin(journal, read_board(board or SHIPPED))
        return Table(journal, all_games(), clock, rng)
    table = Table(journal, all_games(), clock, rng)
    if board:
        _warn_if_different(table, board)
    return table


def begin(journal: Journal, folder: BoardFolder) -> None:
    for warning in warnings(folder.board):
        log.warning("%s", warning)
    try:
        for data in folder.files.values():
            journal.keep(data)
        opening = [BoardAdopted(folder.board), HouseRulesSet(folder.rules)]
        journal.open_game(GAME.name, msgspec.json.encode(opening).decode())
    except NotStored as error:
        raise Problem(str(error)) from error


def begin_next_event(table: Table, journal: Journal) -> None:
    """An empty game on the map that is on the table, with the roster and texts as refs have revised them."""
    state = table.snapshot.state(GAME)
    revised = replace(state.printed, roster=state.board.roster, texts=state.board.texts)
    board = state.printed if revised.flaw() else revised
    begin(journal, BoardFolder(board, table.journal.files(*board.artwork.digests)))


def _warn_if_different(table: Table, path: Path) -> None:
    stored = table.snapshot.state(GAME).printed
    try:
        if read_board(path).board == stored:
            return
        difference = "differs from it"
    except Problem as problem:
        difference = f"cannot be read ({problem})"
    log.warning(
        'The stored game keeps its own board, "%s". The board in %s %s; a ref can adopt another from their page.',
        stored.name,
        path,
        difference,
    )
