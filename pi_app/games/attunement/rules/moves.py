"""The moves that players pay for: attuning, oscillating and building roads."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import Literal

from pi_app.games.attunement import laws
from pi_app.games.attunement.cards import NoticeKind, PaperVerdict, Payout, Transfer, by_element, in_words
from pi_app.games.attunement.commands import Attune, Batch, Oscillate, Road
from pi_app.games.attunement.events import CitiesSet, CountersSet, MoveMade, StreakSet
from pi_app.games.attunement.house_rules import SHORTEST_CHAIN, Consequence
from pi_app.games.attunement.laws import Fault
from pi_app.games.attunement.payouts import earned, explain
from pi_app.games.attunement.rules.changes import alter_route
from pi_app.games.attunement.rules.stock import QUINTESSENCE_NAMES
from pi_app.games.attunement.ruling import Ruling
from pi_app.games.attunement.state import ANY_ELEMENT, OSCILLATE, ROAD, Move
from pi_app.games.interface import Refusal, Result, Stale


def attune(ruling: Ruling, command: Attune) -> None:
    board, before = ruling.board, ruling.state.attunements
    city = board.city_names.find(command.city)
    concept = board.concept_names.find(command.concept)
    by = _mover(ruling, command, concept)
    cost = ruling.state.price_of(city)
    if command.price not in (None, cost):
        raise Stale("price_changed", f"{city} now costs {cost} drachma. Ask for that, then confirm again.")
    _charge(ruling, cost, prepaid=command.prepaid)
    ruling.summary = f"{by}: {city} to {concept}" if by else f"{city} to {concept}"
    ruling.feel("mover", [concept])

    attempt = {**before, city: concept}
    if faults := laws.faults(board, attempt, city):
        ruling.failed_targets.add(city)
        ruling.make_bare({city} | laws.clashing(board, attempt, city))
        ruling.repair()
        _fail(ruling, faults)
    else:
        ruling.emit(CitiesSet({city: concept}))
        _succeed(ruling, [city], board.neighbours[city])
    _spend_stake(ruling, city, concept)
    _record(ruling, "attune", (city,), (concept,))


def oscillate(ruling: Ruling, command: Oscillate) -> None:
    chain = tuple(map(ruling.board.city_names.find, command.cities))
    element = ANY_ELEMENT if command.element is None else QUINTESSENCE_NAMES.find(command.element)
    by = _mover(ruling, command, OSCILLATE)
    if by and not command.override and (rest := ruling.state.character(by).rests_until - ruling.now) > 0:
        raise Refusal("resting", f"{by} cannot oscillate again for {math.ceil(rest / 60)} min.")
    first, second = _alternating_concepts(ruling, chain)
    _charge(ruling, ruling.house_rules.price_to_oscillate(len(chain)))
    ruling.summary = f"{by + ': o' if by else 'O'}scillation of {len(chain)} from {chain[0]} to {chain[-1]}"

    ruling.emit(CitiesSet({city: first if step % 2 else second for step, city in enumerate(chain)}))
    ruling.feel("mover", [first, second])
    minutes = ruling.house_rules.oscillation_rest_minutes
    choice = " Choose the reward's element." if element == ANY_ELEMENT else ""
    ruling.reminders.append(f"Both effects last for {minutes:g} minutes.{choice}")
    if by:
        ruling.change_character(by, rests_until=ruling.now + minutes * 60)
    ruling.repair_before_the_tent()

    reward = ruling.house_rules.oscillation_reward(len(chain))
    if reward:
        ruling.pay(Payout(None, element, reward))
    capped = ", which is the cap" if reward == ruling.house_rules.oscillation_reward_cap else ""
    ruling.why.append(f"A chain of {len(chain)} pays {reward:,}{capped}")
    if reward > ruling.house_rules.large_reward:
        ruling.tell_gameops(NoticeKind.LARGE_REWARD, f"An oscillation paid {reward:,} quintessence.")
    if any(2 * len(earlier.intersection(chain)) >= len(chain) for earlier in ruling.state.chains):
        ruling.tell_gameops(NoticeKind.REPEATED_CHAIN, "Half or more of this chain was oscillated before.")
    _record(ruling, "oscillate", chain, (first, second))


def road(ruling: Ruling, command: Road) -> None:
    by = _mover(ruling, command, ROAD)
    if command.kind != "land":
        raise Refusal("not_a_road", "A Master Builder can change only a land route.")
    if by and not command.override and ruling.state.character(by).built_road:
        raise Refusal("road_used", f"{by} has already created or destroyed a road.")
    route = alter_route(ruling, command)
    _charge(ruling, ruling.house_rules.road_cost)
    deed = "built" if command.change == "create" else "destroyed"
    ruling.tell_gameops(NoticeKind.ROAD, f"Trade changes: the road from {route.one} to {route.other} is {deed}.")
    if by:
        ruling.summary = f"{by}: {ruling.summary}"
        ruling.change_character(by, built_road=True)

    if faults := ruling.repair():
        _fail(ruling, faults)
    else:
        _succeed(ruling, [route.one, route.other])
    _record(ruling, "road", (route.one, route.other))


def batch(ruling: Ruling, command: Batch) -> None:
    """Moves made on paper, all or none. They were paid for and felt at the time."""
    ruling.quiet, lines = True, []
    for number, move in enumerate(command.moves, start=1):
        step = Ruling(ruling.state, ruling.occasion, quiet=True)
        try:
            match move:
                case Attune():
                    attune(step, move)
                case Oscillate():
                    oscillate(step, move)
                case Road():
                    road(step, move)
        except Refusal as refusal:
            raise type(refusal)(refusal.code, f"Move {number}: {refusal.error}") from refusal
        for event in step.events:
            ruling.emit(event)
        ruling.cost += step.cost
        ruling.payouts += step.payouts
        ruling.stickered |= step.failed_targets | (step.before.attunements.keys() - step.state.attunements.keys())
        paid = by_element(step.payouts)
        ruling.exchanged.append(Transfer(step.by, -step.take, paid))
        payout = f", paid {in_words(paid)}" if paid else ""
        ruling.reminders.append(f"{number}. {step.summary}: {step.result}, cost {step.cost}{payout}")
        lines.append(PaperVerdict(step.summary, step.result, step.cost, tuple(step.payouts), step.faults))
    ruling.details["moves"] = tuple(lines)
    ruling.summary = f"Moves from paper ({len(command.moves)})"


def _mover(ruling: Ruling, command: Attune | Oscillate | Road, skill: str) -> str | None:
    ruling.require_open_map()
    if command.by is None:
        return None
    by = ruling.by = ruling.state.character_names.find(command.by)
    if command.override:
        ruling.reminders.append(f"A ref overrode the checks on {by}.")
    elif skill not in ruling.state.character(by).skills:
        raise Refusal("lacks_skill", f"{by} does not have the skill {skill}. Grant it, or override the check.")
    return by


def _charge(ruling: Ruling, cost: int, *, prepaid: bool = False) -> None:
    ruling.cost = cost
    if not prepaid:
        ruling.take = cost
        return
    if ruling.by is None or ruling.state.character(ruling.by).credit < cost:
        raise Refusal("no_credit", f"This move costs {cost} drachma, which is more than was prepaid.")
    left = ruling.state.character(ruling.by).credit - cost
    ruling.change_character(ruling.by, credit=left)
    ruling.reminders.append(f"Paid from credit, which is now {left} drachma.")


def _succeed(ruling: Ruling, targets: Collection[str], neighbours: Iterable[str] = ()) -> None:
    """The move can have completed only its `targets` and these `neighbours`."""
    ruling.result = Result.SUCCESS
    ruling.emit(StreakSet(0))
    before, after = ruling.before, ruling.state
    completed = [
        city
        for city in neighbours
        if laws.is_complete(after.board, after.attunements, city)
        and not laws.is_complete(before.board, before.attunements, city)
    ]
    affected = [*targets, *sorted(completed)]
    ruling.why += [explain(before, after, city, ruling.by, ruling.now) for city in affected]
    for city, payout in earned(before, after, affected, ruling.by, ruling.now).items():
        ruling.pay(payout)
        ruling.emit(CountersSet({city: ruling.state.times_paid.get(city, 0) + 1}))


def _fail(ruling: Ruling, faults: tuple[Fault, ...]) -> None:
    streak, ladder = ruling.state.streak + 1, ruling.house_rules.ladder
    ruling.emit(StreakSet(streak))
    ruling.result = Result.FAILURE
    ruling.faults = faults
    ruling.consequences = ladder.consequences(streak)
    ruling.feel("tent" if Consequence.TENT_EFFECT in ruling.consequences else "mover", faults)
    if ladder.warning and streak >= ladder.warning:
        called = Consequence.CALL_GAMEOPS in ruling.consequences
        kind = NoticeKind.STREAK_CALL if called else NoticeKind.STREAK_WARNING
        ruling.tell_gameops(kind, f"{streak} failures in a row at the map." if streak > 1 else "A failure at the map.")


def _alternating_concepts(ruling: Ruling, chain: tuple[str, ...]) -> tuple[str, str]:
    attunements = ruling.state.attunements
    if len(chain) < SHORTEST_CHAIN:
        raise Refusal("bad_chain", f"A chain needs at least {SHORTEST_CHAIN} cities.")
    for city, visits in Counter(chain).items():
        if visits > 1:
            raise Refusal("bad_chain", f"{city} is in the chain more than once.")
        if city not in attunements:
            raise Refusal("bad_chain", f"{city} is not attuned.")
    for one, other in pairwise(chain):
        if other not in ruling.board.neighbours[one]:
            raise Refusal("bad_chain", f"No route joins {one} and {other}.")
    pair = attunements[chain[0]], attunements[chain[1]]
    for step, city in enumerate(chain):
        if attunements[city] != pair[step % 2]:
            raise Refusal("bad_chain", f"{city} breaks the alternation of {pair[0]} and {pair[1]}.")
    return pair


def _spend_stake(ruling: Ruling, city: str, concept: str) -> None:
    """A move settles its mover's stake, however it was entered. With no mover, a stake for that very move."""
    ruling.withdraw_stakes(
        seat
        for seat, stake in ruling.state.stakes.items()
        if stake.character == ruling.by or (ruling.by is None and (stake.city, stake.concept) == (city, concept))
    )


def _record(
    ruling: Ruling,
    kind: Literal["attune", "oscillate", "road"],
    cities: tuple[str, ...],
    concepts: tuple[str, ...] = (),
) -> None:
    move = Move(
        seq=ruling.occasion.seq,
        at=ruling.now,
        kind=kind,
        result=ruling.result,
        cost=ruling.cost,
        cities=cities,
        concepts=concepts,
        by=ruling.by,
        payouts=tuple(ruling.payouts),
        quiet=ruling.quiet,
        faults=ruling.faults,
        why=tuple(ruling.why),
    )
    ruling.emit(MoveMade(move))
    for note in ruling.state.notes:
        if note.city in cities or (note.character and note.character == ruling.by):
            ruling.reminders.append(f"{note.ref or 'A ref'} on {note.city or note.character}: {note.text}")
