"""A card for each seat, whose QR code signs a phone in to it."""

from __future__ import annotations

from collections.abc import Mapping
from urllib.parse import urlsplit

import segno

from pi_app.pdf.document import ACCENT, PADDING, QUIET, Document, cut_out
from pi_app.pdf.paper import EDGE, PAPERS

COLUMNS, ROWS = 2, 4
CODE = 46
STEPS = ("Join the table’s Wi-Fi.", "Turn mobile data off.", "Scan this code.")


def seat_cards_pdf(links: Mapping[int, str], paper: str) -> bytes:
    pdf = Document("Seat cards", PAPERS[paper], numbered=False)
    pdf.set_auto_page_break(auto=False)
    width, height = (pdf.w - 2 * EDGE) / COLUMNS, (pdf.h - 2 * EDGE) / ROWS
    for index, (seat, link) in enumerate(links.items()):
        row, column = divmod(index % (ROWS * COLUMNS), COLUMNS)
        if row == column == 0:
            pdf.add_page()
        x, y = EDGE + column * width, EDGE + row * height
        cut_out(pdf, x, y, width, height)
        _code(pdf, link, x + width - CODE - 1, y + (height - CODE) / 2)
        _words(pdf, seat, urlsplit(link).netloc, x + PADDING, y + (height - CODE) / 2)
    return pdf.to_bytes()


def _words(pdf: Document, seat: int, address: str, x: float, y: float) -> None:
    pdf.pen(26, bold=True, colour=ACCENT)
    pdf.text(x, y + 11, f"Seat {seat}")
    pdf.pen(9.5)
    for number, step in enumerate(STEPS, 1):
        pdf.text(x, y + 14.5 + 5.5 * number, f"{number}. {step}")
    pdf.pen(7.5, colour=QUIET)
    pdf.text(x, y + CODE - 4.5, "Whoever scans it plays this seat.")
    pdf.text(x, y + CODE + 1, address[:60])


def _code(pdf: Document, link: str, x: float, y: float) -> None:
    """One path, since separate squares show seams. `CODE` includes the white border that a scanner needs."""
    rows = list(segno.make(link, error="m", micro=False).matrix_iter())
    module = CODE / len(rows)
    with pdf.new_path() as path:
        path.style.fill_color, path.style.stroke_color = "#000000", None
        for down, row in enumerate(rows):
            for across in (across for across, dark in enumerate(row) if dark):
                path.rectangle(x + across * module, y + down * module, module, module)
