"""A printed ruler, which shows up a printer that has shrunk the page to fit."""

from __future__ import annotations

from pi_app.printing.document import INK, Document

LENGTH = 100


def draw_ruler(pdf: Document, x: float, y: float) -> None:
    """Its ticks stand 2 mm above `y`, and its words run 60 mm beyond its end."""
    pdf.set_draw_color(INK)
    pdf.set_line_width(0.2)
    pdf.line(x, y, x + LENGTH, y)
    for tick in range(0, LENGTH + 1, 10):
        pdf.line(x + tick, y, x + tick, y - (1 if tick % 50 else 2))
    pdf.pen(7)
    pdf.text(x + LENGTH + 2, y, f"{LENGTH} mm? If not, print at 100%, not “fit to page”.")
