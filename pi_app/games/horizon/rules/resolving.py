"""How a turn runs its course: round the table, to the verdict, and on to the next narrator."""

from __future__ import annotations

from pi_app.games.horizon import dice
from pi_app.games.horizon.claims import Prospects
from pi_app.games.horizon.events import CameHome, DeedDone, NarratorChosen, Recorded, Resolved, Tied
from pi_app.games.horizon.roles import Role, Tag
from pi_app.games.horizon.rules.order import Ruling, call, carry_on, left_of
from pi_app.games.horizon.state import Claim, Deed, Expedition, Step, Turn, Venture


def could_be_last(expedition: Expedition) -> bool:
    """A turn can take a die for each player: a Qualifier draws one, and a pass lets an Exploiter draw it."""
    return 0 < len(expedition.supplies) <= len(expedition.party)


def go_round(telling: Ruling) -> None:
    """Ask the next player who has not yet spoken for a Qualification."""
    turn = telling.play.turn
    heard = {*turn.passed, *(part.seat for part in turn.parts)}
    if unheard := [seat for seat in telling.play.cast(turn.narration.seat) if seat not in heard]:
        call(telling, Step.QUALIFY, unheard[0])
    else:
        offer_draw(telling)


def offer_draw(telling: Ruling) -> None:
    turn = telling.play.turn
    if turn.draws_left and telling.play.supplies:
        call(telling, Step.DRAW, turn.narration.seat)
    else:
        weigh(telling)


def weigh(telling: Ruling) -> None:
    turn = telling.play.turn
    if turn.unjudged:
        call(telling, Step.JUDGE, turn.narration.seat)
        return
    last_die_drawn = not telling.play.supplies
    _share_dice(telling, turn)
    if turn.total > 0:
        _make_true(telling, turn)
    if last_die_drawn:
        call(telling, Step.OVER, turn.narration.seat)
    else:
        _lowest_narrates(telling, {part.seat: part.total for part in turn.parts})


def settle_roll_off(telling: Ruling) -> None:
    roll_off = telling.play.turn.roll_offs[-1]
    if waiting := [seat for seat in roll_off.tied if seat not in roll_off.rolls and seat in telling.play.party]:
        call(telling, Step.ROLL_OFF, waiting[0])
    else:
        _lowest_narrates(telling, {seat: dice.total(roll) for seat, roll in roll_off.rolls.items()})


def hand_over(telling: Ruling, narrator: int) -> None:
    telling.record(NarratorChosen(narrator))
    carry_on(telling, narrator)


def _share_dice(telling: Ruling, turn: Turn) -> None:
    succeeded = turn.total > 0
    keepers = turn.standing if succeeded or turn.venture is not Venture.EXPLOITATION else []
    kept = {part.seat: dice.drawn(part.hand) for part in keepers}
    returned = dice.drawn(die for part in turn.parts if part.seat not in kept for die in part.hand)
    telling.record(Resolved(succeeded, kept, returned, telling.now))


def _make_true(telling: Ruling, turn: Turn) -> None:
    known = {*telling.play.discoveries.get(turn.subject, ()), *(part.tag for part in turn.standing)}
    tags = tuple(tag for tag in Tag if tag in known and tag is not Tag.OTHER)
    seats = tuple(part.seat for part in turn.standing)
    telling.record(Recorded(turn.subject, tags, seats, underlined=turn.venture is Venture.EXPLOITATION))
    for part in turn.standing:
        if part.claim:
            _earn(telling, telling.play.characters[part.seat].role, part.claim)
        if part.for_colony:
            _earn(telling, Role.GOVERNOR, Claim())
    if returning := {seat for part in turn.standing for seat in part.returning}:
        telling.record(CameHome(tuple(sorted(returning))))


def _earn(telling: Ruling, role: Role, claim: Claim) -> None:
    expedition, turn = telling.play, telling.play.turn
    if not Prospects(expedition.discoveries, expedition.deeds).earned(role, turn.subject):
        telling.record(DeedDone(Deed(role, turn.subject, turn.number, claim.about)))


def _lowest_narrates(telling: Ruling, totals: dict[int, int]) -> None:
    expedition = telling.play
    here = {seat: total for seat, total in totals.items() if seat in expedition.party}
    lowest = tuple(seat for seat, total in here.items() if total == min(here.values()))
    if len(lowest) > 1:
        telling.record(Tied(lowest))
        call(telling, Step.ROLL_OFF, lowest[0])
    else:
        hand_over(telling, lowest[0] if lowest else left_of(expedition, expedition.turn.narration.seat))
