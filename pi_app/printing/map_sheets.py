"""The map on one A0 sheet, or on many small ones with a page that shows how to join them."""

from __future__ import annotations

import io
from collections.abc import Mapping

from pi_app.boards.artwork import shrunk_jpeg
from pi_app.boards.drawing import Point, map_svg, places, view_box
from pi_app.games.attunement.board import Board
from pi_app.pdf.document import INK, MUTED, Document, draw_ruler
from pi_app.pdf.paper import PAPERS, POSTER
from pi_app.pdf.shared_svg import SharedSvg
from pi_app.printing.geometry import MARGIN, OVERLAP, Area, Tile, Tiling, map_size, mm_per_pixel, sticker_size

HOLE_MARK_RADIUS = 1.0


DIAGRAM_HEIGHT = 125
MARK_GAP, MARK_LENGTH = 0.8, 5


class PrintedMap:
    """A board's map, stored once in a PDF, from which any area can be drawn on a page."""

    def __init__(self, pdf: Document, board: Board, files: Mapping[str, bytes]) -> None:
        self._pdf, self._box, self._scale = pdf, view_box(board), mm_per_pixel(board)
        self.whole = Area(0, 0, *map_size(board))
        self.holes = [self._in_mm(point) for points in places(board).values() for point in points]
        self._drawing = SharedSvg(pdf, map_svg(board, board, files), map_size(board))
        art = board.artwork
        # The drawing's own copy of a picture is only large enough for phones.
        self._picture = shrunk_jpeg(files[art.picture]) if art.picture else None
        self._picture_area = Area(*self._in_mm((0, 0)), art.width * self._scale, art.height * self._scale)

    def draw(self, area: Area, at: Point) -> None:
        """Put this area of the map on the page, with its top left corner `at`."""
        left, top = at[0] - area.x, at[1] - area.y
        with self._pdf.rect_clip(*at, area.width, area.height), self._pdf.local_context():
            self.draw_unmarked((left, top))
            for x, y in self.holes:
                if area.is_near((x, y), 2 * HOLE_MARK_RADIUS):
                    _mark_hole(self._pdf, left + x, top + y)

    def draw_unmarked(self, at: Point, scale: float = 1) -> None:
        self._drawing.draw(at, scale)
        if self._picture:
            x, y, width, height = (each * scale for each in self._picture_area)
            self._pdf.image(io.BytesIO(self._picture), at[0] + x, at[1] + y, width, height)

    def _in_mm(self, point: Point) -> Point:
        return (point[0] - self._box[0]) * self._scale, (point[1] - self._box[1]) * self._scale


def _mark_hole(pdf: Document, x: float, y: float) -> None:
    """Mark where to drill for an LED. It shows on black and white dots, and is too small to be read as a sticker."""
    pdf.set_draw_color(INK)
    pdf.set_fill_color("#ffffff")
    pdf.set_line_width(0.25)
    pdf.circle(x, y, HOLE_MARK_RADIUS, "DF")
    pdf.line(x - HOLE_MARK_RADIUS, y, x + HOLE_MARK_RADIUS, y)
    pdf.line(x, y - HOLE_MARK_RADIUS, x, y + HOLE_MARK_RADIUS)


def map_pdf(board: Board, files: Mapping[str, bytes], paper: str) -> bytes:
    pdf = Document(f"{board.name}: the map", PAPERS[paper], numbered=False)
    printed = PrintedMap(pdf, board, files)
    if paper == POSTER:
        pdf.add_page("L" if printed.whole.width > printed.whole.height else "P")
        printed.draw(printed.whole, ((pdf.w - printed.whole.width) / 2, (pdf.h - printed.whole.height) / 2))
        return pdf.to_bytes()
    tiling = Tiling.of(printed.whole, PAPERS[paper])
    _instructions(pdf, board, printed, tiling)
    for tile in tiling.tiles:
        pdf.add_page("P" if tiling.sheet == PAPERS[paper] else "L")
        printed.draw(tile.area, (MARGIN, MARGIN))
        _margins(pdf, tile, tiling.tiles[-1])
    return pdf.to_bytes()


def _instructions(pdf: Document, board: Board, printed: PrintedMap, tiling: Tiling) -> None:
    pdf.add_page()
    pdf.heading(board.name, 18)
    size = f"{printed.whole.width:.0f} × {printed.whole.height:.0f} mm"
    pdf.paragraph(f"{len(tiling.tiles)} sheets make a map of {size}, for {sticker_size(board):.0f} mm stickers.")
    _diagram(pdf, printed, tiling)
    steps = {
        "Print": "on one side of matt paper, at 100%. Measure the ruler below before you print the rest.",
        "Trim": "the top and left margins off each sheet, along the solid marks. Trim the map's outer edge too.",
        "Glue": f"A1 down first, then row by row. Each sheet covers the last {OVERLAP} mm of the picture to its "
        "left and above it, up to the dotted marks. Line up the roads and coasts.",
        "Drill": f"at the {len(printed.holes)} small crossed circles, if the map is to have LEDs behind it.",
    }
    for number, (verb, rest) in enumerate(steps.items(), 1):
        pdf.paragraph(rest, f"{number}. {verb}")
    draw_ruler(pdf, pdf.l_margin + 1, pdf.y + 6)


def _diagram(pdf: Document, printed: PrintedMap, tiling: Tiling) -> None:
    scale = min(pdf.epw / printed.whole.width, DIAGRAM_HEIGHT / printed.whole.height)
    left, top = pdf.l_margin, pdf.y + 2
    printed.draw_unmarked((left, top), scale)
    pdf.set_draw_color(INK)
    pdf.set_fill_color("#ffffff")
    pdf.set_line_width(0.4)
    pdf.text_style(11, bold=True)
    for tile in tiling.tiles:
        x, y, width, height = (each * scale for each in tile.area)
        # Each outline is of what still shows once the map is glued.
        covered = (tile.column < tiling.tiles[-1].column, tile.row < tiling.tiles[-1].row)
        pdf.rect(left + x, top + y, width - OVERLAP * scale * covered[0], height - OVERLAP * scale * covered[1])
        pdf.set_xy(left + x, top + y)
        pdf.cell(9, 6, tile.label, border=1, align="C", fill=True)
    pdf.set_xy(left, top + printed.whole.height * scale + 6)


def _margins(pdf: Document, tile: Tile, last: Tile) -> None:
    """Draw a tile's cut marks, ruler and label. The label is at the foot, which is not trimmed off."""
    right, bottom = MARGIN + tile.area.width, MARGIN + tile.area.height
    covered_right, covered_below = tile.column < last.column, tile.row < last.row
    pdf.set_draw_color(INK)
    pdf.set_line_width(0.2)
    for x, dotted in ((MARGIN, False), (right - OVERLAP * covered_right, covered_right)):
        with pdf.local_context(dash_pattern={"dash": 0.5 * dotted, "gap": 0.5 * dotted}):
            pdf.line(x, MARGIN - MARK_GAP, x, MARGIN - MARK_LENGTH)
            pdf.line(x, bottom + MARK_GAP, x, bottom + MARK_LENGTH)
    for y, dotted in ((MARGIN, False), (bottom - OVERLAP * covered_below, covered_below)):
        with pdf.local_context(dash_pattern={"dash": 0.5 * dotted, "gap": 0.5 * dotted}):
            pdf.line(MARGIN - MARK_GAP, y, MARGIN - MARK_LENGTH, y)
            pdf.line(right + MARK_GAP, y, right + MARK_LENGTH, y)
    draw_ruler(pdf, MARGIN + 3, MARGIN - 2)
    pdf.text_style(11, bold=True)
    pdf.text(MARGIN + 3, bottom + 4.5, tile.label)
    pdf.text_style(7, colour=MUTED)
    pdf.text(MARGIN + 11, bottom + 4.5, "Cut at the solid marks. Lay the next sheets up to the dotted ones.")
