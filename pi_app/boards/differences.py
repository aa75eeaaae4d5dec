"""How one board differs from another, in sentences for a ref about to swap them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from pi_app.boards.soundness import some
from pi_app.games.attunement.board import Board


def differences(old: Board, new: Board) -> list[str]:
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
            yield f"{kind} {verb}: {some(names)}."
