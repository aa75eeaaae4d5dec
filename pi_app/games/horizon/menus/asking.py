"""Whom a question is put to."""

from __future__ import annotations

from dataclasses import dataclass

from pi_app.games.horizon.state import Character, Turn
from pi_app.games.horizon.view import ExpeditionView, Own, View


@dataclass(frozen=True)
class Asking:
    """A player, and the game as they see it. Menus ask only for what their step is sure to have."""

    view: View
    seat: int

    @property
    def play(self) -> ExpeditionView:
        return self.view.play

    @property
    def own(self) -> Own:
        assert self.play.own
        return self.play.own

    @property
    def character(self) -> Character:
        member = self.play.member(self.seat)
        assert member
        return member.character

    @property
    def turn(self) -> Turn:
        assert self.play.turn
        return self.play.turn
