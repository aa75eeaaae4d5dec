"""The whole state of one voyage."""

from __future__ import annotations

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from pi_app.games.atlantis.conflict import Conflict, ConflictResult, Group
from pi_app.games.atlantis.island import Island, PlacedPage
from pi_app.games.atlantis.sheet import CORNERS, POINTS_PER_QUARTER, QUARTERS, Sheet, Trait
from pi_app.games.cue import Animation
from pi_app.games.interface import Event
from pi_app.games.story.player_ids import PlayerId

# After this many turns with no point spent and no Cornerstone newly transformed, the table asks whether to go on.
BECALMED_AFTER = 12


class Stage(StrEnum):
    PREPARING = "preparing"
    VOTE = "vote"
    BUILD = "build"
    SCENE = "scene"
    STAKES = "stakes"
    CHANGES = "changes"
    TRAITS = "traits"
    TAPS = "taps"
    SOUVENIRS = "souvenirs"
    ARRIVALS = "arrivals"
    EPILOGUES = "epilogues"
    OVER = "over"


CAPTAINS_STAGES = (Stage.BUILD, Stage.SCENE)
UNDECIDED_STAGES = (Stage.STAKES, Stage.CHANGES, Stage.TRAITS, Stage.TAPS)
LAST_STAGES = (Stage.EPILOGUES, Stage.OVER)


class VoteKind(StrEnum):
    """What the players may vote to do when a voyage has stalled."""

    DRIFT = "drift"
    END = "end"


class Vote(Struct, frozen=True):
    way: VoteKind
    agreed: tuple[PlayerId, ...]


class Voyage(Struct, frozen=True):
    """`queue` holds those who have yet to act in `stage`, in order. `verdict` lasts until the next conflict."""

    crew: tuple[int, ...] = ()
    sheets: dict[PlayerId, Sheet] = {}
    blocks_per_side: int = 0
    turn: int = 0
    captain: int = 0
    stage: Stage = Stage.BUILD
    queue: tuple[int, ...] = ()
    island: Island = Island()
    conflict: Conflict = Conflict()
    verdict: ConflictResult | None = None
    verdict_turn: int = 0
    vote: Vote | None = None
    unlocks: int = 0
    arrived: tuple[PlayerId, ...] = ()
    calm_since: int = 0
    flourish: Animation | None = None
    history: tuple[Event, ...] = ()

    @property
    def quarters(self) -> int:
        return min(self.unlocks + 1, QUARTERS)

    @property
    def atlantis_open(self) -> bool:
        return self.unlocks >= QUARTERS

    @property
    def becalmed(self) -> bool:
        return self.turn - self.calm_since > BECALMED_AFTER and self.awaited[0] is Stage.BUILD

    @property
    def progress(self) -> float:
        """Progress toward opening Atlantis, from 0 to 1."""
        nearest = max((self.sheets[seat].transformed for seat in self.crew), default=0)
        return min((self.unlocks + nearest / len(CORNERS)) / QUARTERS, 1)

    @property
    def awaited(self) -> tuple[Stage, tuple[int, ...]]:
        """What must be done next, and by whom. Unready sheets, and then a vote, hold up the turn."""
        if unready := tuple(seat for seat in self.crew if len(self.sheets[seat].globe) < self.quarters):
            return Stage.PREPARING, unready
        if self.vote:
            return Stage.VOTE, tuple(seat for seat in self.crew if seat not in self.vote.agreed)
        return self.stage, self.queue[:1]

    @property
    def groups(self) -> tuple[Group, ...]:
        return self.conflict.groups(self.island.difficulty)

    @property
    def free_pages(self) -> list[PlacedPage]:
        """The pages not yet used in this conflict: the most valuable first and, among equals, the newest."""
        used = {use.page for use in self.conflict.uses}
        free = (page for page in reversed(self.island.pages) if page.label not in used)
        return sorted(free, key=lambda page: -page.value)

    def group_of(self, seat: int) -> Group | None:
        return next((group for group in self.groups if seat in group.scores), None)

    def unspent(self, seat: int) -> int:
        """A player's points, with those of any quarter that they have yet to label."""
        sheet = self.sheets[seat]
        return sheet.points + POINTS_PER_QUARTER * (self.quarters - len(sheet.globe))

    def unused_traits(self, seat: int) -> list[Trait]:
        used = {use.trait for use in self.conflict.uses}
        return [trait for trait in self.sheets[seat].traits if trait.label not in used]

    def may_yield(self, seat: int) -> bool:
        return self.stage in UNDECIDED_STAGES and seat in self.conflict.contenders

    def may_support(self, seat: int, other: int) -> bool:
        return other in self.conflict.contenders and seat not in self.conflict.chain(other)

    def may_oppose(self, seat: int, other: int) -> bool:
        """Unlike support, opposition may be aimed at someone who has yet to declare."""
        return other != seat and (other in self.conflict.contenders or other in self.queue)

    def with_sheet(self, seat: int, sheet: Sheet) -> Voyage:
        return replace(self, sheets=self.sheets | {seat: sheet})

    def with_conflict(self, **changes: object) -> Voyage:
        return replace(self, conflict=replace(self.conflict, **changes))
