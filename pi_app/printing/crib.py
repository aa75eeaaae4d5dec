"""The ref's crib: enough of the secret rules to judge every move with the Pi off."""

from __future__ import annotations

from itertools import count, takewhile

from pi_app.games.attunement.board import Board
from pi_app.games.attunement.laws import LADDER, Consequence, Fault, fibonacci, oscillation_cost, oscillation_reward
from pi_app.games.attunement.rules.moves import REST_MINUTES, ROAD_COST, SHORTEST_CHAIN, STREAK_WARNING
from pi_app.games.attunement.state import HouseRules
from pi_app.printing.document import Document
from pi_app.printing.paper import PAPERS

POINTS = 9
ALARM = "#a3261c"
FAULTS = {
    Fault.CLASH: "A neighbour, by land or sea, has the same concept.",
    Fault.DISCONNECTED: "No path of attuned cities leads to an attuned Wonder city (a star, which anchors itself).",
    Fault.FORBIDDEN: "The city’s Magisterium does not allow the concept, or it has no Magisterium.",
}
CONSEQUENCES = {
    Consequence.TENT_EFFECT: "the whole tent feels the fault",
    Consequence.MASS_STRIKEDOWN: "Mass Strikedown, 1 damage to everyone",
    Consequence.BEAD_PULL: "the mover takes a bead pull",
    Consequence.HEALING_BEAD_PULL: "healing from incapacitated needs a bead pull",
    Consequence.CALL_GAMEOPS: "call GameOps",
}


class Crib(Document):
    def header(self) -> None:
        self.set_fill_color(ALARM)
        self.pen(11, bold=True, colour="#ffffff")
        self.set_y(10)
        self.cell(0, 7, "SECRET: for refs only. Keep it from players.", align="C", fill=True)
        self.set_fill_color("#ffffff")
        self.set_y(self.t_margin + 1)

    def section(self, title: str, lines: dict[str, str]) -> None:
        self.heading(title, 11)
        for lead, words in lines.items():
            self.paragraph(words, lead, points=POINTS)


def crib_pdf(board: Board, house_rules: HouseRules, paper: str) -> bytes:
    pdf = Crib(f"{board.name}: the ref’s crib", PAPERS[paper])
    pdf.add_page()
    pdf.section("Attuning (10 seconds of roleplay)", _attuning(house_rules))
    pdf.section("Faults: find all that apply", {f"{fault.title()}.": words for fault, words in FAULTS.items()})
    pdf.section(
        "What each Magisterium allows, as of this printing",
        {f"{name}:": ", ".join(sorted(each.allows)) or "nothing" for name, each in board.magisteria.items()},
    )
    pdf.section("The streak and payouts", _streak_and_payouts())
    pdf.section("Master Builders (2 minutes of roleplay)", _master_builders(house_rules))
    pdf.add_page()
    pdf.section("Other business", _other_business(board))
    pdf.section("Read aloud for a fault", {f"{each.title()}.": board.texts.faults.get(each, "") for each in Fault})
    pdf.section(
        "Read aloud for a concept",
        {
            f"{name} ({each.glyph}, {each.sticker}, {each.element}).": board.texts.concepts.get(name, "")
            for name, each in board.concepts.items()
        },
    )
    return pdf.to_bytes()


def _attuning(house_rules: HouseRules) -> dict[str, str]:
    stranded = (
        "Then clear every city that is disconnected."
        if house_rules.stranded_cities_fall
        else "By house rule, cities that are left disconnected stay."
    )
    return {
        "Take": "1 drachma for a bare city or 2 for an attuned one, win or lose. The mover always feels the concept.",
        "No fault: success.": "Place the sticker. The streak returns to 0. Each city that has just become complete "
        "(attuned, with a route, and with no bare neighbour) pays the mover.",
        "Any fault: failure.": "Clear the city and each neighbour that has the attempted concept, then repair. "
        "The streak rises by 1, nothing pays, and the mover feels each fault.",
        "Repair": "after any change. Clear, all at once, both cities of every clash and every forbidden one. "
        f"{stranded} It never pays or moves the streak. Outside a failure, the whole tent feels each fault found.",
    }


def _streak_and_payouts() -> dict[str, str]:
    ladder = "; ".join(f"from {rung}, {CONSEQUENCES[consequence]}" for consequence, rung in LADDER.items())
    return {
        "Failures in a row,": f"by anyone, add up: {ladder}.",
        "A city pays": f"in its own element: its routes times {_row(0)} on its first, second and third payouts, then "
        f"nothing. With boost 1 the row is {_row(1)}, and with boost 2 it is {_row(2)}. Boosts add up. "
        "A city’s count survives its becoming bare.",
    }


def _row(boost: int) -> str:
    return ", ".join(map(str, takewhile(bool, map(fibonacci, count(3 + boost, -1)))))


def _master_builders(house_rules: HouseRules) -> dict[str, str]:
    rewards = ", ".join(str(oscillation_reward(SHORTEST_CHAIN + more)) for more in range(8))
    return {
        "Oscillate": f"a chain of {SHORTEST_CHAIN} or more neighbours on which two concepts alternate: swap them, then "
        f"repair. Take {oscillation_cost(SHORTEST_CHAIN)} drachma, and 1 more for each city past the third. It always "
        f"pays {rewards}… for 3, 4, 5… cities, in an element that you choose, unboosted, and leaves the streak alone. "
        f"They feel both concepts and rest for {REST_MINUTES} minutes. Tell GameOps of a reward above "
        f"{house_rules.large_reward}, or a chain with half or more of its cities in an earlier one.",
        "A road": f"is one land route made or destroyed, once a character, for {ROAD_COST} drachma. The change always "
        "stands. If repair then clears any city it is a failure, with the faults found; otherwise a success.",
    }


def _other_business(board: Board) -> dict[str, str]:
    undrawn = ", ".join(name for name, each in board.concepts.items() if not each.available)
    return {
        "Open the Channels of Fate": "costs 1 blood. Caster and target are two of one blood, and the target "
        "can apply an element. They get the roster’s concepts, or else draw one for each element that they apply"
        + (f" (never {undrawn})." if undrawn else "."),
        "A claim": "takes a white dot, and you judge it. Ink the dot black and send the player for the deed.",
        "Outside changes": "to routes or Magisteria are repaired, with no cost or payout, and leave the streak alone.",
        "Tell GameOps": f"of a streak of {STREAK_WARNING}, a claim, or anything that clears more than 10 cities.",
        "With the Pi off,": "write down each move in order. Enter them later under Map, Moves from paper.",
    }
