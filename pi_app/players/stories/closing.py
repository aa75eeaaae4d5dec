"""Putting away a finished game that its players have walked away from."""

from __future__ import annotations

import threading
from contextlib import suppress

from pi_app.base.errors import NotStored
from pi_app.games.interface import Actor, Role
from pi_app.table.requests import Request
from pi_app.table.table import Table

# Long enough to read the scores out, and for everyone to scan the keepsake's code.
SHOWN_SECONDS = 600
CHECK_SECONDS = 1.0
TIMER = Actor(Role.REF, via="timer")


def close_finished_games(table: Table, stopping: threading.Event) -> None:
    while not stopping.wait(CHECK_SECONDS):
        # The table reports a disk that is failing, and the next check tries again.
        with suppress(NotStored):
            close_if_unattended(table)


def close_if_unattended(table: Table) -> None:
    """The wait starts again with each entry of the game, such as a name or words that someone adds."""
    for game in table.games.values():
        if game.closing(table.snapshot.state(game)):
            with table.turn() as snapshot:
                latest = table.journal.entry(snapshot.timelines[game.name].position.seq)
                command = game.closing(snapshot.state(game))
                if command and table.clock.now() - latest.time >= SHOWN_SECONDS:
                    table.commit(Request(game.name, command), TIMER)
