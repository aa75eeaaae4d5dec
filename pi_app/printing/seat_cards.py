"""Cards with a QR code: one for each seat, which holds no key, and each character's pass, which does."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import count
from urllib.parse import urlsplit

import segno

from pi_app.games.interface import SEATS
from pi_app.games.names import name_key
from pi_app.pdf.document import ACCENT, INK, MUTED, PADDING, Document, draw_cut_lines
from pi_app.pdf.paper import PAPERS, PRINTER_MARGIN
from pi_app.web.keys import Pass, seat_card_path, sign_in_path

COLUMNS, ROWS = 2, 4
QR_SIZE = 46
STEPS = ("Join the table’s Wi-Fi.", "Turn mobile data off.")
# A long name is set smaller, until it fits above the number.
NAME_POINTS, NAME_HEIGHT = (14, 11, 9, 7, 5), 13


def seat_cards_pdf(address: str, paper: str) -> bytes:
    pdf = Document("Seat cards", PAPERS[paper], numbered=False)
    pdf.set_auto_page_break(auto=False)
    for seat, (x, y, _) in zip(SEATS, _cards(pdf), strict=False):
        _draw_qr_code(pdf, address + seat_card_path(seat), x, y)
        pdf.text_style(26, bold=True, colour=ACCENT)
        pdf.text(x, y + 11, f"Seat {seat}")
        _write_steps(pdf, (*STEPS, "Scan your own pass.", "Scan this, and sit."), x, y + 20, 5.5)
        _write_footnote(pdf, "No pass? Ask a ref.", address, x, y)
    return pdf.to_bytes()


def draw_passes(pdf: Document, passes: Mapping[str, Pass], address: str) -> None:
    """On pages of their own, in the order of their names."""
    for name, (x, y, width) in zip(sorted(passes, key=name_key), _cards(pdf), strict=False):
        _draw_qr_code(pdf, address + sign_in_path(passes[name].key), x, y)
        _write_name(pdf, name, x, y, width)
        number = passes[name].number
        pdf.text_style(18, bold=True, colour=ACCENT)
        pdf.text(x, y + 20, f"{number[:3]} {number[3:]}")
        _write_steps(pdf, (*STEPS, "Scan this code."), x, y + 27, 4.6)
        pdf.text(x, y + 41, "Or dial it at a free box.")
        _write_footnote(pdf, "Keep it hidden: it spends your credit.", address, x, y)


def _cards(pdf: Document) -> Iterator[tuple[float, float, float]]:
    """Outline one card after another, giving the corner and the width of the room for its text."""
    width, height = _card_width(pdf), (pdf.h - 2 * PRINTER_MARGIN) / ROWS
    for index in count():
        row, column = divmod(index % (ROWS * COLUMNS), COLUMNS)
        if row == column == 0:
            pdf.add_page()
        x, y = PRINTER_MARGIN + column * width, PRINTER_MARGIN + row * height
        draw_cut_lines(pdf, x, y, width, height)
        yield x + PADDING, y + (height - QR_SIZE) / 2 - 2, width - QR_SIZE - PADDING - 1


def _card_width(pdf: Document) -> float:
    return (pdf.w - 2 * PRINTER_MARGIN) / COLUMNS


def _write_name(pdf: Document, name: str, x: float, y: float, width: float) -> None:
    for points in NAME_POINTS:
        pdf.text_style(points, bold=True, colour=INK)
        lines = pdf.multi_cell(width, text=name, align="L", dry_run=True, output="LINES")
        if len(lines) * points * 0.42 <= NAME_HEIGHT:  # type: ignore[arg-type]
            break
    pdf.set_xy(x - pdf.c_margin, y + 1)
    pdf.multi_cell(width, points * 0.42, name, align="L")


def _write_steps(pdf: Document, steps: tuple[str, ...], x: float, y: float, spacing: float) -> None:
    pdf.text_style(9.5)
    for index, step in enumerate(steps):
        pdf.text(x, y + spacing * index, f"{index + 1}. {step}")


def _write_footnote(pdf: Document, words: str, address: str, x: float, y: float) -> None:
    pdf.text_style(7.5, colour=MUTED)
    pdf.text(x, y + QR_SIZE + 2, words)
    pdf.text(x, y + QR_SIZE + 5.5, urlsplit(address).netloc[:60])


def _draw_qr_code(pdf: Document, link: str, x: float, y: float) -> None:
    """Draw a QR code beside a card's text. It is one path, since separate rectangles show seams.

    `QR_SIZE` includes its white border.
    """
    rows = list(segno.make(link, error="m", micro=False).matrix_iter())
    left, module = x - PADDING + _card_width(pdf) - QR_SIZE - 1, QR_SIZE / len(rows)
    with pdf.new_path() as path:
        path.style.fill_color, path.style.stroke_color = "#000000", None
        for down, row in enumerate(rows):
            for across in (across for across, dark in enumerate(row) if dark):
                path.rectangle(left + across * module, y + down * module, module, module)
