"""The menus for traits and taps. Every choice shows its cost, and what it would add to the score."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pi_app.games.atlantis import commands
from pi_app.games.atlantis.island import Placed
from pi_app.games.atlantis.menus.hand import Hand
from pi_app.games.atlantis.sheet import CORNERS, DEAREST_TRAIT, Trait, neighbours
from pi_app.games.story.commands import Move
from pi_app.games.story.questions import Choice, Question


class Plan(NamedTuple):
    """A trait ready for a page. `worth` counts its Cornerstone, and `move` takes the page's label."""

    id: str
    label: str
    worth: int
    cost: int
    move: Callable[[str], Move]


def traits(hand: Hand) -> Question:
    applies = _best_first(_applies(hand))
    rewrites = _best_first(_rewrites(hand))
    values = range(min(DEAREST_TRAIT, hand.sheet.points), 0, -1) if hand.sheet.blank_blocks else range(0)
    branches = [
        Choice("apply", "Apply a trait...", partial(_plans, hand, "Apply which?", applies)) if applies else None,
        Choice("buy", "Buy a trait...", partial(_values, hand, values)) if values else None,
        Choice("rewrite", "Rewrite one...", partial(_plans, hand, "Rewrite which?", rewrites)) if rewrites else None,
    ]
    choices = [branch for branch in branches if branch]
    pass_ = Choice("pass", "Pass", commands.Pass(seat=hand.seat))
    if applies:
        choices = [_usual(hand, applies[0], applies[0].label), *choices, pass_]
    elif _shortfall(hand) > 0:
        buys = [_best_first(_buys(hand, value))[0] for value in reversed(values)]
        enough = (plan for plan in buys if plan.worth + hand.voyage.free_pages[0].value >= _shortfall(hand))
        plan = next(enough, buys[-1])
        choices = [_usual(hand, plan, f"Buy +{plan.cost}"), *choices, pass_]
    else:
        choices = [pass_, *choices]
    return Question(_heading(hand, "Traits"), choices)


def taps(hand: Hand) -> Question:
    quarters = sorted(hand.sheet.globe.items(), key=lambda each: -each[1].blank_rows)
    choices = [
        Choice(
            f"tap:{number}",
            f"Tap {hand.tale.brief(quarter.label)}: {_terms(quarter.blank_rows, 1)}",
            commands.Tap(number, seat=hand.seat),
        )
        for number, quarter in quarters
        if quarter.blank_rows
    ]
    would_win = 0 < _shortfall(hand) <= quarters[0][1].blank_rows
    choices.insert(len(choices) if would_win else 0, Choice("pass", "Do not tap", commands.Pass(seat=hand.seat)))
    return Question(_heading(hand, "Taps"), choices)


def _heading(hand: Hand, stage: str) -> list[str]:
    """Two rows of a box, which leaves two for the usual choice with its score and cost."""
    group = hand.voyage.group_of(hand.seat)
    assert group
    return [f"{stage}: {group.total}, need {group.target}", hand.purse(group)]


def _shortfall(hand: Hand) -> int:
    group = hand.voyage.group_of(hand.seat)
    return group.target - group.total if group else 0


def _terms(score: int, cost: int) -> str:
    return f"scores {score}, {f'costs {cost}' if cost else 'free'}"


def _best_first(plans: Iterator[Plan]) -> list[Plan]:
    return sorted(plans, key=lambda plan: -plan.worth)


def _off_each_end(hand: Hand, trait: Trait) -> Iterator[tuple[int, str, int]]:
    """Each corner that a trait may be used off, with that Cornerstone's name and value."""
    for end in hand.sheet.ends(trait):
        cornerstone = hand.sheet.corners[end]
        yield end, hand.tale.brief(cornerstone.label), cornerstone.value


def _applies(hand: Hand) -> Iterator[Plan]:
    for trait in hand.voyage.unused_traits(hand.seat):
        for end, name, bonus in _off_each_end(hand, trait):
            move = partial(commands.ApplyTrait, trait.label, off=end, seat=hand.seat)
            yield Plan(f"{trait.label}:{end}", f"{hand.tale.brief(trait.label)} ({name})", trait.value + bonus, 0, move)


def _rewrites(hand: Hand) -> Iterator[Plan]:
    for trait in hand.voyage.unused_traits(hand.seat):
        if trait.value > hand.sheet.points:
            continue
        for end, name, bonus in _off_each_end(hand, trait):
            move = partial(commands.RewriteTrait, trait.label, off=end, seat=hand.seat, quarter=hand.quarter)
            label = f"{hand.tale.brief(trait.label)} ({name}) to +{trait.value + 1}"
            yield Plan(f"{trait.label}:{end}", label, trait.value + 1 + bonus, trait.value, move)


def _buys(hand: Hand, value: int) -> Iterator[Plan]:
    names = {corner: hand.tale.brief(each.label) for corner, each in hand.sheet.corners.items()}
    for corner in CORNERS:
        for toward in neighbours(corner):
            if (block := hand.sheet.next_block(corner, toward)) is None:
                continue
            # The last block of a side is reached from both ends, so each end offers it once.
            joins = len(hand.sheet.ends(Trait("", value, corner, block))) > 1
            move = partial(commands.BuyTrait, value, corner, toward, off=corner, seat=hand.seat, quarter=hand.quarter)
            label = f"{names[corner]} ({'joining' if joins else 'toward'} {names[toward]})"
            yield Plan(f"{corner}:{toward}", label, value + hand.sheet.corners[corner].value, value, move)


def _values(hand: Hand, values: range) -> Question:
    page = hand.voyage.free_pages[0]
    choices = []
    for value in values:
        plans = _best_first(_buys(hand, value))
        label = f"+{value}: {_terms(plans[0].worth + page.value, value)}"
        choices.append(Choice(f"+{value}", label, partial(_plans, hand, f"Build +{value} off", plans)))
    return Question(["Buy at what value?", f"{hand.sheet.points} points"], choices)


def _plans(hand: Hand, question: str, plans: Sequence[Plan]) -> Question:
    """Until the page is chosen, a score is that of the best page."""
    pages = hand.voyage.free_pages

    def choose_page(plan: Plan) -> Question:
        return Question([f"{plan.label} on"], [_option(hand, page.label, "", plan, page) for page in pages])

    choices = [
        Choice(plan.id, f"{plan.label}: {_terms(plan.worth + pages[0].value, plan.cost)}", partial(choose_page, plan))
        for plan in plans
    ]
    return Question([question], choices)


def _usual(hand: Hand, plan: Plan, deed: str) -> Choice:
    return _option(hand, "best", f"{deed} on ", plan, hand.voyage.free_pages[0])


def _option(hand: Hand, option: str, deed: str, plan: Plan, page: Placed) -> Choice:
    label = f"{deed}{hand.tale.brief(page.label)}: {_terms(plan.worth + page.value, plan.cost)}"
    return Choice(option, label, plan.move(page.label), prompt="The trait" if plan.cost else None)
