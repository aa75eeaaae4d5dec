"""What everyone sees of a voyage. Sheets lie open on the table, so every seat has the same view."""

from __future__ import annotations

from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from pi_app.games.atlantis.conflict import Group, describe_stance, reason
from pi_app.games.atlantis.rules.flow import TASKS
from pi_app.games.atlantis.sheet import QUARTER_MEANINGS, Sheet
from pi_app.games.atlantis.voyage import LAST_STAGES, UNDECIDED_STAGES, Stage, Voyage
from pi_app.games.story.views import TaleView, counted


class GroupStanding(Struct, frozen=True):
    group: Group
    reason: str


class VoyageView(Struct, frozen=True):
    """The voyage without its history, plus values derived from it, so that no web page needs the rules.

    `standings` are those of the conflict under way or, if there is none, of the last one.
    """

    voyage: Voyage
    stage: Stage
    doing: str
    undecided: bool
    ended: bool
    standings: tuple[GroupStanding, ...]
    removable: tuple[str, ...]
    points: dict[int, int]
    atlantis_open: bool
    becalmed: bool
    progress: float
    quarter_meanings: dict[int, str]


def voyage_view(voyage: Voyage) -> VoyageView:
    stage, _ = voyage.awaited
    verdict = voyage.verdict
    groups, difficulty = (verdict.groups, verdict.difficulty) if verdict else (voyage.groups, voyage.island.difficulty)
    return VoyageView(
        voyage=replace(voyage, history=()),
        stage=stage,
        doing=TASKS[stage],
        undecided=voyage.stage in UNDECIDED_STAGES,
        ended=voyage.stage in LAST_STAGES,
        standings=tuple(GroupStanding(group, reason(group, difficulty)) for group in groups),
        removable=tuple(page.label for page in voyage.island.removable),
        points={seat: voyage.unspent(seat) for seat in voyage.crew},
        atlantis_open=voyage.atlantis_open,
        becalmed=voyage.becalmed,
        progress=voyage.progress,
        quarter_meanings=QUARTER_MEANINGS,
    )


@dataclass(frozen=True)
class MenuContext:
    """The player that a menu is built for, and their view. `quarter` is the one they chose to pay from, if any."""

    tale: TaleView[VoyageView]
    seat: int
    quarter: int | None = None

    @property
    def voyage(self) -> Voyage:
        return self.tale.play.voyage

    @property
    def sheet(self) -> Sheet:
        return self.voyage.sheets[self.seat]

    def points_line(self, group: Group) -> str:
        """The points left to spend, with the player's own score if their group has other members."""
        if len(group.scores) == 1:
            return f"{self.sheet.points} points to spend"
        return f"You {group.scores[self.seat]}, {self.sheet.points} to spend"

    def with_value(self, label: str, value: int) -> str:
        return f"{self.tale.brief(label)} +{value}" if value else self.tale.brief(label)

    def in_full(self, label: str, value: int) -> str:
        """As `with_value`, for a phone."""
        return f"{self.tale.quoted(label)} +{value}" if value else self.tale.quoted(label)

    def stance_in_full(self, seat: int) -> str:
        stance = self.voyage.conflict.stances[seat]
        if stance.supports:
            return f"supporting {self.tale.name(stance.supports)}"
        return describe_stance(stance, self.tale.name, self.tale.quoted)

    def standing(self, group: Group) -> str:
        """A sentence on the player's score, what it must reach, and their points."""
        who = "You have" if len(group.scores) == 1 else "Your side has"
        state = "enough to win so far" if group.wins else f"and it takes {group.target} to win"
        return f"{who} scored {group.total}, {state}. You have {counted(self.sheet.points, 'point')} to spend."
