"""What a ref should know before adopting a board: whether it can be played to the end, and how it differs."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import combinations

from msgspec import Struct
from msgspec.structs import asdict

from pi_app.boards.roster import miscounted
from pi_app.boards.sheet import short_list
from pi_app.games.attunement import laws
from pi_app.games.attunement.board import ELEMENTS, Board
from pi_app.games.names import name_key

MOST_GUESSES = 20_000
# A deadlock is narrowed by leaving out one city at a time, and each try is a search.
MOST_TRIED_WITHOUT = 60
MOST_LISTED = 300
DEADLOCK = "Some neighbours must share a concept"
# Colours nearer than this, in RGB, are taken for each other by a camera and in a dim tent. The nearest two of the
# shipped board are 63 apart.
ALIKE_COLOURS = 40
BARE_COLOUR = "#141414"
LONGEST_GLYPH = 3
# The scripts of the font that stickers are printed in.
PRINTED_SCRIPTS = ("LATIN", "GREEK", "CYRILLIC")


class SearchTooLong(Exception):
    pass


def warnings(board: Board) -> list[str]:
    """All that is doubtful about a board that can be played on."""
    return [*map_warnings(board), *_concept_warnings(board), *_roster_warnings(board)]


def map_warnings(board: Board) -> list[str]:
    """The reasons why this board cannot be wholly attuned, if there are any."""
    found = []
    first = next(iter(board.cities))
    if cut_off := board.cities.keys() - laws.joined_to([first], board, within=board.cities):
        found.append(f"The board is disconnected: no routes lead from {first} to {short_list(cut_off)}.")

    open_cities = {city: "" for city in board.cities if board.allowed(city)}
    if closed := board.cities.keys() - open_cities.keys():
        found.append(f"No concept is allowed in {short_list(closed)}, so the board cannot be wholly attuned.")
    if stranded := open_cities.keys() - laws.anchored(board, open_cities):
        found.append(f"No Wonder can anchor {short_list(stranded)}, so the board cannot be wholly attuned.")
    try:
        if deadlock := deadlocked(board):
            found.append(f"{DEADLOCK} among {short_list(deadlock, 12)}, so the board cannot be wholly attuned.")
    except SearchTooLong:
        found.append("No way was found to attune every city at once, though there may be one.")
    return found


def _concept_warnings(board: Board) -> Iterator[str]:
    def alike(one: str, other: str) -> bool:
        return math.dist(bytes.fromhex(one[1:]), bytes.fromhex(other[1:])) < ALIKE_COLOURS

    pairs = list(combinations(board.concepts.items(), 2))
    for shared, names in {
        "colours": [f"{a} and {b}" for (a, one), (b, other) in pairs if alike(one.colour, other.colour)],
        "glyphs": [f"{a} and {b}" for (a, one), (b, other) in pairs if one.glyph == other.glyph],
        "stickers’ names": [
            f"{a} and {b}" for (a, one), (b, other) in pairs if name_key(one.sticker) == name_key(other.sticker)
        ],
    }.items():
        if names:
            yield f"These concepts look alike, by their {shared}: {short_list(names)}."
    if dark := [name for name, each in board.concepts.items() if alike(each.colour, BARE_COLOUR)]:
        yield f"The stickers of {short_list(dark)} look like the black ones that mean bare."
    if unprintable := [name for name, each in board.concepts.items() if not _fits_a_sticker(each.glyph)]:
        yield (
            f"The glyph of {short_list(unprintable)} cannot be drawn on a sticker. "
            f"Use up to {LONGEST_GLYPH} Latin, Greek or Cyrillic letters."
        )
    drawn = {each.element for each in board.concepts.values() if each.available}
    if lacking := [element for element in ELEMENTS if element not in drawn]:
        yield f"No concept of {' or '.join(lacking)} can be drawn, so channels cannot be opened for those who apply it."
    allowed = {concept for each in board.magisteria.values() for concept in each.allows}
    if useless := [name for name, each in board.concepts.items() if each.available and name not in allowed]:
        yield f"No Magisterium allows {short_list(useless)}, so whoever draws it can only fail."


def _fits_a_sticker(glyph: str) -> bool:
    letters = unicodedata.normalize("NFC", glyph)
    printed = (letter.isascii() or unicodedata.name(letter, "").startswith(PRINTED_SCRIPTS) for letter in letters)
    return len(letters) <= LONGEST_GLYPH and all(printed)


def _roster_warnings(board: Board) -> Iterator[str]:
    if names := miscounted(board.roster):
        yield (
            f"Concepts and elements disagree in number for {short_list(names, 20)}. "
            "Each element should give one concept. A ref can draw afresh when opening their channels."
        )


def full_attunement(board: Board) -> dict[str, str] | None:
    """A concept for each city that allows any, with no clash, or None if there can be none."""
    hard, easy = _split(board, set(board.cities))
    chosen = _search(board, {city: set(board.allowed(city)) for city in hard})
    if chosen is not None:
        for city in reversed(easy):
            chosen[city] = min(set(board.allowed(city)) - {chosen.get(other) for other in board.neighbours[city]})
    return chosen


def deadlocked(board: Board) -> set[str]:
    """A few cities that cannot all be attuned at once, or none if every city can. Raises `SearchTooLong`."""

    def solvable(cities: set[str]) -> bool:
        return _search(board, {city: set(board.allowed(city)) for city in cities}) is not None

    hard, _ = _split(board, set(board.cities))
    # Networks are searched apart, or every way to colour one would be tried against another that has none.
    while hard:
        hard -= (stuck := set(laws.joined_to([min(hard)], board, within=hard)))
        if not solvable(stuck):
            with suppress(SearchTooLong):
                for city in sorted(stuck)[:MOST_TRIED_WITHOUT]:
                    if city in stuck and not solvable(rest := _split(board, stuck - {city})[0]):
                        stuck = rest
            return stuck
    return set()


def _split(board: Board, cities: set[str]) -> tuple[set[str], list[str]]:
    """The hard cities, and the easy ones. One with more concepts than undecided neighbours can be left until last."""
    hard, easy = {city for city in cities if board.allowed(city)}, []
    while free := sorted(city for city in hard if len(board.allowed(city)) > len(board.neighbours[city] & hard)):
        hard.difference_update(free)
        easy += free
    return hard, easy


def _search(board: Board, options: dict[str, set[str]]) -> dict[str, str] | None:
    """Colour the graph depth first, always trying the city with the fewest concepts left."""
    stack: list[tuple[dict[str, str], dict[str, set[str]]]] = [({}, options)]
    for _ in range(MOST_GUESSES):
        if not stack:
            return None
        chosen, left = stack.pop()
        if not left:
            return chosen
        city = min(left, key=lambda each: (len(left[each]), each))
        for concept in sorted(left[city]):
            narrowed = left | {other: left[other] - {concept} for other in board.neighbours[city] if other in left}
            del narrowed[city]
            stack.append((chosen | {city: concept}, narrowed))
    raise SearchTooLong


def differences(old: Board, new: Board) -> list[str]:
    """A sentence for each way in which the new board differs from the old."""
    found = [f"Name: {new.name}, in place of {old.name}."] * (old.name != new.name)
    found += ["The map's picture or size changes."] * (old.artwork != new.artwork)
    for (kind, before), after in zip(_lists(old).items(), _lists(new).values(), strict=True):
        found += _compared(kind, before, after)
    return found


def _lists(board: Board) -> dict[str, Mapping[str, object]]:
    return {
        "Cities": board.cities,
        "Routes": {f"{route.one}–{route.other} by {route.kind}": None for route in board.routes},
        "Wonders": board.wonders,
        "Links": {"–".join(link): None for link in board.links},
        "Concepts": board.concepts,
        "Magisteria": board.magisteria,
        "Characters on the roster": board.roster,
        "Texts": board.texts.concepts | board.texts.faults,
    }


def _compared(kind: str, before: Mapping[str, object], after: Mapping[str, object]) -> Iterator[str]:
    both = before.keys() & after.keys()
    changed = [name + _how(before[name], after[name]) for name in both if before[name] != after[name]]
    added, removed = after.keys() - before.keys(), before.keys() - after.keys()
    for verb, names in (("added", added), ("removed", removed), ("changed", changed)):
        if names:
            yield f"{kind} {verb}: {short_list(names, MOST_LISTED)}."


def _how(old: object, new: object) -> str:
    """As in " (sign from Leo to Virgo)"."""
    if not (isinstance(old, Struct) and isinstance(new, Struct)):
        return ""
    was = asdict(old)
    changes = (
        f"{field.replace('_', ' ')} from {_shown(was[field])} to {_shown(value)}"
        for field, value in asdict(new).items()
        if value != was[field]
    )
    return f" ({'; '.join(changes)})"


def _shown(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:g}"
        case tuple():
            return " + ".join(value) or "none"
    return str(value or "none")[:60]
