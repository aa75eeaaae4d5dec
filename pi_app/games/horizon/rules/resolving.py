"""The flow of a turn: asking for Qualifications, resolving it, and choosing the next narrator."""

from __future__ import annotations

from pi_app.games.horizon import dice
from pi_app.games.horizon.events import CameHome, DeedDone, DiscoveryRecorded, NarratorChosen, Tied, TurnResolved
from pi_app.games.horizon.roles import CharacterRole, Tag
from pi_app.games.horizon.rules.order import Context, advance, left_of, wait_for
from pi_app.games.horizon.scoring import ClaimChecker
from pi_app.games.horizon.state import Claim, Deed, Expedition, Step, Turn, TurnKind


def could_be_last(expedition: Expedition) -> bool:
    """Whether a turn could empty the Supplies. It can draw one die for each player, by Qualifying or passing."""
    return 0 < len(expedition.supplies) <= len(expedition.party)


def next_qualifier(context: Context) -> None:
    """Ask the next player who has not yet spoken for a Qualification."""
    turn = context.play.turn
    heard = {*turn.passed, *(part.seat for part in turn.parts)}
    if unheard := [seat for seat in context.play.cast(turn.narration.seat) if seat not in heard]:
        wait_for(context, Step.QUALIFY, unheard[0])
    else:
        offer_draw(context)


def offer_draw(context: Context) -> None:
    turn = context.play.turn
    if turn.draws_left and context.play.supplies:
        wait_for(context, Step.DRAW, turn.narration.seat)
    else:
        resolve_turn(context)


def resolve_turn(context: Context) -> None:
    turn = context.play.turn
    if turn.unjudged:
        wait_for(context, Step.JUDGE, turn.narration.seat)
        return
    last_die_drawn = not context.play.supplies
    _share_dice(context, turn)
    if turn.total > 0:
        _record_success(context, turn)
    if last_die_drawn:
        wait_for(context, Step.OVER, turn.narration.seat)
    else:
        _lowest_narrates(context, {part.seat: part.total for part in turn.parts})


def settle_roll_off(context: Context) -> None:
    roll_off = context.play.turn.roll_offs[-1]
    if waiting := [seat for seat in roll_off.tied if seat not in roll_off.rolls and seat in context.play.party]:
        wait_for(context, Step.ROLL_OFF, waiting[0])
    else:
        _lowest_narrates(context, {seat: dice.total(roll) for seat, roll in roll_off.rolls.items()})


def set_narrator(context: Context, narrator: int) -> None:
    context.record(NarratorChosen(narrator))
    advance(context, narrator)


def _share_dice(context: Context, turn: Turn) -> None:
    succeeded = turn.total > 0
    keepers = turn.standing if succeeded or turn.venture is not TurnKind.EXPLOITATION else []
    kept = {part.seat: dice.drawn(part.hand) for part in keepers}
    returned = dice.drawn(die for part in turn.parts if part.seat not in kept for die in part.hand)
    context.record(TurnResolved(succeeded, kept, returned, context.now))


def _record_success(context: Context, turn: Turn) -> None:
    known = {*context.play.discoveries.get(turn.subject, ()), *(part.tag for part in turn.standing)}
    tags = tuple(tag for tag in Tag if tag in known and tag is not Tag.OTHER)
    seats = tuple(part.seat for part in turn.standing)
    context.record(DiscoveryRecorded(turn.subject, tags, seats, underlined=turn.venture is TurnKind.EXPLOITATION))
    for part in turn.standing:
        if part.claim:
            _award_claim(context, context.play.characters[part.seat].role, part.claim)
        if part.for_colony:
            _award_claim(context, CharacterRole.GOVERNOR, Claim())
    if returning := {seat for part in turn.standing for seat in part.returning}:
        context.record(CameHome(tuple(sorted(returning))))


def _award_claim(context: Context, role: CharacterRole, claim: Claim) -> None:
    expedition, turn = context.play, context.play.turn
    if not ClaimChecker(expedition.discoveries, expedition.deeds).earned(role, turn.subject):
        context.record(DeedDone(Deed(role, turn.subject, turn.number, claim.about)))


def _lowest_narrates(context: Context, totals: dict[int, int]) -> None:
    expedition = context.play
    here = {seat: total for seat, total in totals.items() if seat in expedition.party}
    lowest = tuple(seat for seat, total in here.items() if total == min(here.values()))
    if len(lowest) > 1:
        context.record(Tied(lowest))
        wait_for(context, Step.ROLL_OFF, lowest[0])
    else:
        set_narrator(context, lowest[0] if lowest else left_of(expedition, expedition.turn.narration.seat))
