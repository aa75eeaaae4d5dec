"""What an entry of the journal can be found by: its words, characters, cities and kinds."""

from __future__ import annotations

import re
import sys
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct

from pi_app.games.attunement import events
from pi_app.games.attunement.cards import Card, Verdict
from pi_app.games.attunement.commands import Adopt, Batch
from pi_app.games.attunement.state import Boost, Note
from pi_app.games.interface import Actor, Command, Event, Step
from pi_app.games.names import name_key

MOST_WORDS = 10
# The fields of the map game's commands that name a character, for those that leave no mark on them.
CHARACTER_FIELDS = ("by", "caster", "character")


class Terms(Struct, frozen=True, gc=False):
    """Names are as `name_key` gives them. `text` has a space before each word."""

    text: str
    characters: tuple[str, ...]
    cities: tuple[str, ...]
    kinds: tuple[str, ...]

    def mentions(self, word: str) -> bool:
        """Whether a word begins so. "Asha" is not in "Euash: Aspardana"."""
        return f" {word}" in self.text


def words_to_find(typed: str) -> list[str]:
    return [name_key(word) for word in typed.split() if any(map(str.isalnum, word))][:MOST_WORDS]


def entered_by(actor: Actor) -> str:
    """As in "Maya", "seat 3", "panel" or "ref"."""
    return actor.name or (f"seat {actor.seat}" if actor.seat else actor.via or actor.role)


def terms_of(step: Step) -> Terms:
    commands = list(_commands_in(step))
    characters = [name for command in commands for field in CHARACTER_FIELDS if (name := getattr(command, field, None))]
    cities: list[str] = []
    for event in step.events:
        named, places = _subjects(event)
        characters += filter(None, named)
        cities += filter(None, places)
    said = [step.outcome.summary, step.outcome.result, step.actor.name or "", *characters, *cities]
    if isinstance(step.outcome, Verdict):
        said += _judged(step, step.outcome)
        # A board is thousands of words, and says nothing of what happened.
        said += _strings(msgspec.to_builtins([each for each in commands if not isinstance(each, Adopt)]))
    words = dict.fromkeys(word for text in dict.fromkeys(said) for part in text.split() for word in _words(part))
    return Terms(
        text="".join(f" {word}" for word in words),
        characters=_keys(str(name) for name in characters),
        cities=_keys(cities),
        kinds=tuple({str(each.__struct_config__.tag): None for each in (step.command, *commands) if each}),
    )


def _commands_in(step: Step) -> Iterator[Command]:
    """The command, both sides of an amendment, and the lines of a batch."""
    amendments = [event.amendment for event in step.events if isinstance(event, events.Amended)]
    for command in filter(None, [step.command, *(side for each in amendments for side in (each.was, each.now))]):
        yield command
        if isinstance(command, Batch):
            yield from command.moves


def _subjects(event: Event) -> tuple[Collection[str | None], Collection[str | None]]:
    """The characters and the cities that an event is about."""
    match event:
        case events.MoveMade(move):
            return [move.by], [*move.cities, *(payout.city for payout in move.payouts)]
        case events.CardRaised(Card() as card):
            return [card.by, *(each.character for each in (*card.settle, *card.owed))], [*card.place, *card.peel]
        case events.CitiesSet(cities) | events.CountersSet(cities):
            return (), cities
        case events.RouteChanged(route):
            return (), [route.one, route.other]
        case events.CityAnnexed(city):
            return (), [city]
        case events.CityClaimed(city, by):
            return [by], [city]
        case events.BoostSet(Boost() as about) | events.NoteAdded(Note() as about):
            return [about.character], [about.city]
        case events.CharacterSet(name):
            return [name], ()
        case events.CharacterRenamed(old, new):
            return [old, new], ()
    return (), ()


def _judged(step: Step, verdict: Verdict) -> Iterator[str]:
    yield from (*verdict.faults, *verdict.consequences)
    yield from (element for transfer in verdict.settle or () for element in transfer.quintessence)
    for event in step.events:
        if isinstance(event, events.MoveMade):
            move = event.move
            yield from (move.result, *move.concepts, *move.faults, *(payout.element for payout in move.payouts))


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings(each)


@lru_cache(maxsize=2048)
def _words(part: str) -> tuple[str, ...]:
    """A name such as "Mar-asim" is found by "marasim" and by "asim" too."""
    return tuple(filter(None, map(name_key, [part, *re.split(r"[-–_/'’]", part)])))


def _keys(names: Iterable[str]) -> tuple[str, ...]:
    return tuple({sys.intern(name_key(name)) for name in set(names)})
