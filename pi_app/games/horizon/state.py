"""The state of an expedition. Players are identified by seat, and the things that they invent by label."""

from __future__ import annotations

from enum import StrEnum

from msgspec import Struct

from pi_app.games.horizon import dice
from pi_app.games.horizon.dice import Pool, RolledDie
from pi_app.games.horizon.roles import CharacterRole, Tag
from pi_app.games.story.context import clockwise
from pi_app.games.story.player_ids import PlayerId


class Step(StrEnum):
    """What the table is waiting for."""

    WORLDS = "worlds"
    ROLE = "role"
    SUGGEST = "suggest"
    OFFER = "offer"
    INTRODUCE = "introduce"
    SUPPLIES = "supplies"
    NARRATE = "narrate"
    ROLL = "roll"
    QUALIFY = "qualify"
    DRAW = "draw"
    JUDGE = "judge"
    ROLL_OFF = "roll_off"
    OVER = "over"


class World(StrEnum):
    OLD = "old"
    NEW = "new"

    @property
    def label(self) -> str:
        return f"{self.value.title()} World"


class StatementStatus(StrEnum):
    OPEN = "open"
    RATIFIED = "ratified"
    DENIED = "denied"


class Statement(Struct, frozen=True):
    label: str
    world: World
    author: PlayerId
    standing: StatementStatus = StatementStatus.OPEN


class Competency(Struct, frozen=True):
    """`holder` is None while it is being passed round."""

    label: str
    suggester: PlayerId
    holder: PlayerId | None = None


class Character(Struct, frozen=True):
    """`description` is None until they are introduced. `sheet` says of each Discovery whether it is underlined."""

    role: CharacterRole
    name: str
    description: str | None = None
    pile: Pool = ()
    sheet: dict[str, bool] = {}
    rolls_real_dice: bool = False


class TurnKind(StrEnum):
    DISCOVERY = "discovery"
    EXPLOITATION = "exploitation"
    WAY_HOME = "way_home"


class Claim(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A bid for one's role's points. The Anthropologist's names the second people that it is `about`."""

    about: str | None = None


class Narration(Struct, frozen=True, omit_defaults=True):
    """One player's part in a turn. Only a Qualification is `accepted` or not."""

    seat: PlayerId
    label: str
    tag: Tag | None = None
    claim: Claim | None = None
    for_colony: bool = False
    returning: tuple[PlayerId, ...] = ()
    roll: tuple[RolledDie, ...] = ()
    accepted: bool | None = None

    @property
    def total(self) -> int:
        return dice.total(self.roll)

    @property
    def hand(self) -> tuple[dice.Die, ...]:
        return tuple(rolled.die for rolled in self.roll)

    @property
    def cites(self) -> tuple[str, ...]:
        return tuple(die.cites for die in self.hand if die.cites is not None)


class RollOff(Struct, frozen=True):
    tied: tuple[PlayerId, ...]
    rolls: dict[PlayerId, tuple[RolledDie, ...]] = {}


class Turn(Struct, frozen=True):
    """The narrator's part comes first. `subject` is the Discovery that is being made or Exploited."""

    number: int
    venture: TurnKind
    subject: str
    parts: tuple[Narration, ...]
    passed: tuple[PlayerId, ...] = ()
    succeeded: bool | None = None
    resolved_at: float = 0
    roll_offs: tuple[RollOff, ...] = ()

    @property
    def narration(self) -> Narration:
        return self.parts[0]

    @property
    def qualifications(self) -> tuple[Narration, ...]:
        return self.parts[1:]

    @property
    def unjudged(self) -> list[Narration]:
        return [part for part in self.qualifications if part.accepted is None]

    @property
    def standing(self) -> list[Narration]:
        """The parts that come true if the turn succeeds."""
        return [self.narration, *(part for part in self.qualifications if part.accepted)]

    @property
    def total(self) -> int:
        """The running total: the narrator's roll, with the Qualifications judged so far."""
        rejected = [part for part in self.qualifications if part.accepted is False]
        return sum(part.total for part in self.standing) - sum(part.total for part in rejected)

    @property
    def draws_left(self) -> int:
        """An Exploiter draws one die to begin with, and may draw one more for each pass."""
        if self.venture is not TurnKind.EXPLOITATION:
            return 0
        return 1 + len(self.passed) - len(dice.drawn(self.narration.hand))

    def part_of(self, seat: int) -> Narration:
        return next(part for part in self.parts if part.seat == seat)


class Discovery(Struct, frozen=True):
    """An accepted Discovery. `details` are the accepted Qualifications and Exploitations of it."""

    label: str
    finder: PlayerId
    way_home: bool
    cites: tuple[str, ...]
    tags: tuple[Tag, ...] = ()
    details: tuple[str, ...] = ()
    exploited: bool = False


class Deed(Struct, frozen=True, omit_defaults=True):
    """A successful claim. One made for the colony scores for the Governor, whoever made it."""

    role: CharacterRole
    discovery: str
    turn: int
    about: str | None = None


class Expedition(Struct, frozen=True):
    """`party` are those now playing, and `last_home` the turn of each one's latest return.

    `lying` holds each player's rolls that were undone. It reveals what they will roll next, so no view has it.
    """

    party: tuple[int, ...] = ()
    step: Step = Step.WORLDS
    up: int = 0
    next_narrator: int | None = None
    statements: tuple[Statement, ...] = ()
    competencies: tuple[Competency, ...] = ()
    characters: dict[PlayerId, Character] = {}
    stocked: Pool = ()
    supplies: Pool = ()
    turns: tuple[Turn, ...] = ()
    chart: dict[str, Discovery] = {}
    deeds: tuple[Deed, ...] = ()
    last_home: dict[PlayerId, int] = {}
    lying: dict[int, tuple[RolledDie, ...]] = {}

    @property
    def turn(self) -> Turn:
        return self.turns[-1]

    @property
    def discoveries(self) -> dict[str, tuple[Tag, ...]]:
        """Each accepted Discovery's tags."""
        return {label: found.tags for label, found in self.chart.items()}

    def competencies_of(self, seat: int) -> list[Competency]:
        return [each for each in self.competencies if each.holder == seat]

    def cast(self, first: int) -> tuple[int, ...]:
        """Those of the party who have a character, clockwise from `first`."""
        return clockwise((seat for seat in self.party if seat in self.characters), first)

    @property
    def free_roles(self) -> tuple[CharacterRole, ...]:
        taken = {character.role for character in self.characters.values()}
        return tuple(role for role in CharacterRole if role not in taken)
