"""Who is who in a tale. A player's id is their seat's number, until they have left and a newcomer takes that seat.

The leaver then gets an id that no seat has: 12 for the first to have given up seat 2, and 22 for the second.
"""

from __future__ import annotations

from collections.abc import Container
from functools import cache
from itertools import count
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

T = TypeVar("T")

# Marks a field that names a person. One that only marks a place at the table, such as whose turn it is, is an `int`.
PlayerId = Annotated[int, "player"]

# More than any seat's number, so that an id's last digit is still its seat.
ID_STEP = 10


def former_id(seat: int, taken: Container[int]) -> int:
    return next(each for each in count(seat + ID_STEP, ID_STEP) if each not in taken)


def renumbered(play: T, old: int, new: int) -> T:
    """A copy in which each `PlayerId` that was `old` is `new`, however deep in structs, tuples and dicts it lies."""

    def visit(value: Any, hint: Any) -> Any:
        if isinstance(value, Struct):
            hints = _hints(type(value))
            return replace(
                value, **{name: visit(getattr(value, name), hints[name]) for name in value.__struct_fields__}
            )
        parts = get_args(hint)
        if isinstance(value, dict) and parts:
            return {visit(key, parts[0]): visit(each, parts[1]) for key, each in value.items()}
        if isinstance(value, tuple) and parts:
            return tuple(visit(each, parts[0]) for each in value)
        is_id = hint == PlayerId or (get_origin(hint) in (Union, UnionType) and PlayerId in parts)
        return new if is_id and value == old else value

    return cast(T, visit(play, None))


@cache
def _hints(kind: type) -> dict[str, Any]:
    return get_type_hints(kind, include_extras=True)
