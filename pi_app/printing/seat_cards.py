"""A card for each seat, whose QR code signs a phone in to it."""

from __future__ import annotations

from collections.abc import Mapping
from urllib.parse import urlsplit

import segno

from pi_app.pdf.document import ACCENT, MUTED, PADDING, Document, draw_cut_lines
from pi_app.pdf.paper import PAPERS, PRINTER_MARGIN

COLUMNS, ROWS = 2, 4
QR_SIZE = 46
STEPS = ("Join the table’s Wi-Fi.", "Turn mobile data off.", "Scan this code.")


def seat_cards_pdf(links: Mapping[int, str], paper: str) -> bytes:
    pdf = Document("Seat cards", PAPERS[paper], numbered=False)
    pdf.set_auto_page_break(auto=False)
    width, height = (pdf.w - 2 * PRINTER_MARGIN) / COLUMNS, (pdf.h - 2 * PRINTER_MARGIN) / ROWS
    for index, (seat, link) in enumerate(links.items()):
        row, column = divmod(index % (ROWS * COLUMNS), COLUMNS)
        if row == column == 0:
            pdf.add_page()
        x, y = PRINTER_MARGIN + column * width, PRINTER_MARGIN + row * height
        draw_cut_lines(pdf, x, y, width, height)
        _draw_qr_code(pdf, link, x + width - QR_SIZE - 1, y + (height - QR_SIZE) / 2)
        _draw_instructions(pdf, seat, urlsplit(link).netloc, x + PADDING, y + (height - QR_SIZE) / 2)
    return pdf.to_bytes()


def _draw_instructions(pdf: Document, seat: int, address: str, x: float, y: float) -> None:
    pdf.text_style(26, bold=True, colour=ACCENT)
    pdf.text(x, y + 11, f"Seat {seat}")
    pdf.text_style(9.5)
    for number, step in enumerate(STEPS, 1):
        pdf.text(x, y + 14.5 + 5.5 * number, f"{number}. {step}")
    pdf.text_style(7.5, colour=MUTED)
    pdf.text(x, y + QR_SIZE - 4.5, "Whoever scans it plays this seat.")
    pdf.text(x, y + QR_SIZE + 1, address[:60])


def _draw_qr_code(pdf: Document, link: str, x: float, y: float) -> None:
    """Draw a QR code as one path, since separate squares show seams. `QR_SIZE` includes its white border."""
    rows = list(segno.make(link, error="m", micro=False).matrix_iter())
    module = QR_SIZE / len(rows)
    with pdf.new_path() as path:
        path.style.fill_color, path.style.stroke_color = "#000000", None
        for down, row in enumerate(rows):
            for across in (across for across, dark in enumerate(row) if dark):
                path.rectangle(x + across * module, y + down * module, module, module)
