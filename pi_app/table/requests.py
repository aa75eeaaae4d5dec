"""Commands as JSON: checking them, and saying plainly what is wrong with one."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec

from pi_app.games.interface import AnyGame, Command, Malformed, Refusal, Undo

LARGEST_COMMAND = 256 * 1024
LONGEST_ID = 200


class Request(NamedTuple):
    game: str
    command: Command
    id: str | None = None
    since: int | None = None


def decode_object(text: bytes | str) -> dict[str, Any]:
    if len(text) > LARGEST_COMMAND:
        raise Refusal("too_large", f"A command may be at most {LARGEST_COMMAND // 1024} kB.")
    try:
        return msgspec.json.decode(text, type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Malformed("bad_json", f'A command is one JSON object, such as {{"do": "undo"}}. {error}.') from error


def id_of(fields: Mapping[str, Any]) -> str | None:
    given = fields.get("id")
    if given is None:
        return None
    if type(given) not in (str, int) or not 0 < len(str(given)) <= LONGEST_ID:
        raise Malformed("bad_command", f"An id is a string of 1 to {LONGEST_ID} characters, or a whole number.")
    return str(given)


def since_of(fields: Mapping[str, Any]) -> int | None:
    given = fields.get("since")
    if given is None or (type(given) is int and given >= 0):
        return given
    raise Malformed("bad_command", '"since" is the seq at which the command was begun, such as 41.')


def game_of(fields: Mapping[str, Any], games: Mapping[str, AnyGame]) -> AnyGame:
    name = fields.get("game")
    if name is None:
        return next(iter(games.values()))
    if not isinstance(name, str) or name not in games:
        raise Malformed("unknown_game", f"There is no such game. Choose from {', '.join(games)}.")
    return games[name]


def command_of(fields: Mapping[str, Any], game: AnyGame) -> Command:
    known: tuple[type[Command], ...] = (*game.commands, Undo)
    kinds = {kind.__struct_config__.tag: kind for kind in known}
    do = fields.get("do")
    if not isinstance(do, str) or do not in kinds:
        raise Malformed("unknown_command", f'"do" must be one of {", ".join(sorted(map(str, kinds)))}.')
    try:
        return msgspec.convert({key: fields[key] for key in fields if key not in ("game", "id", "since")}, kinds[do])
    except msgspec.ValidationError as error:
        cause = (
            re.sub(r" - at `\$\.(.*)`", r" for `\1`", str(error))
            .replace("Object missing", "Missing")
            .replace("Object contains", "It has an")[:300]
        )
        raise Malformed("bad_command", f'This "{do}" command is malformed. {cause}.') from error
