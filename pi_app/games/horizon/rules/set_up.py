"""Set-up after the Worlds: roles, Competencies, introductions and Supplies."""

from __future__ import annotations

from collections import Counter

from pi_app.games.horizon import commands, dice
from pi_app.games.horizon.events import CompetencySuggested, CompetencyTaken, Introduced, RolePicked, Stocked
from pi_app.games.horizon.rules.order import Context, advance, left_of, require_turn, wait_for
from pi_app.games.horizon.state import Competency, Expedition, Step
from pi_app.games.interface import Malformed, Refusal

# Without a limit, one player could be left with every Competency for ever.
MOST_COMPETENCIES = 8
DESCRIPTION = "Description"
MOST_WORDS = 50
DICE_A_PLAYER = 12
MOST_OF_A_SIZE = 40


def pick_role(context: Context, move: commands.PickRole) -> None:
    require_turn(context, move.seat, Step.ROLE)
    if move.role not in (free := context.play.free_roles):
        raise Refusal("role_taken", f"The {move.role} is taken. Choose from {', '.join(free)}.")
    context.record(RolePicked(move.seat, move.role, context.label("Character", move.text, move.seat)))
    context.summary = f"{context.name(move.seat)} is the {move.role}"
    advance(context, left_of(context.play, move.seat))


def suggest(context: Context, move: commands.Suggest) -> None:
    require_turn(context, move.seat, Step.SUGGEST)
    label = context.label("Competency", move.text, move.seat)
    context.record(CompetencySuggested(Competency(label, move.seat)))
    context.summary = f"{context.name(move.seat)} suggests {context.say(label)}"
    wait_for(context, Step.OFFER, _offer_order(context.play)[0])


def take(context: Context, move: commands.Take) -> None:
    require_turn(context, move.seat, Step.OFFER)
    context.record(CompetencyTaken(move.seat))
    context.summary = f"{context.name(move.seat)} takes {context.say(context.play.competencies[-1].label)}"
    advance(context, move.seat)


def pass_along(context: Context) -> None:
    if (following := next_offered(context.play)) is None:
        raise Refusal("must_take", "This Competency has been all the way round, so you must take it.")
    wait_for(context, Step.OFFER, following)


def next_offered(expedition: Expedition) -> int | None:
    """Who gets the Competency if it is passed, or None if it has been all the way round."""
    suggester = expedition.competencies[-1].suggester

    def place(seat: int) -> tuple[bool, int]:
        return seat <= suggester, seat

    return next((seat for seat in _offer_order(expedition) if place(seat) > place(expedition.up)), None)


def introduce(context: Context, move: commands.Introduce) -> None:
    require_turn(context, move.seat, Step.INTRODUCE)
    context.record(Introduced(move.seat, context.label(DESCRIPTION, move.text, move.seat)))
    context.summary = f"{context.name(move.seat)} introduces the {context.play.characters[move.seat].role}"
    advance(context, move.seat)


def check_description(label: str, words: str) -> None:
    if label.startswith(DESCRIPTION) and (count := len(words.split())) > MOST_WORDS:
        raise Malformed("bad_text", f"A description is at most {MOST_WORDS} words, and this has {count}.")


def stock(context: Context, move: commands.Stock) -> None:
    require_turn(context, move.seat, Step.SUPPLIES)
    if not set(move.dice) <= set(dice.SIZES):
        raise Refusal("bad_die", f"The Supplies may hold only these dice: {dice.in_words(dice.SIZES)}.")
    if not 0 < max(Counter(move.dice).values(), default=0) <= MOST_OF_A_SIZE:
        raise Refusal("bad_supplies", f"The Supplies need at least one die, and at most {MOST_OF_A_SIZE} of a size.")
    context.record(Stocked(dice.pool(move.dice)))
    context.summary = f"The Supplies are {dice.in_words(context.play.supplies)}"
    advance(context, move.seat)


def _offer_order(expedition: Expedition) -> list[int]:
    """Those with room on their sheets, from the suggester's left round to the suggester."""
    seats = expedition.cast(expedition.competencies[-1].suggester + 1)
    return [seat for seat in seats if len(expedition.competencies_of(seat)) < MOST_COMPETENCIES]
