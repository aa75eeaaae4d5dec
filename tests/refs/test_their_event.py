"""The writers' own players, numbers and notes, on a ref's phone."""

import pytest
from playwright.sync_api import expect

from pi_app.games.attunement.house_rules import HouseRules, Ladder
from tests.boards.folders import SMALL, saved
from tests.boards.workbooks import BOOKINGS, xlsx
from tests.support.ref_phone import Phone, open_phone
from tests.support.spellings import DIFFERENT, SAME


@pytest.fixture
def served(serve, tmp_path):
    return serve(board=saved(tmp_path / "small", SMALL))


def test_a_booking_workbook_is_checked_adopted_and_fills_in_the_casting_form(served, visit):
    page = visit(served.url("/ref/board", "ref"))

    page.get_by_label("A roster").set_input_files({"name": "Ours.xlsx", "mimeType": "", "buffer": xlsx(BOOKINGS)})
    expect(page.get_by_text("Łukasz Bjørn · Mago · Tiye")).to_be_visible()
    page.get_by_label("Column for group").select_option(label="Diet")
    expect(page.get_by_text("Columns that were not read: Name.")).to_be_visible()
    page.get_by_role("button", name="Adopt").tap()
    expect(page.get_by_text("4 on the roster")).to_be_visible()
    assert served.state.board.roster["Łukasz Bjørn"].group == "vegan"

    page.goto(served.url("/ref"))
    phone = Phone(served, page)
    phone.tab("People", "Tiye (14)", "Open the Channels")
    expect(phone.dock).to_contain_text("1 concept for 2 elements")
    phone.tab("People", "Mago", "Open the Channels")
    phone.dock.get_by_label("Who casts it").fill("Lukasz Bjorn")
    phone.tap("Open the channels")

    expect(phone.card).to_contain_text("Łukasz Bjørn opened the channels of Mago")
    concept, *builders_skills = served.state.characters["Mago"].skills
    assert (served.state.board.concepts[concept].element, builders_skills) == ("Earth", ["oscillate", "road"])


def test_a_note_outlives_the_page_until_it_is_saved_and_then_shows_at_the_claim(served, visit):
    page = visit(served.url("/ref/board", "ref"))
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    page.get_by_text("What each claim needs").tap()
    page.get_by_label("Cádiz").fill("Needs <two> of Purity.")

    page.reload()
    page.get_by_role("button", name="Save 1 text").tap()
    expect(page.get_by_text("Saved. Reprint the ref’s crib.")).to_be_visible()
    page.goto(served.url("/ref"))
    phone = Phone(served, page)
    phone.tab("Map")
    phone.type_city("Gades")

    expect(phone.dock).to_contain_text("Needs <two> of Purity.")
    assert asked == ["beforeunload"]


def test_several_numbers_are_saved_as_one_change_that_says_what_to_reprint(served, visit):
    phone = open_phone(served, visit)
    phone.tab("More", "House rules")
    for group, label, typed in (
        ("Costs", "To attune a bare city", "3"),
        ("Rewards", "A city pays", "3 1"),
        ("The ladder", "The mover takes a bead pull", ""),
    ):
        phone.dock.locator("summary", has_text=group).tap()
        phone.dock.get_by_label(label).fill(typed)

    phone.tap("Save 3 changes")

    expect(phone.dock).to_contain_text("Reprint every Attune City slip and the ref’s crib.")
    assert served.state.house_rules == HouseRules(
        attune_cost=3, payout_multipliers=(3, 1), ladder=Ladder(bead_pull=None)
    )


def test_the_page_matches_names_as_the_table_does(served, visit):
    page = visit(served.url("/healthz", "ref"))
    same = "(pairs) => import('/static/ref/search.js').then(({ sameName }) => pairs.map((pair) => sameName(...pair)))"

    assert page.evaluate(same, [*map(list, SAME + DIFFERENT)]) == [True] * len(SAME) + [False] * len(DIFFERENT)
