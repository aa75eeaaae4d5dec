"""The ref's crib: enough of the secret rules to judge every move with the Pi off."""

from __future__ import annotations

from pi_app.games.attunement.board import Board
from pi_app.games.attunement.house_rules import MASS_CLEARING, SHORTEST_CHAIN, Consequence, HouseRules
from pi_app.games.attunement.laws import Fault
from pi_app.pdf.document import Document
from pi_app.pdf.paper import PAPERS

POINTS = 9
WARNING_COLOUR = "#a3261c"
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


class CribDocument(Document):
    """A document with a warning at the top of every page that it is secret."""

    def header(self) -> None:
        self.set_fill_color(WARNING_COLOUR)
        self.text_style(11, bold=True, colour="#ffffff")
        self.set_y(10)
        self.cell(0, 7, "SECRET: for refs only. Keep it from players.", align="C", fill=True)
        self.set_fill_color("#ffffff")
        self.set_y(self.t_margin + 1)

    def section(self, title: str, lines: dict[str, str]) -> None:
        self.heading(title, 11)
        for lead, words in lines.items():
            self.paragraph(words, lead, points=POINTS)


def crib_pdf(board: Board, rules: HouseRules, paper: str) -> bytes:
    pdf = CribDocument(f"{board.name}: the ref’s crib", PAPERS[paper])
    pdf.add_page()
    pdf.section("Attuning (10 seconds of roleplay)", _attuning(rules))
    pdf.section("Faults: find all that apply", {f"{fault.title()}.": words for fault, words in FAULTS.items()})
    pdf.section(
        "What each Magisterium allows, as of this printing",
        {f"{name}:": ", ".join(sorted(each.allows)) or "nothing" for name, each in board.magisteria.items()},
    )
    pdf.section("The streak and payouts", _streak_and_payouts(rules))
    pdf.section("Master Builders (2 minutes of roleplay)", _master_builders(rules))
    pdf.add_page()
    pdf.section("Other business", _other_business(board, rules))
    if notes := {f"{name}:": city.note for name, city in sorted(board.cities.items()) if city.note}:
        pdf.section("The writers’ notes on claims", notes)
    pdf.section("Read aloud for a fault", {f"{each.title()}.": board.texts.faults.get(each, "") for each in Fault})
    pdf.section(
        "Read aloud for a concept",
        {
            f"{name} ({each.glyph}, {each.sticker}, {each.element}).": board.texts.concepts.get(name, "")
            for name, each in board.concepts.items()
        },
    )
    return pdf.to_bytes()


def _attuning(rules: HouseRules) -> dict[str, str]:
    stranded = (
        "Then clear every city that is disconnected."
        if rules.stranded_cities_fall
        else "By house rule, cities that are left disconnected stay."
    )
    return {
        "Take": f"{rules.attune_cost} drachma for a bare city or {rules.reattune_cost} for an attuned one, "
        "win or lose. The mover always feels the concept.",
        "No fault: success.": "Place the sticker. The streak returns to 0. Each city that has just become complete "
        "(attuned, with a route, and with no bare neighbour) pays the mover.",
        "Any fault: failure.": "Clear the city and each neighbour that has the attempted concept, then repair. "
        "The streak rises by 1, nothing pays, and the mover feels each fault.",
        "Repair": "after any change. Clear, all at once, both cities of every clash and every forbidden one. "
        f"{stranded} It never pays or moves the streak. Outside a failure, the whole tent feels each fault found.",
    }


def _streak_and_payouts(rules: HouseRules) -> dict[str, str]:
    ladder = "; ".join(f"from {rung}, {CONSEQUENCES[consequence]}" for consequence, rung in rules.ladder.rungs.items())
    plain, first, second = (", ".join(map(str, rules.multipliers(boost))) for boost in range(3))
    return {
        "Failures in a row,": f"by anyone, add up: {ladder}." if ladder else "bring nothing more, by house rule.",
        "A city pays": f"in its own element: its routes times {plain} on its payouts in turn, then nothing. "
        f"With boost 1 the row is {first}, and with boost 2 it is {second}. Boosts add up. "
        "A city’s count survives its becoming bare.",
    }


def _master_builders(rules: HouseRules) -> dict[str, str]:
    rewards = ", ".join(str(rules.oscillation_reward(SHORTEST_CHAIN + more)) for more in range(8))
    cap = "" if rules.oscillation_reward_cap is None else f" (never more than {rules.oscillation_reward_cap})"
    return {
        "Oscillate": f"a chain of {SHORTEST_CHAIN} or more neighbours on which two concepts alternate: swap them, then "
        f"repair. Take {rules.oscillation_cost} drachma, and {rules.oscillation_cost_per_city} more for each city "
        f"past the third. It always pays {rewards}… for 3, 4, 5… cities{cap}, in an element that you choose, "
        "unboosted, and leaves the streak alone. They feel both concepts and rest for "
        f"{rules.oscillation_rest_minutes:g} minutes. Tell GameOps of a reward above {rules.large_reward}, or a chain "
        "with half or more of its cities in an earlier one.",
        "A road": f"is one land route made or destroyed, once a character, for {rules.road_cost} drachma. The change "
        "always stands. If repair then clears any city it is a failure, with the faults found; otherwise a success.",
    }


def _other_business(board: Board, rules: HouseRules) -> dict[str, str]:
    undrawn = ", ".join(name for name, each in board.concepts.items() if not each.available)
    streak = f"a streak of {rules.ladder.warning}, " if rules.ladder.warning else ""
    return {
        "Open the Channels of Fate": "costs 1 blood. Caster and target are two of one blood, and the target "
        "can apply an element. They get the roster’s concepts, or else draw one for each element that they apply"
        + (f" (never {undrawn})." if undrawn else "."),
        "A claim": "takes a white dot, and you judge it. Ink the dot black and send the player for the deed.",
        "Outside changes": "to routes or Magisteria are repaired, with no cost or payout, and leave the streak alone.",
        "Tell GameOps": f"of {streak}a claim, or anything that clears more than {MASS_CLEARING} cities.",
        "With the Pi off,": "write down each move in order. Enter them later under Map, Moves from paper.",
    }
