"""Dice: pools of them, the hand that a player rolls, and the rolls, by the table or with real dice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from pi_app.games.interface import Refusal

SIZES = (4, 6, 8, 10, 12, 20)

# Dice of one size are alike, so a pool is only its sizes, smallest first.
Pool = tuple[int, ...]


def pool(sizes: Iterable[int]) -> Pool:
    return tuple(sorted(sizes))


def without(whole: Iterable[int], taken: Iterable[int]) -> Pool:
    return pool((Counter(whole) - Counter(taken)).elements())


def even_mix(count: int) -> Pool:
    return pool(SIZES[at % len(SIZES)] for at in range(count))


def in_words(dice: Iterable[int]) -> str:
    """Such as "2d6 d20"."""
    return " ".join(f"{count if count > 1 else ''}d{sides}" for sides, count in sorted(Counter(dice).items()))


class DieReason(StrEnum):
    """Why a die is rolled. All but the first come from the player's own pile."""

    SUPPLY = "supply"
    PILE = "pile"
    TALENT = "talent"
    CITATION = "citation"


class Die(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A die in the hand. A citation's die names the Discovery that it `cites`."""

    sides: int
    reason: DieReason
    cites: str | None = None


class RolledDie(Struct, frozen=True, omit_defaults=True):
    """A die and its face. An `entered` face was read off a real die; the table rolled the others."""

    die: Die
    face: int
    entered: bool = False


def drawn(hand: Iterable[Die]) -> Pool:
    return pool(die.sides for die in hand if die.reason is DieReason.SUPPLY)


def own(hand: Iterable[Die]) -> Pool:
    return pool(die.sides for die in hand if die.reason is not DieReason.SUPPLY)


def total(roll: Iterable[RolledDie]) -> int:
    return sum(rolled.face for rolled in roll)


def match_undone(
    lying: Sequence[RolledDie], hand: Iterable[Die]
) -> tuple[list[RolledDie | None], tuple[RolledDie, ...]]:
    """For each die in the hand, the first undone roll of its size, if any; and the undone rolls left over."""
    left = list(lying)
    picked: list[RolledDie | None] = []
    for die in hand:
        same = next((rolled for rolled in left if rolled.die.sides == die.sides), None)
        if same is not None:
            left.remove(same)
        picked.append(same)
    return picked, tuple(left)


def roll(hand: Sequence[Die], lying: Sequence[RolledDie], rng: Random) -> tuple[RolledDie, ...]:
    """Roll for a player. A die that matches an undone roll in `lying` shows the same face again."""
    picked, _ = match_undone(lying, hand)
    return tuple(
        replace(before, die=die) if before else RolledDie(die, rng.randint(1, die.sides))
        for die, before in zip(hand, picked, strict=True)
    )


def fixed_sizes(lying: Iterable[RolledDie]) -> Pool:
    """The sizes of the undone dice that the table rolled. Unlike a mistyped face, these cannot be entered anew."""
    return pool(rolled.die.sides for rolled in lying if not rolled.entered)


def may_enter(hand: Iterable[Die], bound: Pool) -> bool:
    return not any(die.sides in bound for die in hand)


def enter(hand: Sequence[Die], lying: Sequence[RolledDie], faces: Sequence[int]) -> tuple[RolledDie, ...]:
    """A roll of real dice."""
    if len(faces) != len(hand):
        raise Refusal("bad_face", f"Give one face for each die of {in_words(die.sides for die in hand)}.")
    for die, face in zip(hand, faces, strict=True):
        if not 1 <= face <= die.sides:
            raise Refusal("bad_face", f"A d{die.sides} cannot show {face}. Its faces are 1 to {die.sides}.")
    if not may_enter(hand, fixed_sizes(lying)):
        raise Refusal("already_rolled", "The table rolled these dice before the undo, so they stay as they fell.")
    return tuple(RolledDie(die, face, entered=True) for die, face in zip(hand, faces, strict=True))
