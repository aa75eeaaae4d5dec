"""Carrying on when players come, go, or do not answer."""

from __future__ import annotations

from pi_app.games.horizon import commands, dice
from pi_app.games.horizon.events import PartyChanged, TurnDropped
from pi_app.games.horizon.roles import CharacterRole
from pi_app.games.horizon.rules import narrating, resolving, rolling, set_up, worlds
from pi_app.games.horizon.rules.order import BETWEEN_MOVES, Context, advance, lacks_competencies, left_of
from pi_app.games.horizon.state import Expedition, Step


def has_role_for(expedition: Expedition, seat: int) -> bool:
    """A character stays with its seat, so a player who left still holds a role."""
    return len({*expedition.characters, *expedition.party, seat}) <= len(CharacterRole)


def change_party(context: Context) -> None:
    context.record(PartyChanged(context.tale.present))
    expedition = context.play
    worlds_done = expedition.step is Step.WORLDS and not worlds.still_to_ratify(expedition)
    if worlds_done or expedition.step in BETWEEN_MOVES:
        advance(context, expedition.up)


def play_for_leavers(context: Context) -> None:
    """Make default moves while the game waits for a player who has left, such as a narrator who must judge."""
    while context.play.step is not Step.OVER and context.play.up not in context.play.party:
        play_default(context, context.play.up)


def play_default(context: Context, seat: int) -> None:
    """Make the move that least affects the others, but never one that could hold up the game for good."""
    summary = context.summary
    if context.play.step in (Step.NARRATE, Step.ROLL, Step.QUALIFY, Step.DRAW, Step.JUDGE, Step.ROLL_OFF):
        _default_in_play(context, seat)
    else:
        _default_in_set_up(context, seat)
    context.summary = summary


def _default_in_set_up(context: Context, seat: int) -> None:
    expedition = context.play
    match expedition.step:
        case Step.WORLDS:
            worlds.next_writer(context, seat)
        case Step.ROLE:
            set_up.pick_role(context, commands.PickRole(expedition.free_roles[0], seat=seat))
        case Step.SUGGEST:
            set_up.suggest(context, commands.Suggest(seat=seat))
        case Step.OFFER:
            needs_it = seat in expedition.party and lacks_competencies(expedition, seat)
            if needs_it or set_up.next_offered(expedition) is None:
                set_up.take(context, commands.Take(seat=seat))
            else:
                set_up.pass_along(context)
        case Step.INTRODUCE:
            set_up.introduce(context, commands.Introduce(seat=seat))
        case _:
            usual = dice.even_mix(len(expedition.party) * set_up.DICE_A_PLAYER)
            set_up.stock(context, commands.Stock(usual, seat=seat))


def _default_in_play(context: Context, seat: int) -> None:
    expedition = context.play
    match expedition.step:
        case Step.NARRATE:
            resolving.set_narrator(context, left_of(expedition, seat))
        case Step.ROLL if seat == expedition.turn.narration.seat:
            context.record(TurnDropped())
            resolving.set_narrator(context, left_of(expedition, seat))
        case Step.ROLL | Step.QUALIFY:
            narrating.pass_qualification(context, seat)
        case Step.DRAW:
            resolving.resolve_turn(context)
        case Step.JUDGE:
            narrating.judge(context, commands.Judge(accept=True, seat=seat))
        case _ if seat in expedition.party:
            rolling.roll(context, commands.Roll(seat=seat))
        case _:
            resolving.settle_roll_off(context)
