"""A conflict: who stands where, what they have scored, and who is winning."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from msgspec import Struct

from pi_app.games.story.context import clockwise, listed
from pi_app.games.story.player_ids import PlayerId

CHANGE_COST = 2


class Stance(Struct, frozen=True, omit_defaults=True):
    """A player's side in a conflict. One who supports nobody heads a group.

    `stakes` is a label, and `arrive` names those who would reach Atlantis.
    """

    stakes: str | None = None
    supports: PlayerId | None = None
    opposes: PlayerId | None = None
    leave: bool = False
    arrive: tuple[PlayerId, ...] = ()


class TraitUse(Struct, frozen=True):
    """A trait applied to a page, off a Cornerstone: their labels, and what each was worth."""

    seat: PlayerId
    trait: str
    page: str
    cornerstone: str
    trait_value: int
    page_value: int
    cornerstone_value: int

    @property
    def score(self) -> int:
        return self.trait_value + self.page_value + self.cornerstone_value


class Group(Struct, frozen=True):
    """Players who win or lose together.

    `scores` has each member's score, head first. `rivals` has the total of each opposing group, by its head.
    """

    head: PlayerId
    stance: Stance
    scores: dict[PlayerId, int]
    total: int
    rivals: dict[PlayerId, int]
    target: int
    wins: bool


class ConflictResult(Struct, frozen=True):
    """How a conflict ended. `taker` is the player who may take souvenirs."""

    difficulty: int
    groups: tuple[Group, ...]
    moderator: PlayerId | None
    taker: PlayerId | None

    @property
    def leavers(self) -> tuple[Group, ...]:
        return tuple(group for group in self.groups if group.wins and group.stance.leave)


class Conflict(Struct, frozen=True):
    """The conflict under way.

    A player who yields keeps their stance, since others may have joined or opposed a group through them.
    """

    stances: dict[PlayerId, Stance] = {}
    sitting_out: tuple[PlayerId, ...] = ()
    yielded: tuple[PlayerId, ...] = ()
    uses: tuple[TraitUse, ...] = ()
    taps: dict[PlayerId, int] = {}
    souvenirs: int = 0

    @property
    def contenders(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.stances if seat not in self.yielded)

    @property
    def souvenir_cost(self) -> int:
        return self.souvenirs + 1 if self.souvenirs else 0

    def chain(self, seat: int) -> Iterator[int]:
        """A player, whom they support, and so on up to the head of their group."""
        yield seat
        while seat in self.stances and (supported := self.stances[seat].supports):
            yield (seat := supported)

    def head(self, seat: int) -> int:
        return list(self.chain(seat))[-1]

    def score(self, seat: int) -> int:
        return sum(use.score for use in self.uses if use.seat == seat) + self.taps.get(seat, 0)

    def groups(self, difficulty: int) -> tuple[Group, ...]:
        scores = {seat: {seat: self.score(seat)} for seat in self.contenders if self.head(seat) == seat}
        for seat in self.contenders:
            scores[self.head(seat)][seat] = self.score(seat)
        totals = {head: sum(members.values()) for head, members in scores.items()}
        opposed_pairs = [{head, self.head(foe)} for head in scores if (foe := self.stances[head].opposes)]
        groups = []
        for head, total in totals.items():
            rivals = {other: totals[other] for other in totals if other != head and {head, other} in opposed_pairs}
            target = max([difficulty, *(rival + 1 for rival in rivals.values())])
            groups.append(Group(head, self.stances[head], scores[head], total, rivals, target, total >= target))
        return tuple(groups)

    def verdict(self, difficulty: int, captain: int) -> ConflictResult:
        groups = self.groups(difficulty)
        winners = [seat for group in groups if group.wins and group.stance.stakes for seat in group.scores]
        moderator, taker = (
            max(clockwise(seats, captain), key=self.score, default=None) for seats in (self.contenders, winners)
        )
        return ConflictResult(difficulty, groups, moderator, taker)


def reason(group: Group, difficulty: int) -> str:
    """Why a group wins or loses."""
    rival = max(group.rivals.values(), default=None)
    if group.total < difficulty:
        return f"{group.total} falls short of difficulty {difficulty}"
    reached = f"{group.total} reaches difficulty {difficulty}"
    if rival is None:
        return f"{reached}, unopposed"
    if group.wins:
        return f"{reached} and beats the opposing {rival}"
    return f"{reached} but {'only ties' if group.total == rival else 'loses to'} the opposing {rival}"


def describe_stance(stance: Stance, name: Callable[[int], str], say: Callable[[str], str]) -> str:
    """A phrase that says what a player wants from a conflict."""
    if stance.supports:
        return f"with {name(stance.supports)}"
    parts = [say(stance.stakes)] if stance.stakes else []
    if stance.opposes:
        parts.append(f"against {name(stance.opposes)}")
    if stance.leave:
        parts.append(f"Atlantis for {listed(map(name, stance.arrive))}" if stance.arrive else "leaving the island")
    return ", ".join(parts)
