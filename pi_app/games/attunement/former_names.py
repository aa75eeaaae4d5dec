"""A ref amends with the names that characters have now, but the command is judged when they may have had others."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec.structs import replace

from pi_app.games.attunement.commands import Batch, Correct
from pi_app.games.attunement.events import CharacterRenamed
from pi_app.games.attunement.state import State
from pi_app.games.interface import Command, Step
from pi_app.games.names import name_key

CHARACTER_FIELDS = ("by", "caster", "character", "target")

CommandT = TypeVar("CommandT", bound=Command)


def as_named_then(command: Command, then: State, later: Iterable[Step]) -> Command:
    """The command with each character under the name that they had `then`, before any `later` rename."""
    renames = [event for step in later for event in step.events if isinstance(event, CharacterRenamed)]

    def name_then(typed: str) -> str:
        names = [typed]
        for rename in reversed(renames):
            if name_key(rename.new) in map(name_key, names):
                names.append(rename.old)
        known = [name for name in names if then.character_names.get(name)]
        # The right spelling may have been on the roster all along, while the wrong one had the skills.
        playing = [name for name in known if then.character_names.get(name) in then.characters]
        return (playing or known or names)[0]

    return _renamed(command, name_then) if renames else command


def _renamed(command: CommandT, name: Callable[[str], str]) -> CommandT:
    if isinstance(command, Batch):
        return replace(command, moves=tuple(_renamed(move, name) for move in command.moves))
    if isinstance(command, Correct):
        cooldowns = {name(typed): minutes for typed, minutes in command.cooldowns.items()}
        built_road = {name(typed): built for typed, built in command.built_road.items()}
        return replace(command, cooldowns=cooldowns, built_road=built_road)
    named = {field: getattr(command, field, None) for field in CHARACTER_FIELDS}
    return replace(command, **{field: name(typed) for field, typed in named.items() if typed})
