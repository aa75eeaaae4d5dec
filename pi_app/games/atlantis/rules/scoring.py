"""Scoring in a conflict: applying, buying and rewriting traits, and tapping the Globe."""

from __future__ import annotations

from msgspec.structs import replace

from pi_app.games.atlantis import commands, events
from pi_app.games.atlantis.conflict import TraitUse
from pi_app.games.atlantis.rules import flow
from pi_app.games.atlantis.rules.flow import Context
from pi_app.games.atlantis.sheet import Trait, neighbours
from pi_app.games.atlantis.voyage import Stage
from pi_app.games.interface import Refusal
from pi_app.games.story.context import clockwise

TraitMove = commands.ApplyTrait | commands.BuyTrait | commands.RewriteTrait


def apply_trait(context: Context, move: commands.ApplyTrait) -> None:
    flow.require_turn(context, move.seat, Stage.TRAITS)
    _use_trait(context, move, _unused(context, move.seat, move.trait), "applies")


def buy_trait(context: Context, move: commands.BuyTrait) -> None:
    flow.require_turn(context, move.seat, Stage.TRAITS)
    if move.toward not in neighbours(move.corner):
        raise Refusal("no_room", f"Corners {move.corner} and {move.toward} do not share a side.")
    if (block := context.play.sheets[move.seat].next_block(move.corner, move.toward)) is None:
        raise Refusal("no_room", "That side of the sheet has no blank block.")
    flow.pay(context, move, move.value)
    trait = Trait(context.label("Trait", move.text, move.seat), move.value, move.corner, block)
    context.record(events.TraitWritten(move.seat, trait, was=None))
    _use_trait(context, move, trait, "buys")


def rewrite_trait(context: Context, move: commands.RewriteTrait) -> None:
    flow.require_turn(context, move.seat, Stage.TRAITS)
    old = _unused(context, move.seat, move.trait)
    flow.pay(context, move, old.value)
    trait = replace(old, label=context.label("Trait", move.text, move.seat), value=old.value + 1)
    context.record(events.TraitWritten(move.seat, trait, was=old.label))
    _use_trait(context, move, trait, f"rewrites {context.say(old.label)} as")


def tap(context: Context, move: commands.Tap) -> None:
    flow.require_turn(context, move.seat, Stage.TAPS)
    if (quarter := context.play.sheets[move.seat].globe.get(move.quarter)) is None:
        raise Refusal("quarter_locked", f"Quarter {move.quarter} is still locked.")
    if not quarter.blank_rows:
        raise Refusal("no_blank_row", f"Quarter {move.quarter} has no blank row to tap.")
    context.record(
        events.Tapped(move.seat, quarter.label, quarter.blank_rows),
        events.Spent(move.seat, ((move.quarter, quarter.rows.index(0)),)),
    )
    context.summary = f"{context.name(move.seat)} taps for {quarter.blank_rows}"
    flow.next_player(context)


def _unused(context: Context, seat: int, label: str) -> Trait:
    for trait in context.play.unused_traits(seat):
        if trait.label == label:
            return trait
    raise Refusal("bad_trait", f'{context.name(seat)} has no unused trait labelled "{label}".')


def _use_trait(context: Context, move: TraitMove, trait: Trait, verb: str) -> None:
    voyage = context.play
    sheet, page = voyage.sheets[move.seat], voyage.island.page(move.page)
    if page is None or page not in voyage.free_pages:
        raise Refusal("bad_page", f'The island has no unused page labelled "{move.page}".')
    ends = sheet.ends(trait)
    if move.off and move.off not in ends:
        raise Refusal("bad_trait", "A trait is used off its own Cornerstone, or off either end of a full side.")
    cornerstone = sheet.corners[move.off or ends[0]]
    use = TraitUse(move.seat, trait.label, page.label, cornerstone.label, trait.value, page.value, cornerstone.value)
    context.record(events.TraitApplied(use))
    context.summary = f"{context.name(move.seat)} {verb} {context.say(trait.label)} for {use.score}"
    flow.wait_for(context, Stage.TRAITS, clockwise(voyage.crew, move.seat + 1))
