"""Dice: heaps of them, the hand that a narration earns, and how they fall."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from pi_app.games.interface import Refusal

SIZES = (4, 6, 8, 10, 12, 20)

# Dice of one size are alike, so a heap is only its sizes, smallest first.
Heap = tuple[int, ...]


def heap(sizes: Iterable[int]) -> Heap:
    return tuple(sorted(sizes))


def without(whole: Iterable[int], taken: Iterable[int]) -> Heap:
    return heap((Counter(whole) - Counter(taken)).elements())


def even_mix(count: int) -> Heap:
    return heap(SIZES[at % len(SIZES)] for at in range(count))


def in_words(dice: Iterable[int]) -> str:
    """Such as "2d6 d20"."""
    return " ".join(f"{count if count > 1 else ''}d{sides}" for sides, count in sorted(Counter(dice).items()))


class Reason(StrEnum):
    """Why a die is rolled. All but the first come from the player's own pile."""

    SUPPLY = "supply"
    PILE = "pile"
    TALENT = "talent"
    CITATION = "citation"


class Die(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A die in the hand. A citation's die names the Discovery that it `cites`."""

    sides: int
    reason: Reason
    cites: str | None = None


class Fallen(Struct, frozen=True, omit_defaults=True):
    """A die and its face. An `entered` face was read off a real die; the table rolled the others."""

    die: Die
    face: int
    entered: bool = False


def drawn(hand: Iterable[Die]) -> Heap:
    return heap(die.sides for die in hand if die.reason is Reason.SUPPLY)


def own(hand: Iterable[Die]) -> Heap:
    return heap(die.sides for die in hand if die.reason is not Reason.SUPPLY)


def total(roll: Iterable[Fallen]) -> int:
    return sum(fallen.face for fallen in roll)


def pick_up(lying: Sequence[Fallen], hand: Iterable[Die]) -> tuple[list[Fallen | None], tuple[Fallen, ...]]:
    """For each die in the hand, the one of its size that has lain longest, if any; and those left lying."""
    left = list(lying)
    picked: list[Fallen | None] = []
    for die in hand:
        same = next((fallen for fallen in left if fallen.die.sides == die.sides), None)
        if same is not None:
            left.remove(same)
        picked.append(same)
    return picked, tuple(left)


def roll(hand: Sequence[Die], lying: Sequence[Fallen], rng: Random) -> tuple[Fallen, ...]:
    """The table's roll. A die left `lying` by an undo shows the face that it showed before."""
    picked, _ = pick_up(lying, hand)
    return tuple(
        replace(before, die=die) if before else Fallen(die, rng.randint(1, die.sides))
        for die, before in zip(hand, picked, strict=True)
    )


def binding(lying: Iterable[Fallen]) -> Heap:
    """A face that was mistyped can be entered again. These, which the table rolled, cannot be replaced."""
    return heap(fallen.die.sides for fallen in lying if not fallen.entered)


def may_enter(hand: Iterable[Die], bound: Heap) -> bool:
    return not any(die.sides in bound for die in hand)


def enter(hand: Sequence[Die], lying: Sequence[Fallen], faces: Sequence[int]) -> tuple[Fallen, ...]:
    """A roll of real dice."""
    if len(faces) != len(hand):
        raise Refusal("bad_face", f"Give one face for each die of {in_words(die.sides for die in hand)}.")
    for die, face in zip(hand, faces, strict=True):
        if not 1 <= face <= die.sides:
            raise Refusal("bad_face", f"A d{die.sides} cannot show {face}. Its faces are 1 to {die.sides}.")
    if not may_enter(hand, binding(lying)):
        raise Refusal("already_rolled", "The table rolled these dice before the undo, so they stay as they fell.")
    return tuple(Fallen(die, face, entered=True) for die, face in zip(hand, faces, strict=True))
