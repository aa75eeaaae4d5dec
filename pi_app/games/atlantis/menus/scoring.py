"""The menus for traits and taps. Every choice shows its cost, and what it would add to the score."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pi_app.games.atlantis import commands
from pi_app.games.atlantis.island import PlacedPage
from pi_app.games.atlantis.sheet import CORNERS, MAX_TRAIT_VALUE, Cornerstone, Trait, neighbours
from pi_app.games.atlantis.view import MenuContext
from pi_app.games.story.commands import Move
from pi_app.games.story.questions import Choice, Question
from pi_app.games.story.views import counted

BUY = "Buy a trait: choose its value and page..."


class TraitPlan(NamedTuple):
    """A trait ready for a page. `worth` counts its Cornerstone, and `move` takes the page's label.

    `label` names it on a box and `phone` on a phone, where `verb` says what is done with it.
    """

    id: str
    label: str
    phone: str
    verb: str
    worth: int
    cost: int
    move: Callable[[str], Move]


def traits(context: MenuContext) -> Question:
    applies = _best_first(_applies(context))
    rewrites = _best_first(_rewrites(context))
    values = range(min(MAX_TRAIT_VALUE, context.sheet.points), 0, -1) if context.sheet.blank_blocks else range(0)
    apply = partial(_plans, context, "Apply which?", "Which trait do you use?", applies)
    rewrite = partial(_plans, context, "Rewrite which?", "Which trait do you give new words?", rewrites)
    branches = [
        Choice("apply", "Apply a trait...", apply, phone="Use one of my traits...") if applies else None,
        Choice("buy", "Buy a trait...", partial(_values, context, values), phone=BUY) if values else None,
        Choice("rewrite", "Rewrite one...", rewrite, phone="Rewrite a trait, for 1 more...") if rewrites else None,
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
    return _scoring(context, "Traits", "How do you try to get your way?", choices)


def taps(context: MenuContext) -> Question:
    quarters = sorted(context.sheet.globe.items(), key=lambda each: -each[1].blank_rows)
    choices = [
        Choice(
            f"tap:{number}",
            f"Tap {context.tale.brief(quarter.label)}: {_score_and_cost(quarter.blank_rows, 1)}",
            commands.Tap(number, seat=context.seat),
            phone=f"Tap {context.tale.quoted(quarter.label)}",
            note=_in_words(quarter.blank_rows, 1),
        )
        for number, quarter in quarters
        if quarter.blank_rows
    ]
    would_win = 0 < _shortfall(context) <= quarters[0][1].blank_rows
    choices.insert(len(choices) if would_win else 0, Choice("pass", "Do not tap", commands.Pass(seat=context.seat)))
    return _scoring(context, "Taps", "One last push: do you tap your Globe?", choices)


def _scoring(context: MenuContext, stage: str, heading: str, choices: list[Choice]) -> Question:
    """The heading takes two of a box's four rows, leaving two for the default choice with its score and cost."""
    group = context.voyage.group_of(context.seat)
    assert group
    lines = [f"{stage}: {group.total}, need {group.target}", context.points_line(group)]
    return Question(lines, choices, [heading, context.standing(group)])


def _shortfall(context: MenuContext) -> int:
    group = context.voyage.group_of(context.seat)
    return group.target - group.total if group else 0


def _score_and_cost(score: int, cost: int) -> str:
    return f"scores {score}, {f'costs {cost}' if cost else 'free'}"


def _in_words(score: int, cost: int) -> str:
    return f"Scores {score}. " + (f"Costs {counted(cost, 'point')}." if cost else "Free.")


def _best_first(plans: Iterator[TraitPlan]) -> list[TraitPlan]:
    return sorted(plans, key=lambda plan: -plan.worth)


def _off_each_end(context: MenuContext, trait: Trait) -> Iterator[tuple[int, Cornerstone]]:
    """Each corner that a trait may be used off, with its Cornerstone."""
    return ((end, context.sheet.corners[end]) for end in context.sheet.ends(trait))


def _names(context: MenuContext, trait: Trait, stone: Cornerstone) -> tuple[str, str]:
    """A trait with its Cornerstone, for a box and for a phone."""
    return (
        f"{context.tale.brief(trait.label)} ({context.tale.brief(stone.label)})",
        f"{context.in_full(trait.label, trait.value)} ({context.in_full(stone.label, stone.value)})",
    )


def _applies(context: MenuContext) -> Iterator[TraitPlan]:
    for trait in context.voyage.unused_traits(context.seat):
        for end, stone in _off_each_end(context, trait):
            move = partial(commands.ApplyTrait, trait.label, off=end, seat=context.seat)
            label, phone = _names(context, trait, stone)
            yield TraitPlan(f"{trait.label}:{end}", label, phone, f"Use {phone}", trait.value + stone.value, 0, move)


def _rewrites(context: MenuContext) -> Iterator[TraitPlan]:
    for trait in context.voyage.unused_traits(context.seat):
        if trait.value > context.sheet.points:
            continue
        for end, stone in _off_each_end(context, trait):
            move = partial(commands.RewriteTrait, trait.label, off=end, seat=context.seat, quarter=context.quarter)
            label, phone = _names(context, trait, stone)
            value = trait.value + 1
            verb = f"Rewrite {phone} as a +{value} trait, and use it"
            yield TraitPlan(
                f"{trait.label}:{end}", f"{label} to +{value}", phone, verb, value + stone.value, trait.value, move
            )


def _buys(context: MenuContext, value: int) -> Iterator[TraitPlan]:
    stones, brief = context.sheet.corners, context.tale.brief
    for corner in CORNERS:
        for toward in neighbours(corner):
            if (block := context.sheet.next_block(corner, toward)) is None:
                continue
            # The last block of a side is reached from both ends, so each end offers it once.
            way = "joining" if len(context.sheet.ends(Trait("", value, corner, block))) > 1 else "toward"
            move = partial(
                commands.BuyTrait, value, corner, toward, off=corner, seat=context.seat, quarter=context.quarter
            )
            stone, other = stones[corner], stones[toward].label
            name = context.in_full(stone.label, stone.value)
            yield TraitPlan(
                f"{corner}:{toward}",
                f"{brief(stone.label)} ({way} {brief(other)})",
                f"{name}, on the side {way} {context.tale.quoted(other)}",
                f"Buy a +{value} trait under {name}, and use it",
                value + stone.value,
                value,
                move,
            )


def _values(context: MenuContext, values: range) -> Question:
    page, points = context.voyage.free_pages[0], counted(context.sheet.points, "point")
    choices = []
    for value in values:
        plans = _best_first(_buys(context, value))
        score = plans[0].worth + page.value
        under = partial(_plans, context, f"Build +{value} off", "Which Cornerstone does it belong under?", plans)
        label = f"+{value}: {_score_and_cost(score, value)}"
        choices.append(Choice(f"+{value}", label, under, phone=f"A +{value} trait", note=_in_words(score, value)))
    phone = ["How strong is the new trait?", f"You have {points}, and they never come back."]
    return Question(["Buy at what value?", points], choices, phone)


def _plans(context: MenuContext, question: str, heading: str, plans: Sequence[TraitPlan]) -> Question:
    """Choose a trait, then a page. Until the page is chosen, the scores shown assume the best page."""
    pages = context.voyage.free_pages

    def choose_page(plan: TraitPlan) -> Question:
        choices = [_option(context, page.label, "", plan, page) for page in pages]
        return Question([f"{plan.label} on"], choices, [f"{plan.verb} on which page?"], context.tale.lesson)

    choices = [
        Choice(
            plan.id,
            f"{plan.label}: {_score_and_cost(plan.worth + pages[0].value, plan.cost)}",
            partial(choose_page, plan),
            phone=plan.phone,
            note=_in_words(plan.worth + pages[0].value, plan.cost),
        )
        for plan in plans
    ]
    return Question([question], choices, [heading])


def _default_choice(context: MenuContext, plan: TraitPlan, verb: str) -> Choice:
    choice = _option(context, "best", f"{verb} on ", plan, context.voyage.free_pages[0])
    return replace(choice, phone=f"{plan.verb} on {choice.phone}")


def _option(context: MenuContext, option: str, verb: str, plan: TraitPlan, page: PlacedPage) -> Choice:
    score = plan.worth + page.value
    return Choice(
        option,
        f"{verb}{context.tale.brief(page.label)}: {_score_and_cost(score, plan.cost)}",
        plan.move(page.label),
        prompt="The new trait" if plan.cost else None,
        phone=context.in_full(page.label, page.value),
        note=_in_words(score, plan.cost),
    )
