"""What the whole room may see."""

from __future__ import annotations

from pi_app.games.cue import Cue
from pi_app.games.interface import AnyGame
from pi_app.table.table import Table


class Stage:
    """A `StagePort`. It follows whichever game is out on the table."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def now(self) -> float:
        return self._table.clock.now()

    def view(self, seat: int | None = None) -> tuple[AnyGame, object]:
        """The game that holds a seat or, with no seat, the room, and its player's view."""
        snapshot = self._table.snapshot
        game = self._table.on_stage(snapshot, seat)
        return game, game.player_view(snapshot.state(game), seat, self.now())

    def cue(self) -> Cue:
        game, view = self.view()
        return game.cue(view)
