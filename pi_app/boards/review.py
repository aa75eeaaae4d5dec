"""What a ref should know before adopting a board: whether it can be played to the end, and how it differs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from pi_app.games.attunement import laws
from pi_app.games.attunement.board import Board

MOST_GUESSES = 20_000


class SearchTooLong(Exception):
    pass


def warnings(board: Board) -> list[str]:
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
        if full_attunement(board) is None:
            found.append("Some neighbours must share a concept, so the board cannot be wholly attuned.")
    except SearchTooLong:
        found.append("No way was found to attune every city at once, though there may be one.")
    return found


def full_attunement(board: Board) -> dict[str, str] | None:
    """A concept for each city that allows any, with no clash, or None if there can be none."""
    options = {city: set(board.allowed(city)) for city in board.cities if board.allowed(city)}

    # A city with more concepts than undecided neighbours can always be left until last.
    hard, easy = set(options), []
    while free := sorted(city for city in hard if len(options[city]) > len(board.neighbours[city] & hard)):
        hard.difference_update(free)
        easy += free

    chosen = _search(board, {city: options[city] for city in hard})
    if chosen is not None:
        for city in reversed(easy):
            chosen[city] = min(options[city] - {chosen.get(other) for other in board.neighbours[city]})
    return chosen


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


def short_list(things: Iterable[str]) -> str:
    """The first five names in order, and how many more there are."""
    names = sorted(things)
    return ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")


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
    changed = {name for name in before.keys() & after.keys() if before[name] != after[name]}
    added, removed = after.keys() - before.keys(), before.keys() - after.keys()
    for verb, names in (("added", added), ("removed", removed), ("changed", changed)):
        if names:
            yield f"{kind} {verb}: {short_list(names)}."
