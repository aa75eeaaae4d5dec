"""What everyone sees of a voyage. Sheets lie open on the table, so every seat has the same view."""

from __future__ import annotations

from msgspec import Struct
from msgspec.structs import replace

from pi_app.games.atlantis.conflict import Group, reason
from pi_app.games.atlantis.rules.flow import DOING
from pi_app.games.atlantis.sheet import QUARTER_MEANINGS
from pi_app.games.atlantis.voyage import LAST_STAGES, UNDECIDED_STAGES, Stage, Voyage


class Standing(Struct, frozen=True):
    group: Group
    reason: str


class VoyageView(Struct, frozen=True):
    """The voyage without its history, and what follows from it by the rules, so that no page need know them.

    `standings` are those of the conflict under way or, if there is none, of the last one.
    """

    voyage: Voyage
    stage: Stage
    doing: str
    undecided: bool
    ended: bool
    standings: tuple[Standing, ...]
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
        doing=DOING[stage],
        undecided=voyage.stage in UNDECIDED_STAGES,
        ended=voyage.stage in LAST_STAGES,
        standings=tuple(Standing(group, reason(group, difficulty)) for group in groups),
        removable=tuple(page.label for page in voyage.island.removable),
        points={seat: voyage.unspent(seat) for seat in voyage.crew},
        atlantis_open=voyage.atlantis_open,
        becalmed=voyage.becalmed,
        progress=voyage.progress,
        quarter_meanings=QUARTER_MEANINGS,
    )
