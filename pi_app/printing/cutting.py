"""The dashed line round a slip or a card."""

from __future__ import annotations

from pi_app.printing.document import QUIET, Document

PADDING = 4


def cut_out(pdf: Document, x: float, y: float, width: float, height: float) -> None:
    """Its sides all run one way, so that the dashes of two neighbours fall together."""
    with pdf.local_context(draw_color=QUIET, line_width=0.15, dash_pattern={"dash": 1.5, "gap": 1.5}):
        for top in (y, y + height):
            pdf.line(x, top, x + width, top)
        for left in (x, x + width):
            pdf.line(left, y, left, y + height)
