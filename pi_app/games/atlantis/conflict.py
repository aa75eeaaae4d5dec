"""A conflict: who stands where, what they have scored, and who is winning."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec import Struct

from pi_app.games.story.telling import clockwise

CHANGE_COST = 2


class Stance(Struct, frozen=True, omit_defaults=True):
    """Whoever supports nobody heads a group. `stakes` is a label; `arrive` names those who reach Atlantis."""

    stakes: str | None = None
    supports: int | None = None
    opposes: int | None = None
    leave: bool = False
    arrive: tuple[int, ...] = ()


class Use(Struct, frozen=True):
    """A trait applied to a page, off a Cornerstone: their labels, and what each was worth."""

    seat: int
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
    """`scores` has each member's own, head first. `rivals` has the total of each group in opposition, by its head."""

    head: int
    stance: Stance
    scores: dict[int, int]
    total: int
    rivals: dict[int, int]
    target: int
    wins: bool


class Verdict(Struct, frozen=True):
    """`taker` may take souvenirs."""

    difficulty: int
    groups: tuple[Group, ...]
    moderator: int | None
    taker: int | None

    @property
    def leavers(self) -> tuple[Group, ...]:
        return tuple(group for group in self.groups if group.wins and group.stance.leave)


class Conflict(Struct, frozen=True):
    """A player who yields keeps their stance, since others may have joined or opposed a group through them."""

    stances: dict[int, Stance] = {}
    sitting_out: tuple[int, ...] = ()
    yielded: tuple[int, ...] = ()
    uses: tuple[Use, ...] = ()
    taps: dict[int, int] = {}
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
        quarrels = [{head, self.head(foe)} for head in scores if (foe := self.stances[head].opposes)]
        groups = []
        for head, total in totals.items():
            rivals = {other: totals[other] for other in totals if other != head and {head, other} in quarrels}
            target = max([difficulty, *(rival + 1 for rival in rivals.values())])
            groups.append(Group(head, self.stances[head], scores[head], total, rivals, target, total >= target))
        return tuple(groups)

    def verdict(self, difficulty: int, captain: int) -> Verdict:
        groups = self.groups(difficulty)
        winners = [seat for group in groups if group.wins and group.stance.stakes for seat in group.scores]
        moderator, taker = (
            max(clockwise(seats, captain), key=self.score, default=None) for seats in (self.contenders, winners)
        )
        return Verdict(difficulty, groups, moderator, taker)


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
