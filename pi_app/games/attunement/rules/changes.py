"""A ref's changes to the map and its rules. None costs, pays or counts as a move."""

from __future__ import annotations

from msgspec.structs import asdict, replace

from pi_app.games.attunement.board import Route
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
from pi_app.games.attunement.ruling import Ruling
from pi_app.games.attunement.state import Boost
from pi_app.games.interface import Refusal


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
    ruling.emit(ConceptsAllowed(magisterium, concepts))
    ruling.summary = f"Changed the concepts of {magisterium}"
    ruling.repair_before_the_tent()


def annex(ruling: Ruling, command: Annex) -> None:
    ruling.require_open_map()
    city = ruling.board.city_names.find(command.city)
    magisterium = ruling.board.magisterium_names.find(command.magisterium) if command.magisterium else None
    ruling.emit(CityAnnexed(city, magisterium))
    ruling.summary = f"{city} passed to {magisterium or 'no Magisterium'}"
    ruling.repair_before_the_tent()


def set_boost(ruling: Ruling, command: SetBoost) -> None:
    if command.city is not None and command.character is not None:
        raise Refusal("bad_boost", "A boost is on a city or on a character. Set one for each.")
    city = None if command.city is None else ruling.board.city_names.find(command.city)
    character = None if command.character is None else ruling.state.character_names.find(command.character)
    until = None if command.minutes is None else ruling.now + command.minutes * 60
    ruling.emit(BoostSet(Boost(command.level, city, character, until)))
    ruling.summary = f"Boost {command.level} on {city or character or 'the whole table'}"


def set_house_rules(ruling: Ruling, command: SetHouseRules) -> None:
    changes = {rule: value for rule, value in asdict(command).items() if value is not None}
    if "stranded_cities_fall" in changes:
        ruling.require_open_map()
    ruling.emit(HouseRulesSet(replace(ruling.state.house_rules, **changes)))
    ruling.summary = f"House rules: {', '.join(changes).replace('_', ' ') or 'no change'}"
    ruling.repair_before_the_tent()


def correct(ruling: Ruling, command: Correct) -> None:
    find_city, find_character = ruling.board.city_names.find, ruling.state.character_names.find
    corrected = []
    for typed, concept in command.cities.items():
        city = find_city(typed)
        ruling.emit(CitiesSet({city: None if concept is None else ruling.board.concept_names.find(concept)}))
        corrected.append(city)
    for typed, times in command.times_paid.items():
        ruling.emit(CountersSet({find_city(typed): times}))
        corrected.append(f"the payouts of {find_city(typed)}")
    if command.streak is not None:
        ruling.emit(StreakSet(command.streak))
        corrected.append("the streak")
    for typed, minutes in command.cooldowns.items():
        ruling.change_character(find_character(typed), rests_until=ruling.now + minutes * 60)
        corrected.append(f"the cooldown of {find_character(typed)}")
    for typed, built in command.built_road.items():
        ruling.change_character(find_character(typed), built_road=built)
        corrected.append(f"the road of {find_character(typed)}")
    ruling.summary = f"Corrected {', '.join(corrected[:3]) or 'nothing'}{'…' if corrected[3:] else ''}"
    ruling.repair_before_the_tent()


def adopt(ruling: Ruling, command: Adopt) -> None:
    """Change boards in mid-game. What is known of a city follows its name onto the new board."""
    ruling.require_open_map()
    old, board = ruling.state, command.board
    if flaw := board.flaw():
        raise Refusal("bad_board", f"{flaw} Check its folder with `wondertable board check`.")
    if command.same_map and (board.artwork, board.cities.keys()) != (old.board.artwork, old.board.cities.keys()):
        raise Refusal("bad_board", "Its picture or its cities differ, so it is not the same map.")
    ruling.make_bare(old.attunements)
    ruling.withdraw_stakes([] if command.same_map else old.stakes)
    ruling.emit(BoardAdopted(board, command.same_map))
    ruling.summary = f"{'Revised' if command.same_map else 'Adopted'} the board {board.name}"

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
