"""Two refs at once. A command with `since` is refused if a later one did the same, or changed what it sets."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress

from pi_app.games.attunement import commands, events
from pi_app.games.attunement.board import Route, link_between
from pi_app.games.attunement.rules.changes import rules_named
from pi_app.games.attunement.state import State
from pi_app.games.interface import Command, Event, Occasion, Past, Refusal, Stale, Step, Undo
from pi_app.games.names import name_key


def check(state: State, command: Command, occasion: Occasion) -> None:
    if occasion.since is None or occasion.past is None or occasion.since >= occasion.seq - 1:
        return
    try:
        moves = {move for line in _lines(command) for move in _moves_of(state, line)}
        subjects = {subject for line in _lines(command) for subject in _subjects_of(state, line)}
    except Refusal:
        return  # It names something unknown, and will be refused for that.
    if not (moves or subjects):
        return
    later = list(_later(occasion.past, occasion.since))[::-1]
    for step in later:
        if not isinstance(step.command, Undo) and not moves.isdisjoint(_moves_made(step)):
            raise Stale("just_entered", f'{who_entered(step)} just entered "{step.outcome.summary}".')
    for step in later:
        if not subjects.isdisjoint(_subjects_changed(state, step)):
            raise Stale("changed_meanwhile", f'{who_entered(step)} changed this meanwhile: "{step.outcome.summary}".')


def who_entered(step: Step) -> str:
    actor = step.actor
    if actor.seat:
        return f"Seat {actor.seat}"
    return actor.name or {"auto": "Auto mode", "panel": "The panel", "timer": "The table"}.get(actor.via or "", "A ref")


def _later(past: Past, since: int) -> Iterator[Step]:
    """An amendment counts as entering the command that it puts in."""
    for step in past.entered_after(since):
        yield step
        for event in step.events:
            if isinstance(event, events.Amended) and (amended := past.step(event.amendment.position)):
                yield amended


def _lines(command: Command) -> Iterable[Command]:
    return command.moves if isinstance(command, commands.Batch) else [command]


def _moves_of(state: State, command: Command) -> Iterator[Hashable]:
    city = state.board.city_names.find
    match command:
        case commands.Attune():
            yield "attune", frozenset([city(command.city)]), state.board.concept_names.find(command.concept)
        case commands.Oscillate():
            yield "oscillate", frozenset(map(city, command.cities))
        case commands.Road():
            yield "road", Route.between(city(command.one), city(command.other), "land"), command.change == "create"
        case _:
            yield from _payments_of(command)


def _payments_of(command: Command | None) -> Iterator[Hashable]:
    """Entered twice, these would take a player's coins or blood twice, as a move would."""
    match command:
        case commands.OpenChannels():
            yield "casting", name_key(command.target)
        case commands.Prepay():
            yield "credit", name_key(command.character), command.drachma
        case commands.Adjust():
            amounts = name_key(command.element or ""), command.amount, command.drachma
            yield "adjustment", name_key(command.character or ""), *amounts
        case commands.Owe():
            owed = frozenset((name_key(element), amount) for element, amount in command.quintessence.items())
            yield "debt", name_key(command.character or ""), command.drachma, owed


def _moves_made(step: Step) -> Iterator[Hashable]:
    yield from _payments_of(step.command)
    for event in step.events:
        match event:
            case events.MoveMade(move) if move.kind != "road":
                yield move.kind, frozenset(move.cities), *(move.concepts if move.kind == "attune" else ())
            case events.RouteChanged(route, exists) if isinstance(step.command, commands.Road | commands.Batch):
                yield "road", route, exists


def _subjects_of(state: State, command: Command) -> Iterable[Hashable]:
    board = state.board
    city, wonder = board.city_names.find, board.wonder_names.find
    match command:
        case commands.Road() | commands.ChangeRoute():
            return [Route.between(city(command.one), city(command.other), command.kind)]
        case commands.Allow():
            return [("magisterium", board.magisterium_names.find(command.magisterium))]
        case commands.Annex():
            return [("magisterium of", city(command.city))]
        case commands.SetWonder():
            return [("wonder", wonder(command.wonder))]
        case commands.ChangeLink():
            return [("link", link_between(wonder(command.one), wonder(command.other)))]
        case commands.SeatCharacter():
            return [("seat", command.seat)]
        case commands.SetBoost():
            character = command.character and state.character_names.find(command.character)
            return [("boost", command.city and city(command.city), character)]
        case commands.Grant() | commands.Revoke():
            return _skills_named(command)
        case commands.SetHouseRules():
            return [("rule", rule) for rule in rules_named(command)]
        case commands.MakeAvailable():
            return [("concept", board.concept_names.find(command.concept))]
        case commands.Correct():
            streak = [] if command.streak is None else ["streak"]
            counters = [("payouts", city(name)) for name in command.times_paid]
            return [*(("city", city(name)) for name in command.cities), *counters, *streak, *_limits_named(command)]
    return []


def _limits_named(command: commands.Correct) -> Iterator[Hashable]:
    """A character's rest and their one road, each under the kind of move that it limits."""
    yield from (("limit", "oscillate", name_key(name)) for name in command.cooldowns)
    yield from (("limit", "road", name_key(name)) for name in command.built_road)


def _skills_named(command: commands.Grant | commands.Revoke) -> list[Hashable]:
    return [("skill", name_key(command.character), name_key(skill)) for skill in command.skills]


def _subjects_changed(state: State, step: Step) -> Iterator[Hashable]:
    if isinstance(step.command, commands.Grant | commands.Revoke):
        yield from _skills_named(step.command)
    if isinstance(step.command, commands.SetHouseRules):
        yield from (("rule", rule) for rule in rules_named(step.command))
    if isinstance(step.command, commands.Correct):
        yield from _limits_named(step.command)
    for event in step.events:
        yield from _subjects_set(event)
        # What an amendment took out has changed too. It may name something that has since gone.
        if isinstance(event, events.Amended) and event.amendment.was:
            with suppress(Refusal):
                for line in _lines(event.amendment.was):
                    yield from _subjects_of(state, line)


def _subjects_set(event: Event) -> Iterable[Hashable]:
    match event:
        case events.RouteChanged(route):
            return [route]
        case events.ConceptsAllowed(magisterium):
            return [("magisterium", magisterium)]
        case events.CityAnnexed(city):
            return [("magisterium of", city)]
        case events.WonderSet(name):
            return [("wonder", name)]
        case events.LinkChanged(link):
            return [("link", link)]
        case events.CharacterSeated(seat):
            return [("seat", seat)]
        case events.BoostSet(boost):
            return [("boost", boost.city, boost.character)]
        case events.AvailabilitySet(concept):
            return [("concept", concept)]
        case events.CitiesSet(cities):
            return [("city", city) for city in cities]
        case events.MoveMade(move) if move.by:
            return [("limit", move.kind, name_key(move.by))]
        case events.CountersSet(times_paid):
            return [("payouts", city) for city in times_paid]
    return ["streak"] if isinstance(event, events.StreakSet) else []
