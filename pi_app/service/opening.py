"""Opening a journal as a table, on the right board."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

import msgspec

from pi_app.base.errors import NotStored, Problem
from pi_app.boards.folder import SHIPPED, BoardFolder, read_board
from pi_app.boards.review import warnings
from pi_app.games.attunement.events import BoardAdopted, HouseRulesSet, MapEvent
from pi_app.games.attunement.game import GAME
from pi_app.games.catalogue import all_games
from pi_app.setup import checklist
from pi_app.setup.next_event import opening_of_next_event
from pi_app.table.clock import Clock
from pi_app.table.journal import DamagedJournal, Journal
from pi_app.table.table import Table

log = logging.getLogger(__name__)


def open_table(journal: Journal, board: Path | None, clock: Clock | None = None, rng: Random | None = None) -> Table:
    """A new game begins on `board`, or the shipped one. A stored game keeps its own."""
    journal.verify()
    if journal.opening(GAME.name) is None:
        if journal.last():
            raise DamagedJournal("The board that the journal begins with is missing.")
        begin(journal, read_board(board or SHIPPED))
        return Table(journal, all_games(), clock, rng)
    table = Table(journal, all_games(), clock, rng)
    if board:
        _warn_if_different(table, board)
    return table


def begin(journal: Journal, folder: BoardFolder) -> None:
    for warning in (*folder.warnings, *warnings(folder.board)):
        log.warning("%s", warning)
    _open_game(journal, folder.files.values(), [BoardAdopted(folder.board), HouseRulesSet(folder.rules)])


def begin_next_event(table: Table, journal: Journal, folder: Path) -> None:
    """An empty game with this one's set-up, in the new `journal` of a new data `folder`."""
    files = table.journal.files(*table.snapshot.state(GAME).printed.artwork.digests)
    _open_game(journal, files.values(), opening_of_next_event(table))
    checklist.start_afresh(folder)


def _open_game(journal: Journal, files: Iterable[bytes], opening: Sequence[MapEvent]) -> None:
    try:
        for data in files:
            journal.keep(data)
        journal.open_game(GAME.name, msgspec.json.encode(opening).decode())
    except NotStored as error:
        raise Problem(str(error)) from error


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
