"""The Wonders' dials and golden strings as things on the table: what each should show, and the chore if it does not."""

from __future__ import annotations

from collections.abc import Mapping

from msgspec import Struct

from pi_app.games.attunement.board import SIGNS, Board, link_between
from pi_app.games.attunement.zodiac import golden_strings

NO_SIGN, TIED, UNTIED = "no sign", "tied", "untied"

Wonders = tuple[str, ...]
"""Names an indicator: the one Wonder of a dial, or the two of a string in alphabetical order."""


class Indicator(Struct, frozen=True):
    """`wanted` is the one of its `states` that the game has."""

    wonders: Wonders
    title: str
    states: tuple[str, ...]
    wanted: str


def indicator(board: Board, wonders: Wonders) -> Indicator:
    if len(wonders) == 1:
        sign = board.wonders[wonders[0]].sign
        return Indicator(wonders, f"{wonders[0]}'s dial", (*SIGNS, NO_SIGN), sign or NO_SIGN)
    tied = wonders in {link_between(string.one, string.other) for string in golden_strings(board)}
    title = "the golden string between {} and {}".format(*wonders)
    return Indicator(wonders, title, (TIED, UNTIED), TIED if tied else UNTIED)


def indicator_chores(board: Board, seen: Mapping[Wonders, str]) -> list[str]:
    """What a ref must do for the table to show what the game has. Nothing that is seen ever changes the game."""
    known = (indicator(board, wonders) for wonders in sorted(seen) if set(wonders) <= board.wonders.keys())
    return [_chore(each) for each in known if seen[each.wonders] != each.wanted]


def _chore(wrong: Indicator) -> str:
    if wrong.wanted in (TIED, UNTIED):
        return f"{'Tie' if wrong.wanted == TIED else 'Take off'} {wrong.title}"
    return f"Turn {wrong.title} back to {wrong.wanted}"
