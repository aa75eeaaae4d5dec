"""The menus for traits and taps. Every choice shows its cost, and what it would add to the score."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pi_app.games.atlantis import commands
from pi_app.games.atlantis.island import PlacedPage
from pi_app.games.atlantis.sheet import CORNERS, MAX_TRAIT_VALUE, Trait, neighbours
from pi_app.games.atlantis.view import MenuContext
from pi_app.games.story.commands import Move
from pi_app.games.story.questions import Choice, Question


class TraitPlan(NamedTuple):
    """A trait ready for a page. `worth` counts its Cornerstone, and `move` takes the page's label."""

    id: str
    label: str
    worth: int
    cost: int
    move: Callable[[str], Move]


def traits(context: MenuContext) -> Question:
    applies = _best_first(_applies(context))
    rewrites = _best_first(_rewrites(context))
    values = range(min(MAX_TRAIT_VALUE, context.sheet.points), 0, -1) if context.sheet.blank_blocks else range(0)
    branches = [
        Choice("apply", "Apply a trait...", partial(_plans, context, "Apply which?", applies)) if applies else None,
        Choice("buy", "Buy a trait...", partial(_values, context, values)) if values else None,
        Choice("rewrite", "Rewrite one...", partial(_plans, context, "Rewrite which?", rewrites)) if rewrites else None,
    ]
    choices = [branch for branch in branches if branch]
    pass_ = Choice("pass", "Pass", commands.Pass(seat=context.seat))
    if applies:
        choices = [_default_choice(context, applies[0], applies[0].label), *choices, pass_]
    elif _shortfall(context) > 0:
        buys = [_best_first(_buys(context, value))[0] for value in reversed(values)]
        enough = (plan for plan in buys if plan.worth + context.voyage.free_pages[0].value >= _shortfall(context))
        plan = next(enough, buys[-1])
        choices = [_default_choice(context, plan, f"Buy +{plan.cost}"), *choices, pass_]
    else:
        choices = [pass_, *choices]
    return Question(_heading(context, "Traits"), choices)


def taps(context: MenuContext) -> Question:
    quarters = sorted(context.sheet.globe.items(), key=lambda each: -each[1].blank_rows)
    choices = [
        Choice(
            f"tap:{number}",
            f"Tap {context.tale.brief(quarter.label)}: {_score_and_cost(quarter.blank_rows, 1)}",
            commands.Tap(number, seat=context.seat),
        )
        for number, quarter in quarters
        if quarter.blank_rows
    ]
    would_win = 0 < _shortfall(context) <= quarters[0][1].blank_rows
    choices.insert(len(choices) if would_win else 0, Choice("pass", "Do not tap", commands.Pass(seat=context.seat)))
    return Question(_heading(context, "Taps"), choices)


def _heading(context: MenuContext, stage: str) -> list[str]:
    """The heading takes two of a box's four rows, leaving two for the default choice with its score and cost."""
    group = context.voyage.group_of(context.seat)
    assert group
    return [f"{stage}: {group.total}, need {group.target}", context.points_line(group)]


def _shortfall(context: MenuContext) -> int:
    group = context.voyage.group_of(context.seat)
    return group.target - group.total if group else 0


def _score_and_cost(score: int, cost: int) -> str:
    return f"scores {score}, {f'costs {cost}' if cost else 'free'}"


def _best_first(plans: Iterator[TraitPlan]) -> list[TraitPlan]:
    return sorted(plans, key=lambda plan: -plan.worth)


def _off_each_end(context: MenuContext, trait: Trait) -> Iterator[tuple[int, str, int]]:
    """Each corner that a trait may be used off, with that Cornerstone's name and value."""
    for end in context.sheet.ends(trait):
        cornerstone = context.sheet.corners[end]
        yield end, context.tale.brief(cornerstone.label), cornerstone.value


def _applies(context: MenuContext) -> Iterator[TraitPlan]:
    for trait in context.voyage.unused_traits(context.seat):
        for end, name, bonus in _off_each_end(context, trait):
            move = partial(commands.ApplyTrait, trait.label, off=end, seat=context.seat)
            yield TraitPlan(
                f"{trait.label}:{end}", f"{context.tale.brief(trait.label)} ({name})", trait.value + bonus, 0, move
            )


def _rewrites(context: MenuContext) -> Iterator[TraitPlan]:
    for trait in context.voyage.unused_traits(context.seat):
        if trait.value > context.sheet.points:
            continue
        for end, name, bonus in _off_each_end(context, trait):
            move = partial(commands.RewriteTrait, trait.label, off=end, seat=context.seat, quarter=context.quarter)
            label = f"{context.tale.brief(trait.label)} ({name}) to +{trait.value + 1}"
            yield TraitPlan(f"{trait.label}:{end}", label, trait.value + 1 + bonus, trait.value, move)


def _buys(context: MenuContext, value: int) -> Iterator[TraitPlan]:
    names = {corner: context.tale.brief(each.label) for corner, each in context.sheet.corners.items()}
    for corner in CORNERS:
        for toward in neighbours(corner):
            if (block := context.sheet.next_block(corner, toward)) is None:
                continue
            # The last block of a side is reached from both ends, so each end offers it once.
            joins = len(context.sheet.ends(Trait("", value, corner, block))) > 1
            move = partial(
                commands.BuyTrait, value, corner, toward, off=corner, seat=context.seat, quarter=context.quarter
            )
            label = f"{names[corner]} ({'joining' if joins else 'toward'} {names[toward]})"
            yield TraitPlan(f"{corner}:{toward}", label, value + context.sheet.corners[corner].value, value, move)


def _values(context: MenuContext, values: range) -> Question:
    page = context.voyage.free_pages[0]
    choices = []
    for value in values:
        plans = _best_first(_buys(context, value))
        label = f"+{value}: {_score_and_cost(plans[0].worth + page.value, value)}"
        choices.append(Choice(f"+{value}", label, partial(_plans, context, f"Build +{value} off", plans)))
    return Question(["Buy at what value?", f"{context.sheet.points} points"], choices)


def _plans(context: MenuContext, question: str, plans: Sequence[TraitPlan]) -> Question:
    """Choose a trait, then a page. Until the page is chosen, the scores shown assume the best page."""
    pages = context.voyage.free_pages

    def choose_page(plan: TraitPlan) -> Question:
        return Question([f"{plan.label} on"], [_option(context, page.label, "", plan, page) for page in pages])

    choices = [
        Choice(
            plan.id,
            f"{plan.label}: {_score_and_cost(plan.worth + pages[0].value, plan.cost)}",
            partial(choose_page, plan),
        )
        for plan in plans
    ]
    return Question([question], choices)


def _default_choice(context: MenuContext, plan: TraitPlan, verb: str) -> Choice:
    return _option(context, "best", f"{verb} on ", plan, context.voyage.free_pages[0])


def _option(context: MenuContext, option: str, verb: str, plan: TraitPlan, page: PlacedPage) -> Choice:
    label = f"{verb}{context.tale.brief(page.label)}: {_score_and_cost(plan.worth + page.value, plan.cost)}"
    return Choice(option, label, plan.move(page.label), prompt="The trait" if plan.cost else None)
