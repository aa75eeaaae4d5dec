"""Fitting out the expedition: roles, Competencies, introductions and Supplies."""

from __future__ import annotations

from collections import Counter

from pi_app.games.horizon import commands, dice
from pi_app.games.horizon.events import CompetencySuggested, CompetencyTaken, Introduced, RolePicked, Stocked
from pi_app.games.horizon.rules.order import Ruling, call, carry_on, expect, left_of
from pi_app.games.horizon.state import Competency, Expedition, Step
from pi_app.games.interface import Malformed, Refusal

# Without a most, one player could be left with every Competency for ever.
MOST_COMPETENCIES = 8
DESCRIPTION = "Description"
MOST_WORDS = 50
DICE_A_PLAYER = 12
MOST_OF_A_SIZE = 40


def pick_role(telling: Ruling, move: commands.PickRole) -> None:
    expect(telling, move.seat, Step.ROLE)
    if move.role not in (free := telling.play.free_roles):
        raise Refusal("role_taken", f"The {move.role} is taken. Choose from {', '.join(free)}.")
    telling.record(RolePicked(move.seat, move.role, telling.label("Character", move.text, move.seat)))
    telling.summary = f"{telling.name(move.seat)} is the {move.role}"
    carry_on(telling, left_of(telling.play, move.seat))


def suggest(telling: Ruling, move: commands.Suggest) -> None:
    expect(telling, move.seat, Step.SUGGEST)
    label = telling.label("Competency", move.text, move.seat)
    telling.record(CompetencySuggested(Competency(label, move.seat)))
    telling.summary = f"{telling.name(move.seat)} suggests {telling.say(label)}"
    call(telling, Step.OFFER, _round_of_offers(telling.play)[0])


def take(telling: Ruling, move: commands.Take) -> None:
    expect(telling, move.seat, Step.OFFER)
    telling.record(CompetencyTaken(move.seat))
    telling.summary = f"{telling.name(move.seat)} takes {telling.say(telling.play.competencies[-1].label)}"
    carry_on(telling, move.seat)


def pass_along(telling: Ruling) -> None:
    if (following := next_offered(telling.play)) is None:
        raise Refusal("must_take", "This Competency has been all the way round, so you must take it.")
    call(telling, Step.OFFER, following)


def next_offered(expedition: Expedition) -> int | None:
    """Who gets the Competency if it is passed, or None if it has been all the way round."""
    suggester = expedition.competencies[-1].suggester

    def place(seat: int) -> tuple[bool, int]:
        return seat <= suggester, seat

    return next((seat for seat in _round_of_offers(expedition) if place(seat) > place(expedition.up)), None)


def introduce(telling: Ruling, move: commands.Introduce) -> None:
    expect(telling, move.seat, Step.INTRODUCE)
    telling.record(Introduced(move.seat, telling.label(DESCRIPTION, move.text, move.seat)))
    telling.summary = f"{telling.name(move.seat)} introduces the {telling.play.characters[move.seat].role}"
    carry_on(telling, move.seat)


def check_description(label: str, words: str) -> None:
    if label.startswith(DESCRIPTION) and (count := len(words.split())) > MOST_WORDS:
        raise Malformed("bad_text", f"A description is at most {MOST_WORDS} words, and this has {count}.")


def stock(telling: Ruling, move: commands.Stock) -> None:
    expect(telling, move.seat, Step.SUPPLIES)
    if not set(move.dice) <= set(dice.SIZES):
        raise Refusal("bad_die", f"The Supplies may hold only these dice: {dice.in_words(dice.SIZES)}.")
    if not 0 < max(Counter(move.dice).values(), default=0) <= MOST_OF_A_SIZE:
        raise Refusal("bad_supplies", f"The Supplies need at least one die, and at most {MOST_OF_A_SIZE} of a size.")
    telling.record(Stocked(dice.heap(move.dice)))
    telling.summary = f"The Supplies are {dice.in_words(telling.play.supplies)}"
    carry_on(telling, move.seat)


def _round_of_offers(expedition: Expedition) -> list[int]:
    """Those with room on their sheets, from the suggester's left round to the suggester."""
    seats = expedition.cast(expedition.competencies[-1].suggester + 1)
    return [seat for seat in seats if len(expedition.competencies_of(seat)) < MOST_COMPETENCIES]
