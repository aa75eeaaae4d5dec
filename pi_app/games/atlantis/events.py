"""The events of a voyage. Each applies its own change to the state, and runs no rules."""

from __future__ import annotations

from msgspec.structs import replace

from pi_app.games.atlantis.conflict import Conflict, ConflictResult, Stance, TraitUse
from pi_app.games.atlantis.island import Island, Page, PlacedPage
from pi_app.games.atlantis.sheet import Cornerstone, Quarter, Sheet, Tick, Trait
from pi_app.games.atlantis.voyage import Stage, Vote, Voyage
from pi_app.games.cue import Animation, AnimationKind
from pi_app.games.story.player_ids import PlayerId
from pi_app.games.story.state import PlayEvent


class UnchronicledEvent(PlayEvent[Voyage], frozen=True):
    """An event that the chronicle leaves out."""


class ChronicledEvent(PlayEvent[Voyage], frozen=True):
    """An event that is kept in the voyage's history, for its chronicle."""

    def apply(self, play: Voyage) -> Voyage:
        return replace(self.change(play), history=(*play.history, self))

    def change(self, voyage: Voyage) -> Voyage:
        return voyage


class VoyageStarted(UnchronicledEvent, frozen=True, tag="sail_set"):
    blocks_per_side: int

    def apply(self, play: Voyage) -> Voyage:
        return replace(play, blocks_per_side=self.blocks_per_side)


class PlayerJoined(ChronicledEvent, frozen=True, tag="boarded"):
    seat: PlayerId

    def change(self, voyage: Voyage) -> Voyage:
        sheet = voyage.sheets.get(self.seat, Sheet(voyage.blocks_per_side))
        return replace(voyage.with_sheet(self.seat, sheet), crew=tuple(sorted({*voyage.crew, self.seat})))


class PlayerLeft(ChronicledEvent, frozen=True, tag="went_ashore"):
    seat: PlayerId

    def change(self, voyage: Voyage) -> Voyage:
        return replace(voyage, crew=tuple(seat for seat in voyage.crew if seat != self.seat))


class Arranged(UnchronicledEvent, frozen=True, tag="arranged"):
    seat: PlayerId
    order: tuple[str, ...]

    def apply(self, play: Voyage) -> Voyage:
        corners = {corner: Cornerstone(name) for corner, name in enumerate(self.order, 1)}
        return play.with_sheet(self.seat, replace(play.sheets[self.seat], corners=corners))


class QuarterLabelled(ChronicledEvent, frozen=True, tag="quarter_labelled"):
    seat: PlayerId
    quarter: int
    label: str

    def change(self, voyage: Voyage) -> Voyage:
        sheet = voyage.sheets[self.seat]
        return voyage.with_sheet(self.seat, replace(sheet, globe=sheet.globe | {self.quarter: Quarter(self.label)}))


class TurnBegan(UnchronicledEvent, frozen=True, tag="turn_began"):
    captain: int

    def apply(self, play: Voyage) -> Voyage:
        return replace(play, turn=play.turn + 1, captain=self.captain, conflict=Conflict())


class Queued(UnchronicledEvent, frozen=True, tag="queued"):
    stage: Stage
    queue: tuple[int, ...]

    def apply(self, play: Voyage) -> Voyage:
        return replace(play, stage=self.stage, queue=self.queue)


class PagePlayed(ChronicledEvent, frozen=True, tag="page_played"):
    seat: PlayerId
    page: PlacedPage
    from_log: bool
    difficulty: int

    def change(self, voyage: Voyage) -> Voyage:
        sheet = voyage.sheets[self.seat]
        if self.from_log:
            voyage = voyage.with_sheet(self.seat, replace(sheet, log=sheet.log[:-1]))
        return replace(voyage, island=Island(self.difficulty, (*voyage.island.pages, self.page)))


class ConflictCalled(ChronicledEvent, frozen=True, tag="conflict_called"):
    seat: PlayerId

    def change(self, voyage: Voyage) -> Voyage:
        return replace(voyage, verdict=None)


class StanceTaken(ChronicledEvent, frozen=True, tag="stance_taken"):
    seat: PlayerId
    stance: Stance
    changed: bool

    def change(self, voyage: Voyage) -> Voyage:
        return voyage.with_conflict(stances=voyage.conflict.stances | {self.seat: self.stance})


class SatOut(UnchronicledEvent, frozen=True, tag="sat_out"):
    seat: PlayerId

    def apply(self, play: Voyage) -> Voyage:
        return play.with_conflict(sitting_out=(*play.conflict.sitting_out, self.seat))


class Spent(UnchronicledEvent, frozen=True, tag="spent"):
    seat: PlayerId
    ticks: tuple[Tick, ...]

    def apply(self, play: Voyage) -> Voyage:
        return replace(play.with_sheet(self.seat, play.sheets[self.seat].ticked(self.ticks)), calm_since=play.turn)


class TraitWritten(ChronicledEvent, frozen=True, tag="trait_written"):
    """`was` is the label of the trait that it rewrites, if any."""

    seat: PlayerId
    trait: Trait
    was: str | None

    def change(self, voyage: Voyage) -> Voyage:
        return voyage.with_sheet(self.seat, voyage.sheets[self.seat].with_trait(self.trait))


class TraitApplied(ChronicledEvent, frozen=True, tag="trait_applied"):
    use: TraitUse

    def change(self, voyage: Voyage) -> Voyage:
        return voyage.with_conflict(uses=(*voyage.conflict.uses, self.use))


class Tapped(ChronicledEvent, frozen=True, tag="tapped"):
    seat: PlayerId
    label: str
    score: int

    def change(self, voyage: Voyage) -> Voyage:
        return voyage.with_conflict(taps=voyage.conflict.taps | {self.seat: self.score})


class Yielded(ChronicledEvent, frozen=True, tag="yielded"):
    seats: tuple[PlayerId, ...]

    def change(self, voyage: Voyage) -> Voyage:
        conflict = voyage.conflict
        return voyage.with_conflict(
            yielded=conflict.yielded + self.seats,
            uses=tuple(use for use in conflict.uses if use.seat not in self.seats),
            taps={seat: score for seat, score in conflict.taps.items() if seat not in self.seats},
        )


class ConflictResolved(ChronicledEvent, frozen=True, tag="resolved"):
    verdict: ConflictResult
    at: float

    def change(self, voyage: Voyage) -> Voyage:
        kind = AnimationKind.SUCCESS if any(group.wins for group in self.verdict.groups) else AnimationKind.FAILURE
        return replace(voyage, verdict=self.verdict, verdict_turn=voyage.turn, flourish=Animation(kind, self.at))


class SouvenirTaken(ChronicledEvent, frozen=True, tag="souvenir_taken"):
    """It goes on `player`'s Log or, with a `corner`, over the Cornerstone labelled `covers`."""

    seat: PlayerId
    page: Page
    player: PlayerId
    corner: int | None = None
    covers: str | None = None

    def change(self, voyage: Voyage) -> Voyage:
        sheet = before = voyage.sheets[self.player]
        if self.corner is None:
            sheet = replace(sheet, log=(*sheet.log, self.page))
        else:
            cornerstone = Cornerstone(self.page.label, self.page.value, transformed=True)
            sheet = replace(sheet, corners=sheet.corners | {self.corner: cornerstone})
        pages = tuple(page for page in voyage.island.pages if page.label != self.page.label)
        return replace(
            voyage.with_sheet(self.player, sheet).with_conflict(souvenirs=voyage.conflict.souvenirs + 1),
            island=replace(voyage.island, pages=pages),
            calm_since=voyage.turn if sheet.transformed > before.transformed else voyage.calm_since,
        )


class Unlocked(ChronicledEvent, frozen=True, tag="unlocked"):
    """The `count`th unlock, brought about by the Cornerstones of `seat`."""

    count: int
    seat: PlayerId
    at: float

    def change(self, voyage: Voyage) -> Voyage:
        sheets = {
            seat: replace(sheet, corners={at: replace(each, transformed=False) for at, each in sheet.corners.items()})
            for seat, sheet in voyage.sheets.items()
        }
        return replace(voyage, sheets=sheets, unlocks=self.count, flourish=Animation(AnimationKind.PAYOUT, self.at))


class IslandLeft(ChronicledEvent, frozen=True, tag="island_left"):
    next_difficulty: int
    drifted: bool

    def change(self, voyage: Voyage) -> Voyage:
        return replace(voyage, island=Island(self.next_difficulty))


class Voted(UnchronicledEvent, frozen=True, tag="voted"):
    """The state of the vote. `vote` is None once it has passed or been refused."""

    vote: Vote | None

    def apply(self, play: Voyage) -> Voyage:
        return replace(play, vote=self.vote, calm_since=play.turn)


class ArrivalsNamed(UnchronicledEvent, frozen=True, tag="arrivals_named"):
    seats: tuple[PlayerId, ...]

    def apply(self, play: Voyage) -> Voyage:
        return replace(play, arrived=tuple(sorted({*play.arrived, *self.seats})))


class VoyageEnded(ChronicledEvent, frozen=True, tag="voyage_ended"):
    arrived: tuple[PlayerId, ...]
    at: float

    def change(self, voyage: Voyage) -> Voyage:
        return replace(voyage, flourish=Animation(AnimationKind.FINALE, self.at)) if self.arrived else voyage


class EpilogueTold(ChronicledEvent, frozen=True, tag="epilogue_told"):
    seat: PlayerId
    label: str


EVENTS = (*UnchronicledEvent.__subclasses__(), *ChronicledEvent.__subclasses__())
