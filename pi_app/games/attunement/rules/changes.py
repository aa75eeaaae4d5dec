"""A ref's changes to the map and its rules. None costs, pays or counts as a move."""

from __future__ import annotations

import math
from typing import Any

from msgspec import UNSET
from msgspec.structs import asdict, replace

from pi_app.games.attunement.board import Board, Route
from pi_app.games.attunement.commands import (
    Adopt,
    Allow,
    Annex,
    ChangeRoute,
    Correct,
    Road,
    SetBoost,
    SetHouseRules,
)
from pi_app.games.attunement.events import (
    BoardAdopted,
    BoostSet,
    CitiesSet,
    CityAnnexed,
    CityClaimed,
    ConceptsAllowed,
    CountersSet,
    HouseRulesSet,
    RouteChanged,
    StreakSet,
)
from pi_app.games.attunement.house_rules import HouseRules
from pi_app.games.attunement.reprints import outdated_by_rules, reprint_reminder
from pi_app.games.attunement.ruling import Ruling
from pi_app.games.attunement.state import Boost, State
from pi_app.games.interface import Refusal

CORRECTIONS_NAMED = 3
ROAD_USED = {True: "used", False: "unused"}


def alter_route(ruling: Ruling, command: Road | ChangeRoute) -> Route:
    find = ruling.board.city_names.find
    route = Route.between(find(command.one), find(command.other), command.kind)
    creating = command.change == "create"
    named = f"{route.kind} route from {route.one} to {route.other}"
    if route.one == route.other:
        raise Refusal("bad_route", "A route needs two different cities.")
    if creating and route in ruling.board.routes:
        raise Refusal("route_exists", f"There is already a {named}.")
    if not creating and route not in ruling.board.routes:
        raise Refusal("no_such_route", f"There is no {named}.")
    ruling.emit(RouteChanged(route, exists=creating))
    ruling.summary = f"{'Created' if creating else 'Destroyed'} the {named}"
    ruling.reminders.append(f"{'Draw' if creating else 'Strike out'} the {named} on the map.")
    return route


def change_route(ruling: Ruling, command: ChangeRoute) -> None:
    ruling.require_open_map()
    alter_route(ruling, command)
    ruling.repair_before_the_tent()


def allow(ruling: Ruling, command: Allow) -> None:
    ruling.require_open_map()
    magisterium = ruling.board.magisterium_names.find(command.magisterium)
    concepts = tuple(dict.fromkeys(map(ruling.board.concept_names.find, command.concepts)))
    was = ruling.board.magisteria[magisterium].allows
    ruling.emit(ConceptsAllowed(magisterium, concepts))
    ruling.summary = f"Changed the concepts of {magisterium} from {value_in_words(was)} to {value_in_words(concepts)}"
    ruling.repair_before_the_tent()


def annex(ruling: Ruling, command: Annex) -> None:
    ruling.require_open_map()
    city = ruling.board.city_names.find(command.city)
    magisterium = ruling.board.magisterium_names.find(command.magisterium) if command.magisterium else None
    was = ruling.board.cities[city].magisterium
    ruling.emit(CityAnnexed(city, magisterium))
    ruling.summary = f"{city} passed from {was or 'no Magisterium'} to {magisterium or 'no Magisterium'}"
    ruling.repair_before_the_tent()


def set_boost(ruling: Ruling, command: SetBoost) -> None:
    if command.city is not None and command.character is not None:
        raise Refusal("bad_boost", "A boost is on a city or on a character. Set one for each.")
    city = None if command.city is None else ruling.board.city_names.find(command.city)
    character = None if command.character is None else ruling.state.character_names.find(command.character)
    until = None if command.minutes is None else ruling.now + command.minutes * 60
    boosts = (each for each in ruling.state.boosts if each.in_force(ruling.now))
    was = next((each.level for each in boosts if (each.city, each.character) == (city, character)), 0)
    level = 0 if command.minutes == 0 else command.level
    ruling.emit(BoostSet(Boost(level, city, character, until)))
    lasting = f", for {command.minutes:g} min" if level and command.minutes else ""
    ruling.summary = (
        f"Boost on {city or character or 'the whole table'} from {was or 'none'} to {level or 'none'}{lasting}"
    )


def rules_named(command: SetHouseRules) -> dict[str, Any]:
    """The rules that a command sets, with each rung of the ladder as a rule of its own."""
    rules = {rule: value for rule, value in asdict(command).items() if value is not None and rule != "ladder"}
    nullable = {"oscillation_reward_cap": command.oscillation_reward_cap} | (
        asdict(command.ladder) if command.ladder else {}
    )
    return {rule: value for rule, value in (rules | nullable).items() if value is not UNSET}


def changed_rules(rules: HouseRules, command: SetHouseRules) -> HouseRules:
    named = rules_named(command)
    rungs = {rung: named.pop(rung) for rung in asdict(rules.ladder) if rung in named}
    return replace(rules, **named, ladder=replace(rules.ladder, **rungs))


def rule_changes(rules: HouseRules, command: SetHouseRules) -> list[str]:
    """As in "attune cost from 1 to 3"."""
    was = asdict(rules) | asdict(rules.ladder)
    return [
        f"{rule.replace('_', ' ')} from {value_in_words(was[rule])} to {value_in_words(value)}"
        for rule, value in rules_named(command).items()
        if value != was[rule]
    ]


def set_house_rules(ruling: Ruling, command: SetHouseRules) -> None:
    if command.stranded_cities_fall is not None:
        ruling.require_open_map()
    was = ruling.house_rules
    ruling.emit(HouseRulesSet(changed_rules(was, command)))
    ruling.summary = f"House rules: {'; '.join(rule_changes(was, command)) or 'no change'}"
    ruling.reminders += reprint_reminder(outdated_by_rules(was, ruling.house_rules))
    ruling.repair_before_the_tent()


def correct(ruling: Ruling, command: Correct) -> None:
    was, find_city, find_character = ruling.state, ruling.board.city_names.find, ruling.state.character_names.find
    find_concept = ruling.board.concept_names.find
    cities = {find_city(city): None if each is None else find_concept(each) for city, each in command.cities.items()}
    if cities:
        ruling.emit(CitiesSet(cities))
    changes: list[tuple[str, object, object]] = [
        (city, was.attunements.get(city, "bare"), concept or "bare") for city, concept in cities.items()
    ]
    for typed, times in command.times_paid.items():
        ruling.emit(CountersSet({(city := find_city(typed)): times}))
        changes.append((f"the payouts of {city}", was.times_paid.get(city, 0), times))
    if command.streak is not None:
        ruling.emit(StreakSet(command.streak))
        changes.append(("the streak", was.streak, command.streak))
    for typed, minutes in command.cooldowns.items():
        ruling.change_character(name := find_character(typed), rests_until=ruling.now + minutes * 60)
        left = max(0, math.ceil((was.character(name).rests_until - ruling.now) / 60))
        changes.append((f"the cooldown of {name}", left, f"{minutes:g} min"))
    for typed, built in command.built_road.items():
        ruling.change_character(name := find_character(typed), built_road=built)
        changes.append((f"the road of {name}", ROAD_USED[was.character(name).built_road], ROAD_USED[built]))
    named = [f"{what} from {old} to {new}" for what, old, new in changes]
    ruling.summary = f"Corrected {', '.join(named[:CORRECTIONS_NAMED]) or 'nothing'}"
    if rest := tuple(named[CORRECTIONS_NAMED:]):
        ruling.summary += f", and {len(rest)} more"
        ruling.details["also_corrected"] = rest
    _repair_correction(ruling, cities)


def _repair_correction(ruling: Ruling, cities: dict[str, str | None]) -> None:
    """A concept that its city cannot hold is the ref's own slip, so the tent hears nothing of it."""
    faults = ruling.repair()
    slips = {city: concept for city, concept in cities.items() if concept and city not in ruling.state.attunements}
    ruling.stickered |= slips.keys()
    ruling.details["cannot_hold"] = slips
    ruling.reminders += [cannot_hold_reminder(*each) for each in slips.items()]
    if slips:
        ruling.summary += f"; {', '.join(slips)} fell bare"
    else:
        ruling.feel("tent", faults)


def cannot_hold_reminder(city: str, concept: str) -> str:
    return f"{city} cannot hold {concept}, so it is bare."


def value_in_words(value: object) -> str:
    match value:
        case bool():
            return "on" if value else "off"
        case float():
            return f"{value:g}"
        case tuple():
            return ", ".join(map(str, value)) or "none"
    return "none" if value is None else str(value).replace("_", " ")


def adopt(ruling: Ruling, command: Adopt) -> None:
    """Change boards in mid-game. What is known of a city follows its name onto the new board."""
    ruling.require_open_map()
    old, board = ruling.state, command.board
    _check_adoption(old.board, command)
    ruling.make_bare(old.attunements)
    ruling.withdraw_stakes(stakes_lost(old, command))
    ruling.emit(BoardAdopted(board, command.same_map, command.printed))
    ruling.summary = f"{'Revised' if command.same_map else 'Adopted'} the board {board.name}"
    if old.board.cities and old.board.name != board.name:
        ruling.summary += f", in place of {old.board.name}"
    if command.rules:
        ruling.emit(HouseRulesSet(changed_rules(old.house_rules, command.rules)))
        ruling.summary += f". House rules: {'; '.join(rule_changes(old.house_rules, command.rules)) or 'no change'}"

    moved = {old_name: name for old_name in old.board.cities if (name := board.city_names.get(old_name))}
    for old_name, name in moved.items():
        if concept := board.concept_names.get(old.attunements.get(old_name, "")):
            ruling.emit(CitiesSet({name: concept}))
        if name == old_name:
            continue
        if old_name in old.times_paid:
            ruling.emit(CountersSet({name: old.times_paid[old_name]}))
        if old_name in old.claims:
            ruling.emit(CityClaimed(name, old.claims[old_name]))
    for boost in old.boosts:
        if boost.city and moved.get(boost.city) != boost.city:
            ruling.emit(BoostSet(replace(boost, level=0)))
            if boost.city in moved:
                ruling.emit(BoostSet(replace(boost, city=moved[boost.city])))
    ruling.repair_before_the_tent()


def stakes_lost(state: State, command: Adopt) -> list[int]:
    """The seats whose stakes an adoption ends: all on another map, and otherwise those whose concept has gone."""
    kept = command.board.concepts if command.same_map else {}
    return [seat for seat, stake in state.stakes.items() if stake.concept not in kept]


def _check_adoption(old: Board, command: Adopt) -> None:
    board, printed = command.board, command.printed or command.board
    # A board that is already in play is not held to the limits of size, or its roster could never be revised.
    if flaw := board.flaw() or printed.flaw() or (board.artwork != old.artwork and board.artwork.flaw()):
        raise Refusal("bad_board", f"{flaw} Check its folder with `wondertable board check`.")
    alike = (printed, old) if command.same_map else (printed,)
    if any((board.artwork, board.cities.keys()) != (each.artwork, each.cities.keys()) for each in alike):
        raise Refusal("bad_board", "Its picture or its cities differ, so it is not the same map.")
