"""A sheet of stickers for each concept, and one of the black ones that mean bare."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from pi_app.base.errors import Problem
from pi_app.boards.drawing import Point
from pi_app.games.attunement.board import Board
from pi_app.pdf.document import MUTED, Document, draw_ruler
from pi_app.pdf.paper import PAPERS, PRINTER_MARGIN, Size
from pi_app.printing.geometry import sticker_size

BARE = "#1c1c1c"
SMALLEST = 6
# Colour runs past the cutting line, so that an inexact cut leaves no white rim.
BLEED, GAP = 1.0, 1.0
HEADING = 14
# In diameters, from the middle of the sticker.
GLYPH_SIZE, GLYPH_BASELINE, GLYPH_WIDTH = 0.25, 0.42, 0.42
GLYPH_ANGLES = (0, 180)


def stickers_pdf(board: Board, paper: str) -> bytes:
    size = sticker_size(board)
    if size < SMALLEST:
        raise Problem(
            f"On an A0 map this board's stickers would be {size:.1f} mm across, and the least is {SMALLEST} mm. "
            "Raise sticker_diameter in board.toml."
        )
    pdf = Document(f"{board.name}: stickers", PAPERS[paper], numbered=False)
    sheets = [(f"{name} ({each.sticker})", each.colour, each.glyph) for name, each in board.concepts.items()]
    for title, colour, glyph in [*sheets, ("Bare (black)", BARE, "")]:
        pdf.add_page()
        pdf.text_style(13, bold=True)
        pdf.text(PRINTER_MARGIN, PRINTER_MARGIN + 4, title[:60])
        pdf.text_style(8, colour=MUTED)
        pdf.text(
            PRINTER_MARGIN,
            PRINTER_MARGIN + 9,
            f"Print on matt label paper. Cut into strips, and punch or cut {size:.0f} mm circles.",
        )
        for centre in centres(size, PAPERS[paper]):
            _sticker(pdf, centre, size, colour, glyph)
        draw_ruler(pdf, PRINTER_MARGIN, pdf.h - PRINTER_MARGIN)
    return pdf.to_bytes()


def centres(size: float, sheet: Size) -> Iterator[Point]:
    pitch = size + 2 * BLEED + GAP
    columns, rows = (
        int((sheet[0] - 2 * PRINTER_MARGIN) // pitch),
        int((sheet[1] - 2 * PRINTER_MARGIN - HEADING - 3) // pitch),
    )
    for row, column in product(range(rows), range(columns)):
        yield PRINTER_MARGIN + (column + 0.5) * pitch, PRINTER_MARGIN + HEADING + (row + 0.5) * pitch


def text_colour_on(colour: str) -> str:
    """Black or white, whichever has the greater contrast with this colour."""
    red, green, blue = ((level / 255) ** 2.2 for level in bytes.fromhex(colour[1:]))
    return "#000000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 else "#ffffff"


def write_glyph(pdf: Document, glyph: str, at: Point, size: float, *, within: float, on: str) -> None:
    """Centred on `at`, which is on its baseline. `size` is in mm, and shrinks if the glyph is too wide."""
    pdf.text_style(size * pdf.k, bold=True, colour=text_colour_on(on))
    if (width := pdf.get_string_width(glyph)) > within:
        pdf.set_font_size(size * pdf.k * within / width)
    pdf.text(at[0] - min(width, within) / 2, at[1], glyph)


def _sticker(pdf: Document, centre: Point, size: float, colour: str, glyph: str) -> None:
    """Draw one sticker. The camera reads the centre's colour, so the glyph goes at the rim, facing both ways."""
    x, y = centre
    pdf.set_fill_color(colour)
    pdf.circle(x, y, size / 2 + BLEED, "F")
    pdf.set_draw_color("#808080")
    pdf.set_line_width(0.1)
    pdf.circle(x, y, size / 2)
    for turn in GLYPH_ANGLES if glyph else ():
        with pdf.rotation(turn, x, y):
            write_glyph(
                pdf, glyph, (x, y + GLYPH_BASELINE * size), GLYPH_SIZE * size, within=GLYPH_WIDTH * size, on=colour
            )
