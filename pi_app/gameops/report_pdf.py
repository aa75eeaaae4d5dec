"""The event's report as a PDF: its figures, the map as it was left, and its tables."""

from __future__ import annotations

import io
from collections.abc import Mapping, Sequence

import resvg_py
from PIL import Image, ImageColor

from pi_app.boards.drawing import map_svg, view_box
from pi_app.gameops.report import EventReport
from pi_app.games.attunement.board import Board, Concept
from pi_app.games.attunement.state import State
from pi_app.pdf.document import ACCENT, INK, MUTED, Document

MAP_PIXELS = 2400
TALLEST_MAP_MM = 150
SMALLEST_STICKER_MM = 3.2
LEGEND_COLUMNS = 5


def report_pdf(report: EventReport, state: State, files: Mapping[str, bytes]) -> bytes:
    """Render the report. `files` has the board's artwork."""
    pdf = Document(f"{report.title}: the event's report")
    pdf.add_page()
    pdf.heading(report.title, 22)
    pdf.paragraph(report.standing, colour=MUTED)
    _figures(pdf, report.figures)
    _map(pdf, state, files)
    _legend(pdf, state.board, sorted(set(state.attunements.values())))
    for section in report.sections:
        pdf.heading(section.title)
        for lead, text in section.passages:
            pdf.paragraph(text, lead)
        if section.rows:
            rows = ([cell if isinstance(cell, str) else f"{cell:,}" for cell in row] for row in section.rows)
            pdf.data_table(section.columns, rows)
    return pdf.to_bytes()


def _figures(pdf: Document, figures: Sequence[tuple[str, str]]) -> None:
    width = pdf.epw / len(figures)
    pdf.ln(2)
    pdf.text_style(15, bold=True, colour=ACCENT)
    for _, value in figures:
        pdf.cell(width, 8, value)
    pdf.ln()
    pdf.text_style(9, colour=MUTED)
    for label, _ in figures:
        pdf.cell(width, 5, label)
    pdf.ln(9)


def _map(pdf: Document, state: State, files: Mapping[str, bytes]) -> None:
    board = state.board
    x, y, width, height = view_box(board)
    svg = map_svg(state.printed, board, files, state.claims)
    drawn = resvg_py.svg_to_bytes(svg_string=svg, width=round(MAP_PIXELS * width / max(width, height)))
    Image.open(io.BytesIO(bytes(drawn))).convert("RGB").save(jpeg := io.BytesIO(), "JPEG", quality=85)

    scale = min(pdf.epw / width, TALLEST_MAP_MM / height)
    left, top = (pdf.w - width * scale) / 2, pdf.y
    pdf.image(jpeg, left, top, width * scale, height * scale)
    diameter = max(SMALLEST_STICKER_MM, board.artwork.sticker_diameter * scale)
    for name, concept in state.attunements.items():
        city = board.cities[name]
        _sticker(pdf, board.concepts[concept], left + (city.x - x) * scale, top + (city.y - y) * scale, diameter)
    pdf.set_y(top + height * scale + 3)


def _legend(pdf: Document, board: Board, concepts: Sequence[str]) -> None:
    width = pdf.epw / LEGEND_COLUMNS
    for start in range(0, len(concepts), LEGEND_COLUMNS):
        if pdf.will_page_break(6):
            pdf.add_page()
        for column, name in enumerate(concepts[start : start + LEGEND_COLUMNS]):
            x = pdf.l_margin + column * width
            _sticker(pdf, board.concepts[name], x + 3, pdf.y + 3, 4.5)
            pdf.text_style(9)
            pdf.text(x + 7, pdf.y + 4.1, name)
        pdf.ln(6)


def _sticker(pdf: Document, concept: Concept, x: float, y: float, diameter: float) -> None:
    # A table that follows would take on the fill colour.
    with pdf.local_context(fill_color=concept.colour, draw_color=INK, line_width=0.1):
        pdf.circle(x, y, diameter / 2, "DF")
    light = ImageColor.getcolor(concept.colour, "L") >= 128  # type: ignore[operator]
    pdf.text_style(diameter * 1.5, bold=True, colour=INK if light else "#ffffff")
    pdf.text(x - pdf.get_string_width(concept.glyph) / 2, y + diameter * 0.19, concept.glyph)
