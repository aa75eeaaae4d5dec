"""The ring of signs, and the golden strings between linked Wonders."""

from __future__ import annotations

from msgspec import Struct

from pi_app.games.attunement.board import SIGNS, Board


class String(Struct, frozen=True):
    """A golden string along the arc from `sign`, where `one` stands, to the next sign, where `other` does."""

    sign: str
    one: str
    other: str


def next_sign(sign: str) -> str:
    return SIGNS[(SIGNS.index(sign) + 1) % len(SIGNS)]


def golden_strings(board: Board) -> tuple[String, ...]:
    strings = []
    for link in board.links:
        for one, other in (link, link[::-1]):
            sign = board.wonders[one].sign
            if sign and board.wonders[other].sign == next_sign(sign):
                strings.append(String(sign, one, other))
    return tuple(sorted(strings, key=lambda string: SIGNS.index(string.sign)))


def golden_arcs(board: Board) -> tuple[str, ...]:
    """The signs at which a golden arc begins."""
    return tuple(dict.fromkeys(string.sign for string in golden_strings(board)))


def linked_to(board: Board, wonder: str) -> tuple[str, ...]:
    return tuple(sorted(end for link in board.links if wonder in link for end in link if end != wonder))
