"""Carrying on when players come, go, or do not answer."""

from __future__ import annotations

from pi_app.games.horizon import commands, dice
from pi_app.games.horizon.events import PartyChanged, TurnDropped
from pi_app.games.horizon.roles import Role
from pi_app.games.horizon.rules import narrating, outfitting, resolving, rolling, worlds
from pi_app.games.horizon.rules.order import BETWEEN_MOVES, Ruling, carry_on, is_short, left_of
from pi_app.games.horizon.state import Expedition, Step


def has_role_for(expedition: Expedition, seat: int) -> bool:
    """A character stays with its seat, so a player who left still holds a role."""
    return len({*expedition.characters, *expedition.party, seat}) <= len(Role)


def change_party(telling: Ruling) -> None:
    telling.record(PartyChanged(telling.tale.present))
    expedition = telling.play
    worlds_done = expedition.step is Step.WORLDS and not worlds.still_to_ratify(expedition)
    if worlds_done or expedition.step in BETWEEN_MOVES:
        carry_on(telling, expedition.up)


def cover_for_leavers(telling: Ruling) -> None:
    """Someone who leaves in mid-turn may still be called on, as its narrator is to judge."""
    while telling.play.step is not Step.OVER and telling.play.up not in telling.play.party:
        stand_in(telling, telling.play.up)


def stand_in(telling: Ruling, seat: int) -> None:
    """Make the move that least affects the others, but never one that could hold up the game for good."""
    summary = telling.summary
    if telling.play.step in (Step.NARRATE, Step.ROLL, Step.QUALIFY, Step.DRAW, Step.JUDGE, Step.ROLL_OFF):
        _stand_in_during_play(telling, seat)
    else:
        _stand_in_during_set_up(telling, seat)
    telling.summary = summary


def _stand_in_during_set_up(telling: Ruling, seat: int) -> None:
    expedition = telling.play
    match expedition.step:
        case Step.WORLDS:
            worlds.go_round(telling, seat)
        case Step.ROLE:
            outfitting.pick_role(telling, commands.PickRole(expedition.free_roles[0], seat=seat))
        case Step.SUGGEST:
            outfitting.suggest(telling, commands.Suggest(seat=seat))
        case Step.OFFER:
            needs_it = seat in expedition.party and is_short(expedition, seat)
            if needs_it or outfitting.next_offered(expedition) is None:
                outfitting.take(telling, commands.Take(seat=seat))
            else:
                outfitting.pass_along(telling)
        case Step.INTRODUCE:
            outfitting.introduce(telling, commands.Introduce(seat=seat))
        case _:
            usual = dice.even_mix(len(expedition.party) * outfitting.DICE_A_PLAYER)
            outfitting.stock(telling, commands.Stock(usual, seat=seat))


def _stand_in_during_play(telling: Ruling, seat: int) -> None:
    expedition = telling.play
    match expedition.step:
        case Step.NARRATE:
            resolving.hand_over(telling, left_of(expedition, seat))
        case Step.ROLL if seat == expedition.turn.narration.seat:
            telling.record(TurnDropped())
            resolving.hand_over(telling, left_of(expedition, seat))
        case Step.ROLL | Step.QUALIFY:
            narrating.stay_silent(telling, seat)
        case Step.DRAW:
            resolving.weigh(telling)
        case Step.JUDGE:
            narrating.judge(telling, commands.Judge(accept=True, seat=seat))
        case _ if seat in expedition.party:
            rolling.roll(telling, commands.Roll(seat=seat))
        case _:
            resolving.settle_roll_off(telling)
