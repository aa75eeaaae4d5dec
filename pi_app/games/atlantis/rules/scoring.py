"""Scoring in a conflict: applying, buying and rewriting traits, and tapping the Globe."""

from __future__ import annotations

from msgspec.structs import replace

from pi_app.games.atlantis import commands, events
from pi_app.games.atlantis.conflict import Use
from pi_app.games.atlantis.rules import flow
from pi_app.games.atlantis.rules.flow import Sailing
from pi_app.games.atlantis.sheet import Trait, neighbours
from pi_app.games.atlantis.voyage import Stage
from pi_app.games.interface import Refusal
from pi_app.games.story.telling import clockwise

TraitMove = commands.ApplyTrait | commands.BuyTrait | commands.RewriteTrait


def apply_trait(telling: Sailing, move: commands.ApplyTrait) -> None:
    flow.require_turn(telling, move.seat, Stage.TRAITS)
    _use(telling, move, _unused(telling, move.seat, move.trait), "applies")


def buy_trait(telling: Sailing, move: commands.BuyTrait) -> None:
    flow.require_turn(telling, move.seat, Stage.TRAITS)
    if move.toward not in neighbours(move.corner):
        raise Refusal("no_room", f"Corners {move.corner} and {move.toward} do not share a side.")
    if (block := telling.play.sheets[move.seat].next_block(move.corner, move.toward)) is None:
        raise Refusal("no_room", "That side of the sheet has no blank block.")
    flow.pay(telling, move, move.value)
    trait = Trait(telling.label("Trait", move.text, move.seat), move.value, move.corner, block)
    telling.record(events.TraitWritten(move.seat, trait, was=None))
    _use(telling, move, trait, "buys")


def rewrite_trait(telling: Sailing, move: commands.RewriteTrait) -> None:
    flow.require_turn(telling, move.seat, Stage.TRAITS)
    old = _unused(telling, move.seat, move.trait)
    flow.pay(telling, move, old.value)
    trait = replace(old, label=telling.label("Trait", move.text, move.seat), value=old.value + 1)
    telling.record(events.TraitWritten(move.seat, trait, was=old.label))
    _use(telling, move, trait, f"rewrites {telling.say(old.label)} as")


def tap(telling: Sailing, move: commands.Tap) -> None:
    flow.require_turn(telling, move.seat, Stage.TAPS)
    if (quarter := telling.play.sheets[move.seat].globe.get(move.quarter)) is None:
        raise Refusal("quarter_locked", f"Quarter {move.quarter} is still locked.")
    if not quarter.blank_rows:
        raise Refusal("no_blank_row", f"Quarter {move.quarter} has no blank row to tap.")
    telling.record(
        events.Tapped(move.seat, quarter.label, quarter.blank_rows),
        events.Spent(move.seat, ((move.quarter, quarter.rows.index(0)),)),
    )
    telling.summary = f"{telling.name(move.seat)} taps for {quarter.blank_rows}"
    flow.next_player(telling)


def _unused(telling: Sailing, seat: int, label: str) -> Trait:
    for trait in telling.play.unused_traits(seat):
        if trait.label == label:
            return trait
    raise Refusal("bad_trait", f'{telling.name(seat)} has no unused trait labelled "{label}".')


def _use(telling: Sailing, move: TraitMove, trait: Trait, deed: str) -> None:
    voyage = telling.play
    sheet, page = voyage.sheets[move.seat], voyage.island.page(move.page)
    if page is None or page not in voyage.free_pages:
        raise Refusal("bad_page", f'The island has no unused page labelled "{move.page}".')
    ends = sheet.ends(trait)
    if move.off and move.off not in ends:
        raise Refusal("bad_trait", "A trait is used off its own Cornerstone, or off either end of a full side.")
    cornerstone = sheet.corners[move.off or ends[0]]
    use = Use(move.seat, trait.label, page.label, cornerstone.label, trait.value, page.value, cornerstone.value)
    telling.record(events.TraitApplied(use))
    telling.summary = f"{telling.name(move.seat)} {deed} {telling.say(trait.label)} for {use.score}"
    flow.call(telling, Stage.TRAITS, clockwise(voyage.crew, move.seat + 1))
