"""What the winners take away: souvenirs, the quarters that they unlock, and the way to Atlantis."""

from __future__ import annotations

from pi_app.games.atlantis import commands, events
from pi_app.games.atlantis.island import Page
from pi_app.games.atlantis.rules import flow
from pi_app.games.atlantis.rules.flow import Context
from pi_app.games.atlantis.rules.stakes import require_arrivals
from pi_app.games.atlantis.sheet import CORNERS
from pi_app.games.atlantis.voyage import Stage
from pi_app.games.interface import Refusal


def take(context: Context, move: commands.TakeSouvenir) -> None:
    flow.require_turn(context, move.seat, Stage.SOUVENIRS)
    island = context.play.island
    page = island.page(move.page)
    if page is None or page not in island.removable:
        raise Refusal("bad_page", "Take a page of the island that has no other page attached to it.")
    flow.pay(context, move, context.play.conflict.souvenir_cost)
    if move.player is None and move.corner is None:
        context.record(events.SouvenirTaken(move.seat, island.souvenir(page), move.seat))
    else:
        _transform(context, move, island.souvenir(page))
    context.summary = f"{context.name(move.seat)} takes {context.say(page.label)}"
    flow.wait_for(context, Stage.SOUVENIRS, [move.seat])


def _transform(context: Context, move: commands.TakeSouvenir, page: Page) -> None:
    voyage, player = context.play, move.player
    if player is None or move.corner is None or player == move.seat or player not in voyage.crew:
        raise Refusal("bad_souvenir", "A souvenir goes on a Cornerstone of another player, or on your own Log.")
    covers = voyage.sheets[player].corners[move.corner].label
    context.record(events.SouvenirTaken(move.seat, page, player, move.corner, covers))
    if context.play.sheets[player].transformed == len(CORNERS) and not voyage.atlantis_open:
        context.record(events.Unlocked(voyage.unlocks + 1, player, context.now))


def name_arrivals(context: Context, move: commands.NameArrivals) -> None:
    flow.require_turn(context, move.seat, Stage.ARRIVALS)
    require_arrivals(context, move.arrive)
    context.record(events.ArrivalsNamed(move.arrive))
    context.summary = f"{context.name(move.seat)} names who reaches Atlantis"
    flow.next_player(context)
