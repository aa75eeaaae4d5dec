"""A keepsake: the written record of a tale, as data that a web page and a PDF both lay out."""

from __future__ import annotations

from msgspec import Struct

from pi_app.games.screen import Link

PAST_GAMES = Link("Past story games", "/public/stories")


class Passage(Struct, frozen=True):
    """A paragraph that opens with `lead` in bold. An `aside` is a detail of the one before, indented and smaller."""

    text: str
    lead: str = ""
    aside: bool = False


class Tally(Struct, frozen=True):
    """A table, such as an itemised score."""

    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class Chapter(Struct, frozen=True):
    heading: str
    parts: tuple[Passage | Tally, ...]


class Keepsake(Struct, frozen=True):
    title: str
    subtitle: str
    chapters: tuple[Chapter, ...]
    credit: str
