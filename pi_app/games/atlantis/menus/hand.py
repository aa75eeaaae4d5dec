"""Whom a question is put to."""

from __future__ import annotations

from dataclasses import dataclass

from pi_app.games.atlantis.conflict import Group
from pi_app.games.atlantis.sheet import Sheet
from pi_app.games.atlantis.view import VoyageView
from pi_app.games.atlantis.voyage import Voyage
from pi_app.games.story.views import TaleView


@dataclass(frozen=True)
class Hand:
    """A player at a menu. `quarter` is the one that they have chosen to pay from, if any."""

    tale: TaleView[VoyageView]
    seat: int
    quarter: int | None = None

    @property
    def voyage(self) -> Voyage:
        return self.tale.play.voyage

    @property
    def sheet(self) -> Sheet:
        return self.voyage.sheets[self.seat]

    def purse(self, group: Group) -> str:
        """The player's own score is given only where it differs from their group's."""
        if len(group.scores) == 1:
            return f"{self.sheet.points} points to spend"
        return f"You {group.scores[self.seat]}, {self.sheet.points} to spend"

    def valued(self, label: str, value: int) -> str:
        return f"{self.tale.brief(label)} +{value}" if value else self.tale.brief(label)
