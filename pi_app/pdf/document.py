"""A PDF document whose font accepts any text that a user can type, with cut lines and a ruler for printed sheets."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

from anyascii import anyascii
from fpdf import FPDF, FontFace

FONTS = Path(__file__).with_name("fonts")
FONT = "noto"
MISSING_LETTER = "\N{REPLACEMENT CHARACTER}"
MARGIN = 18
INK, MUTED, ACCENT, RULE = "#1b1b1b", "#666666", "#7a4e00", "#cccccc"
MM_PER_LINE_POINT = 0.5


PADDING = 4


RULER_LENGTH = 100


class Document(FPDF):
    """Measures are in mm, and `size` is "a4", "letter" or (width, height). It has no page until `add_page`.

    The font is Noto Sans, regular and bold: Latin, Greek and Cyrillic. Other scripts are spelt in Latin letters, so
    that a name can still be read, and a symbol that the font lacks prints as U+FFFD.
    A `numbered` document carries its title and the page's number at the foot of each page.
    """

    def __init__(self, title: str, size: str | tuple[float, float] = "a4", *, numbered: bool = True) -> None:
        super().__init__(unit="mm", format=size)
        self._numbered = numbered
        self.add_font(FONT, "", FONTS / "NotoSans-Regular.ttf")
        self.add_font(FONT, "B", FONTS / "NotoSans-Bold.ttf")
        self._letters = frozenset(map(chr, self.fonts[FONT].cmap))  # type: ignore[union-attr]
        # Otherwise a typed "{nb}" would turn into the number of pages.
        self.alias_nb_pages(None)  # type: ignore[arg-type]
        self.set_title(self.normalize_text(title))
        self.set_creator("Wonder Table")
        self.set_margins(MARGIN, MARGIN)
        self.set_auto_page_break(auto=True, margin=MARGIN + 2)
        self.text_style(10)

    def normalize_text(self, text: str) -> str:
        """fpdf passes all text through here."""
        return "".join(map(self._printable, unicodedata.normalize("NFC", text)))

    def text_style(self, points: float, *, bold: bool = False, colour: str = INK) -> None:
        """Set the size, weight and colour of the text that follows."""
        self.set_font(FONT, "B" if bold else "", points)
        self.set_text_color(colour)

    def heading(self, text: str, points: float = 14) -> None:
        """Write a heading, on a new page if it would otherwise be the last line of this one."""
        if self.will_page_break(points + 16):
            self.add_page()
        elif self.y > self.t_margin:
            self.ln(points / 3)
        self.text_style(points, bold=True, colour=ACCENT)
        self.multi_cell(0, points * MM_PER_LINE_POINT, text, align="L", new_x="LMARGIN", new_y="NEXT")
        self.ln(1)

    def paragraph(self, text: str, lead: str = "", *, points: float = 10, colour: str = INK, indent: float = 0) -> None:
        """Write a paragraph, which `lead` opens in bold."""
        height, margin = points * MM_PER_LINE_POINT, self.l_margin
        self.set_left_margin(margin + indent)
        self.set_x(self.l_margin)
        if lead:
            self.text_style(points, bold=True, colour=colour)
            self.write(height, f"{lead} ")
        self.text_style(points, colour=colour)
        self.write(height, text)
        self.set_left_margin(margin)
        self.ln(height + 1)

    def data_table(self, headings: Sequence[str], rows: Iterable[Sequence[str]], points: float = 9) -> None:
        """Write a table whose columns are sized to their text. A row must fit on one page."""
        cells = [headings, *rows]
        self.text_style(points, bold=True)
        widths = [min(max(map(self.get_string_width, column)) + 6, 70) for column in zip(*cells, strict=True)]
        self.text_style(points)
        self.set_draw_color(RULE)
        with self.table(
            cells,
            col_widths=widths,
            text_align="LEFT",
            v_align="TOP",
            borders_layout="HORIZONTAL_LINES",
            headings_style=FontFace(emphasis="BOLD"),
            line_height=points * MM_PER_LINE_POINT,
            padding=1,
        ):
            self.ln(1)
        self.ln(3)

    def footer(self) -> None:
        if self._numbered:
            self.set_xy(MARGIN, -MARGIN + 3)
            self.text_style(8, colour=MUTED)
            self.cell(0, 5, f"{(self.title or '')[:80]} · {self.page_no()}", align="C")

    def to_bytes(self) -> bytes:
        return bytes(self.output())

    def _printable(self, letter: str) -> str:
        if letter.isspace():
            return letter if letter in "\n\N{NO-BREAK SPACE}" else " "
        if unicodedata.category(letter) in ("Cc", "Cf") or "\ufe00" <= letter <= "\ufe0f":
            return ""
        if letter in self._letters:
            return letter
        return anyascii(letter) if unicodedata.category(letter)[0] in "LMN" else MISSING_LETTER


def draw_cut_lines(pdf: Document, x: float, y: float, width: float, height: float) -> None:
    """Draw a dashed rectangle. Opposite sides run the same way, so the dashes of adjacent cards coincide."""
    with pdf.local_context(draw_color=MUTED, line_width=0.15, dash_pattern={"dash": 1.5, "gap": 1.5}):
        for top in (y, y + height):
            pdf.line(x, top, x + width, top)
        for left in (x, x + width):
            pdf.line(left, y, left, y + height)


def draw_ruler(pdf: Document, x: float, y: float) -> None:
    """Draw a ruler for checking the print's scale. It needs 2 mm above `y`, and 60 mm after its end for a caption."""
    pdf.set_draw_color(INK)
    pdf.set_line_width(0.2)
    pdf.line(x, y, x + RULER_LENGTH, y)
    for tick in range(0, RULER_LENGTH + 1, 10):
        pdf.line(x + tick, y, x + tick, y - (1 if tick % 50 else 2))
    pdf.text_style(7)
    pdf.text(x + RULER_LENGTH + 2, y, f"{RULER_LENGTH} mm? If not, print at 100%, not “fit to page”.")
