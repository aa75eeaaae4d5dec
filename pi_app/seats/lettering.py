"""Any text in the characters that every HD44780 has: ASCII, and the glyphs that the firmware adds."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

# In the order of firmware/core/glyphs.c. The common ROM has other shapes in place of the last two.
GLYPHS = "▶▼▲…·×\\~"
UNKNOWN = "?"

_SPELLINGS = str.maketrans(
    {"ß": "ss", "Þ": "Th", "þ": "th", "Ð": "D", "ð": "d", "→": "->", "←": "<-", "•": "·", "★": "*", "⁄": "/"}  # noqa: RUF001
)
_MARKS = {"Pd": "-", "Pi": "'", "Pf": "'", "Lm": "'", "Mn": "", "Cf": "", "Cc": " ", "Zl": " ", "Zp": " "}
_LETTER = re.compile(r"(LATIN|GREEK|CYRILLIC) (CAPITAL|SMALL) (?:LETTER|LIGATURE) (?:DOTLESS |FINAL |SHORT )?(\w+)")
_CODES = {ord(glyph): code for code, glyph in enumerate(GLYPHS)}
_SHAPES = dict(enumerate(GLYPHS))


def displayable(text: str) -> str:
    """Accents are dropped and other letters spelled in Latin ones, so "Zoë Ørsted" reads "Zoe Orsted"."""
    return " ".join("".join(map(_spell, text)).split())


def to_cells(rows: Iterable[str]) -> bytes:
    return "".join(rows).translate(_CODES).encode("ascii")


def from_cells(cells: bytes) -> str:
    return cells.decode("ascii", "replace").translate(_SHAPES)


def _spell(character: str) -> str:
    if " " <= character <= "~" or character in GLYPHS:
        return character
    plainer = unicodedata.normalize("NFKD", character).translate(_SPELLINGS)
    if plainer != character:
        return "".join(map(_spell, plainer))
    if letter := _LETTER.match(unicodedata.name(character, "")):
        sound = _sound(letter[1], letter[3])
        return sound.capitalize() if letter[2] == "CAPITAL" else sound.lower()
    return _MARKS.get(unicodedata.category(character), UNKNOWN)


def _sound(script: str, name: str) -> str:
    """A letter's Unicode name holds its sound: O (with stroke), THeta, Delta, eL, ZHe."""
    if script == "GREEK":
        return name[:2] if name[:2] in ("TH", "PH", "CH", "PS") else name[0]
    if script == "CYRILLIC":
        if name in ("HARD", "SOFT"):
            return ""
        name = {"GHE": "G", "IE": "E", "YERU": "Y"}.get(name, name)
        return name if len(name) == 1 or name[0] == "Y" else name.strip("EA")
    return name if len(name) <= 2 else name[0]
