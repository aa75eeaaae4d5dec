"""Stickers, slips and the crib: what they say, and what they must not."""

import re

import cv2
import numpy as np
import pytest
from msgspec.structs import replace

from pi_app.base.errors import Problem
from pi_app.boards.folder import read_board
from pi_app.games.attunement.board import Texts
from pi_app.games.attunement.house_rules import HouseRules, Ladder
from pi_app.games.attunement.laws import Fault
from pi_app.games.attunement.reprints import CRIB, RULES_PRINTED_ON, outdated_by_rules
from pi_app.printing.crib import crib_pdf
from pi_app.printing.slips import handout_pdf, slips_pdf
from pi_app.printing.stickers import stickers_pdf
from tests.printing.printouts import printed, texts

BOARD = read_board().board
SECRETS = re.compile(
    "|".join(
        [*Fault, "fault", "streak", "anchor", "neighbour", "magisteri", "allow", "fibonacci", "bead", "strikedown"]
    ),
    re.IGNORECASE,
)


def with_concepts(*names, board=BOARD):
    return replace(board, concepts={name: board.concepts[name] for name in names})


@pytest.fixture(scope="module")
def slips():
    return texts(slips_pdf(BOARD, HouseRules(), "letter"))


def test_each_skill_has_a_page_of_slips_with_its_price_and_feeling(slips):
    *concepts, oscillate, road = slips

    for (name, feeling), page in zip(BOARD.texts.concepts.items(), concepts, strict=True):
        assert page.count(f"Attune City to {name}") == page.count(feeling) >= 6
        assert "1 drachma for a bare city, or 2 for" in page
    assert re.search("Oscillate Route Harmonics .* 10 drachma, and 1 more .* 60 minutes", oscillate)
    assert re.search("Destroy or Create Road .* 75 drachma", road)


def test_the_ghosts_handout_gives_the_mysterys_name_cost_and_effect_and_no_secret():
    [page] = texts(handout_pdf("a4"))

    assert page.count("Open the Channels of Fate") == page.count("1 blood.") == page.count("can attune cities") >= 6
    assert not SECRETS.search(page)


def test_slips_and_stickers_tell_no_secret(slips):
    words = " ".join(slips + texts(stickers_pdf(with_concepts("Savagery"), "a4")))

    assert not SECRETS.search(words)
    assert not any(text in words for text in BOARD.texts.faults.values())
    assert "1, 1" not in words


@pytest.mark.parametrize(
    "make", [lambda board, paper: slips_pdf(board, HouseRules(), paper), stickers_pdf], ids=["slips", "stickers"]
)
def test_boards_that_differ_only_in_their_secrets_hand_players_the_same(make):
    plain = with_concepts("Savagery")
    other = replace(
        plain,
        concepts={"Savagery": replace(plain.concepts["Savagery"], available=True)},
        magisteria={name: replace(each, allows=()) for name, each in plain.magisteria.items()},
        texts=Texts(plain.texts.concepts),
        roster={},
    )

    assert texts(make(plain, "a4")) == texts(make(other, "a4"))


def test_a_long_text_makes_fewer_slips_and_is_printed_whole():
    feeling = "Zoë hums {nb} **on**. " * 90 + "The end."
    page, *_ = texts(slips_pdf(replace(with_concepts("Purity"), texts=Texts({"Purity": feeling})), HouseRules(), "a4"))

    assert page.count(feeling) == 2


def test_a_text_too_long_for_any_slip_is_refused():
    with pytest.raises(Problem, match=r"Purity.* longer than a page"):
        slips_pdf(replace(with_concepts("Purity"), texts=Texts({"Purity": "On and on. " * 400})), HouseRules(), "a4")


def test_stickers_are_19_mm_and_their_glyphs_stand_out_without_colour():
    pdf = stickers_pdf(with_concepts("Purity", "Domination", "Ingenuity"), "letter")
    white, *coloured, _black = (
        cv2.cvtColor(page, cv2.COLOR_BGR2GRAY)[140:, :][:132, 60:192] for page in printed(pdf, 6)
    )

    assert [page.split()[3:].count("Do") for page in texts(pdf)] == [0, 2 * 88, 0, 0]
    assert np.ptp(np.flatnonzero((white < 250).any(axis=0))) / 6 == pytest.approx(19, abs=0.4)
    assert all(np.abs(each[100:120, 45:87].astype(int) - each[70, 66]).max() > 125 for each in (white, *coloured))


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_crib_is_two_secret_pages_of_the_rules(paper):
    rules, aloud = texts(crib_pdf(BOARD, HouseRules(), paper))

    assert rules.startswith("SECRET")
    assert aloud.startswith("SECRET")
    for ruling in (
        "Hellas Phoenicia: Ingenuity, Passion",
        "its routes times 2, 1, 1 on",
        "boost 1 the row is 3, 2, 1, 1, and with boost 2 it is 5, 3, 2, 1, 1.",
        "1, 1, 2, 3, 5, 8, 13, 21… for 3, 4, 5…",
        "from 4, Mass Strikedown",
        "from 7, call GameOps",
        "Then clear every city that is disconnected.",
    ):
        assert ruling in rules
    assert "never Savagery, Solitude, Mortality" in aloud
    assert all(text in aloud for text in (*BOARD.texts.faults.values(), *BOARD.texts.concepts.values()))


def test_the_crib_follows_the_house_rules():
    rules, _ = texts(crib_pdf(BOARD, HouseRules(stranded_cities_fall=False, large_reward=55), "a4"))

    assert "left disconnected stay" in rules
    assert "above 55" in rules


def test_the_crib_has_the_cap_and_the_writers_notes_and_no_rung_that_was_removed():
    board = replace(BOARD, cities=BOARD.cities | {"Assur": replace(BOARD.cities["Assur"], note="Needs Purity.")})
    house_rules = HouseRules(oscillation_reward_cap=50, ladder=Ladder(bead_pull=2, call_gameops=None))

    crib = " ".join(texts(crib_pdf(board, house_rules, "a4")))

    for words in ("never more than 50", "add up: from 2, the mover", "Tell GameOps of a claim", "Assur: Needs Purity."):
        assert words in crib
    assert "call GameOps" not in crib


def test_a_change_of_any_number_names_just_what_it_outdates():
    board = with_concepts("Purity")

    def kit(rules):
        pages = [*texts(slips_pdf(board, rules, "a4")), texts(crib_pdf(board, rules, "a4"))]
        return dict(zip([*RULES_PRINTED_ON, CRIB], pages, strict=True))

    before = kit(HouseRules())
    for change in (
        {"attune_cost": 4, "oscillation_rest_minutes": 5},
        {"reattune_cost": 4, "oscillation_cost": 5},
        {"road_cost": 4, "oscillation_cost_per_city": 5},
        {"payout_multipliers": (4,)},
        {"oscillation_reward_cap": 4},
        {"large_reward": 4},
        {"stranded_cities_fall": False},
        {"ladder": Ladder(bead_pull=None)},
        {"mode": "auto", "story_games": "never", "seats_in_use": 4, "idle_minutes": 4, "call_minutes": 4},
    ):
        changed = [item for item, words in kit(HouseRules(**change)).items() if words != before[item]]
        assert outdated_by_rules(HouseRules(), HouseRules(**change)) == changed
