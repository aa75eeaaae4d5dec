"""The slips that players are handed with their skills: how to use one, what it costs and how it feels, and no more."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import product
from typing import NamedTuple

from pi_app.base.errors import Problem
from pi_app.games.attunement.board import Board, Concept
from pi_app.games.attunement.house_rules import SHORTEST_CHAIN, HouseRules
from pi_app.games.attunement.state import OSCILLATE, ROAD
from pi_app.pdf.document import ACCENT, INK, MUTED, PADDING, Document, draw_cut_lines
from pi_app.pdf.paper import PAPERS, PRINTER_MARGIN
from pi_app.printing.seat_cards import ROWS as CARD_ROWS
from pi_app.printing.seat_cards import draw_passes
from pi_app.printing.stickers import write_glyph
from pi_app.web.keys import Pass

COLUMNS = 2
SWATCH = 11
POINTS = 9.5


class Slip(NamedTuple):
    """`name` is the game's for the skill, `kind` is printed above its title, and `lines` maps headings to text."""

    name: str
    skill: str
    lines: dict[str, str]
    concept: Concept | None = None
    kind: str = "A MASTER BUILDER’S SKILL"


HANDOUT = Slip(
    "open_channels",
    "Open the Channels of Fate",
    {
        "Cost": "1 blood.",
        "To perform it": "Come to the Map of Attunement with another philosopher, and tell the ref. They must be of "
        "your own blood, and able to apply at least one kind of quintessence. You cannot work it on yourself.",
        "Effect": "Their fate is joined to that of the cities of the Age, and from then on they can attune cities on "
        "the Map. The ref will hand them their new skills.",
        "Pass it on": "Whoever knows its name, cost and effect can perform it. It is worked on the Map, so it does "
        "not use up a character’s one Lesser Mystery.",
    },
    kind="A LESSER MYSTERY",
)


def slips_pdf(board: Board, rules: HouseRules, paper: str) -> bytes:
    """A page for each skill."""
    return _page_each(f"{board.name}: skill slips", _slips(board, rules), paper)


def handout_pdf(paper: str) -> bytes:
    """The Lesser Mystery that the ghosts teach. Until somebody performs it, nobody has a skill."""
    return _page_each("The ghosts’ handout", [HANDOUT], paper)


def _page_each(title: str, slips: Iterable[Slip], paper: str) -> bytes:
    """A page for each slip, with as many copies as fit."""
    pdf = Document(title, PAPERS[paper], numbered=False)
    pdf.set_auto_page_break(auto=False)
    for slip in slips:
        pdf.add_page()
        width, room = (pdf.w - 2 * PRINTER_MARGIN) / COLUMNS, pdf.h - 2 * PRINTER_MARGIN
        rows = int(room // (_draw_slip(pdf, slip, 0, 0, width, measuring=True) + PADDING))
        if not rows:
            raise Problem(f'The slip for "{slip.skill}" would be longer than a page. Shorten its text.')
        for row, column in product(range(rows), range(COLUMNS)):
            x, y = PRINTER_MARGIN + column * width, PRINTER_MARGIN + row * room / rows
            draw_cut_lines(pdf, x, y, width, room / rows)
            _draw_slip(pdf, slip, x, y, width)
    return pdf.to_bytes()


def passes_pdf(
    board: Board, rules: HouseRules, passes: Mapping[str, Pass], skills: Collection[str], address: str, paper: str
) -> bytes:
    """The passes. Beneath one that is printed alone go the slips for its holder's `skills`."""
    if not passes:
        raise Problem("There is nobody to print a pass for. Add a roster, or add characters under People.")
    pdf = Document("Passes", PAPERS[paper], numbered=False)
    pdf.set_auto_page_break(auto=False)
    draw_passes(pdf, passes, address)
    width, y = (pdf.w - 2 * PRINTER_MARGIN) / COLUMNS, PRINTER_MARGIN + (pdf.h - 2 * PRINTER_MARGIN) / CARD_ROWS
    own = [slip for slip in _slips(board, rules) if slip.name in skills]
    for row in (own[start : start + COLUMNS] for start in range(0, len(own), COLUMNS)):
        height = max(_draw_slip(pdf, slip, 0, 0, width, measuring=True) for slip in row) + PADDING
        if y + height > pdf.h - PRINTER_MARGIN:
            pdf.add_page()
            y = PRINTER_MARGIN
        for column, slip in enumerate(row):
            draw_cut_lines(pdf, PRINTER_MARGIN + column * width, y, width, height)
            _draw_slip(pdf, slip, PRINTER_MARGIN + column * width, y, width)
        y += height
    return pdf.to_bytes()


def _slips(board: Board, rules: HouseRules) -> Iterator[Slip]:
    bare, attuned = rules.attune_cost, rules.reattune_cost
    for name, concept in board.concepts.items():
        lines = {
            "To use it": "Name a city to the ref, pay, and act out the working at the Map for 10 seconds.",
            "Price": f"{bare} drachma for a bare city, or {attuned} for one that bears a sticker, win or lose.",
            "Each time, for a moment": board.texts.concepts.get(name) or "The ref will tell you what you feel.",
            "Take care": "Rest between workings. Those who never pause may come to regret it.",
        }
        yield Slip(name, f"Attune City to {name}", lines, concept, "YOUR SKILL")
    yield Slip(
        OSCILLATE,
        "Oscillate Route Harmonics",
        {
            "To use it": f"Show the ref a chain of {SHORTEST_CHAIN} or more cities in which two concepts take turns. "
            "Act out the working for 2 minutes, and the two trade places all along it.",
            "Price": f"{rules.oscillation_cost} drachma, "
            f"and {rules.oscillation_cost_per_city} more for each city past the third.",
            "Reward": "Quintessence. A longer chain may yield more.",
            f"For the next {rules.oscillation_rest_minutes:g} minutes": (
                "Both concepts hold you in their grip, and this skill is spent."
            ),
            "Take care": "Nobody knows what comes of working great chains again and again.",
        },
    )
    yield Slip(
        ROAD,
        "Destroy or Create Road",
        {
            "To use it": "Name two cities to the ref, and play the surveyor for 2 minutes. A land route between "
            "them is laid or torn up, both on the Map and out in the world.",
            "Price": f"{rules.road_cost} drachma.",
            "Once only": "You have one road to make or to break, and never another.",
            "Take care": "The Map takes this as a move, which may go well or badly for you.",
        },
    )


def _draw_slip(pdf: Document, slip: Slip, x: float, y: float, width: float, *, measuring: bool = False) -> float:
    """Draw a slip, or only measure it, and return the y of its last line."""
    inner, foot = width - 2 * PADDING, y + PADDING

    def write(words: str, points: float, colour: str, *, bold: bool, within: float = inner) -> None:
        nonlocal foot
        pdf.text_style(points, bold=bold, colour=colour)
        pdf.set_xy(x + PADDING, foot)
        foot += pdf.multi_cell(within, points * 0.46, words, align="L", dry_run=measuring, output="HEIGHT")  # type: ignore[operator]

    write(slip.kind, 7, MUTED, bold=True)
    write(slip.skill, 13, INK, bold=True, within=inner - SWATCH * bool(slip.concept))
    for heading, words in slip.lines.items():
        foot += 1.5
        write(heading, 8, ACCENT, bold=True)
        write(words, POINTS, INK, bold=False)
    if slip.concept and not measuring:
        _swatch(pdf, slip.concept, x + width - PADDING - SWATCH / 2, y + PADDING + SWATCH / 2)
    return foot


def _swatch(pdf: Document, concept: Concept, x: float, y: float) -> None:
    pdf.set_fill_color(concept.colour)
    pdf.set_draw_color(INK)
    pdf.circle(x, y, SWATCH / 2, "DF")
    write_glyph(pdf, concept.glyph, (x, y + 0.16 * SWATCH), 0.45 * SWATCH, within=0.75 * SWATCH, on=concept.colour)
