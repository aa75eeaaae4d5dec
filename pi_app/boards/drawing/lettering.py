"""Words as the outlines of one shipped font, so that every browser and printer draws them alike."""

from __future__ import annotations

from functools import cache
from html import escape
from pathlib import Path
from typing import NamedTuple

from fontTools.pens.svgPathPen import SVGPathPen  # type: ignore[import-untyped]
from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

from pi_app.boards.drawing.svg import Point, tag, transformed

FONT = Path(__file__).with_name("Alegreya-Bold.ttf")
EM = 1000
# How far letters reach above and below their line, in ems.
ASCENT, DESCENT = 0.76, 0.25
MISSING_GLYPH_ADVANCE = 0.7


class Glyph(NamedTuple):
    outline: str
    advance: int


class Face(NamedTuple):
    glyphs: dict[str, Glyph]
    kerning: dict[str, int]


@cache
def _face() -> Face:
    with TTFont(FONT) as font:
        shapes, glyphs = font.getGlyphSet(), {}
        letters = {name: chr(code) for code, name in font.getBestCmap().items()}
        for code, name in font.getBestCmap().items():
            pen = SVGPathPen(shapes, ntos=lambda value: str(round(value)))
            shapes[name].draw(pen)
            glyphs[chr(code)] = Glyph(pen.getCommands(), shapes[name].width)
        pairs = font["kern"].kernTables[0].kernTable
        return Face(glyphs, {letters[one] + letters[other]: shift for (one, other), shift in pairs.items()})


def _offsets(text: str, spacing: float) -> list[float]:
    """Where each letter starts, and last where the text ends, in the font's units."""
    face, offsets = _face(), [0.0]
    for index, letter in enumerate(text):
        advance = face.glyphs[letter].advance if letter in face.glyphs else MISSING_GLYPH_ADVANCE * EM
        offsets.append(offsets[-1] + advance + face.kerning.get(text[index : index + 2], 0) + spacing * EM)
    offsets[-1] -= spacing * EM
    return offsets


def text_width(text: str, size: float, spacing: float = 0) -> float:
    return _offsets(text, spacing)[-1] * size / EM


class Lettering:
    """Draws text as SVG, and remembers which glyph outlines the drawing must define."""

    def __init__(self) -> None:
        self._used: set[str] = set()

    def write(
        self, text: str, at: Point, size: float, *, spacing: float = 0, within: float | None = None, left: bool = False
    ) -> str:
        """Text whose line is centred on `at`, or starts there, made smaller if it is wider than `within`."""
        *offsets, width = _offsets(text, spacing)
        scale = min(size / EM, within / width) if within and width > 0 else size / EM
        if set(text) <= _face().glyphs.keys():
            self._used.update(text)
            letters = [
                tag("use", href=f"#g{ord(letter)}", x=round(offset))
                for letter, offset in zip(text, offsets, strict=True)
                if letter != " "
            ]
        else:
            # A script that the font lacks is left to the viewer's own fonts.
            printable = escape(_spoken(text))
            letters = [tag("text", printable, x=width / 2, font_size=EM, font_family="serif", text_anchor="middle")]
        return transformed(
            (at[0] - (0 if left else width * scale / 2), at[1]), scale, *letters, aria_label=_spoken(text)
        )

    def definitions(self) -> str:
        glyphs = _face().glyphs
        return "".join(
            tag("path", id=f"g{ord(letter)}", d=glyphs[letter].outline, transform="scale(1 -1)")
            for letter in sorted(self._used - {" "})
        )


def _spoken(text: str) -> str:
    return "".join(filter(str.isprintable, text))
