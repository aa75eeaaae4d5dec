"""The ref's page under a hurried finger, while the table changes beneath it."""

import pytest
from playwright.sync_api import expect

from pi_app.games.attunement.board import Route
from tests.support.attunement import NILE
from tests.support.browser import PHONE, on_screen
from tests.support.ref_phone import open_phone, scene, with_geo

BROKEN_WORDS = """() => {
    const broken = [], texts = document.createTreeWalker(document.querySelector(".dock"), NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        for (const word of texts.currentNode.data.matchAll(/\\p{L}+/gu)) {
            const range = new Range();
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            const parts = [...range.getClientRects()];
            const box = texts.currentNode.parentElement.closest("button, dt, .dock");
            const edge = Math.ceil(box.getBoundingClientRect().right);
            if (parts.some((part) => part.top !== parts[0].top || part.right > edge)) broken.push(word[0]);
        }
    }
    return broken;
}"""


@pytest.fixture
def served(serve, small_board):
    return with_geo(serve(board=small_board))


@pytest.fixture
def phone(served, visit):
    return open_phone(served, visit)


def alternate(served, length):
    scene(served, **{city: ("Devotion", "Passion")[at % 2] for at, city in enumerate(NILE[:length])})


def test_the_card_being_read_stays_and_the_only_done_is_its_own(served, phone):
    alternate(served, 3)
    served.command("attune", city=NILE[3], concept="Passion")
    expect(phone.card).to_contain_text("Hand out4 Earth")
    done = phone.button("Done").bounding_box()

    for city in ("Thugga", "Cirta"):
        served.command("attune", city=city, concept="Devotion")

    expect(phone.dock.locator(".folded")).to_have_count(2)
    expect(phone.card).to_contain_text("Hand out4 Earth")
    assert phone.button("Done").bounding_box()["y"] == done["y"]
    phone.tap("Open")
    expect(phone.card).to_contain_text("Cirta")
    phone.double_tap(phone.button("Done"))
    expect(phone.card).to_contain_text("Thugga")

    served.command("dismiss", cards=[served.state.cards[-1].seq])
    expect(phone.dock.locator(".folded")).to_contain_text("Hand out 4 Earth")
    expect(phone.button("Done")).to_have_count(0)


def test_the_proposal_being_paid_for_is_not_replaced_by_a_card_or_by_the_next(served, phone):
    served.command("grant", character="Asha", skills=["Passion"])
    for seat, name, city in ((1, "Geo", "Melita"), (2, "Asha", "Delos")):
        served.command("seat", seat=seat, character=name)
        served.command("stake", seat=seat, concept="Passion", city=city)
    expect(phone.dock).to_contain_text("Take 1 drachma from Geo, seat 1")

    served.command("attune", city="Thugga", concept="Devotion")
    expect(phone.page.locator("[data-list=Cards] .badge")).to_have_text("1")
    expect(phone.button("Paid")).to_have_count(1)
    served.command("withdraw", seat=1)

    expect(phone.button("Paid")).to_have_count(0)
    expect(phone.dock.locator(".folded")).to_contain_text("Asha")


def test_a_route_a_skill_and_a_price_keep_the_meaning_that_the_ref_saw(served, phone):
    phone.tab("Map", "Change a route")
    phone.type_city("Kor", "Delos")
    expect(phone.dock).to_contain_text("Create a land route")
    served.command("route", change="create", **{"from": "Kor", "to": "Delos"})
    expect(phone.page.locator(".undo")).to_contain_text("Delos")
    phone.tap("Create a land route")
    phone.answer("Drop mine")
    assert Route("Delos", "Kor", "land") in served.state.board.routes

    phone.tab("People", "Geo")
    served.command("grant", character="Geo", skills=["Mortality"])
    expect(phone.page.locator(".undo")).to_contain_text("Mortality")
    phone.tap("Mortality")
    phone.answer("Drop mine")
    assert "Mortality" in served.state.characters["Geo"].skills

    phone.tab("Play", "Move", "Geo")
    phone.type_city("Melita")
    phone.tap("Devotion")
    expect(phone.dock).to_contain_text("Take 1 drachma")
    served.command("attune", city="Melita", concept="Passion")
    expect(phone.dock).to_contain_text("The price has changed from 1 to 2")
    expect(phone.button("Paid")).to_be_disabled()
    phone.tap("Charge 2 instead", "Paid")
    expect(phone.card).to_contain_text("Take2 drachma")


def test_seating_asks_before_it_ejects_anyone_and_a_stake_with_no_city_shows(served, phone):
    served.command("seat", seat=1, character="Geo")
    served.command("stake", seat=1, concept="Passion")
    phone.tap("Proposals")
    expect(phone.dock.locator(".folded")).to_contain_text("Geo staked PassionSeat 1, no city yet")

    phone.tab("People")
    phone.dock.get_by_role("searchbox").fill("Newcomer")
    phone.tap("Add as a new character")
    phone.button("1").first.tap()
    expect(phone.dialog).to_contain_text("Geo is sitting there, and will lose the seat. Geo’s stake of Passion will be")
    phone.answer("Cancel")
    assert served.state.seated == {1: "Geo"}
    phone.button("1").first.tap()
    phone.answer("Seat them")

    phone.sees(lambda state: state.seated == {1: "Newcomer"})


def test_a_double_tap_is_one_tap(served, phone):
    before = served.table.snapshot.seq
    phone.tab("People", "Geo")
    phone.double_tap(phone.button("5"))
    phone.double_tap(phone.dock.get_by_role("button", name="Mortality"))
    phone.double_tap(phone.dock.locator(".levels").get_by_role("button", name="2"))
    phone.tab("Wonders", "Shrine")
    phone.double_tap(phone.button("Virgo"))
    phone.tab("Play", "Move")
    phone.double_tap(phone.button("Geo"))

    expect(phone.dock.get_by_role("searchbox")).to_be_focused()
    state = served.state
    assert (state.seated, state.board.wonders["Shrine"].sign) == ({5: "Geo"}, "Virgo")
    assert served.table.snapshot.seq == before + 4


def test_a_double_tap_on_the_map_picks_one_city(served, phone):
    phone.tab("Map", "Oscillate a chain", "Geo")
    expect(phone.dock.locator(".draft")).to_be_visible()
    where = on_screen(phone.page.locator(".map > svg"), served.state.board.cities["Giza"])

    phone.double_tap_at(where["x"], where["y"])

    expect(phone.dock.locator(".draft p")).to_have_text("Giza")


def test_no_price_is_shown_for_a_move_that_will_be_refused(served, phone):
    def is_refused(reason):
        expect(phone.dock).to_contain_text(f"Take no coins. {reason}")
        expect(phone.dock.locator(".price")).to_have_count(0)
        expect(phone.button("Paid")).to_be_disabled()

    alternate(served, 3)
    served.command("correct", built_road={"Geo": True}, cooldowns={"Geo": 30})
    phone.tap("Geo")
    phone.type_city("Melita")
    phone.tap("Another concept", "Euphoria")
    is_refused("Geo does not have the skill Euphoria")
    phone.tab("Map", "Oscillate a chain", "Geo")
    phone.type_city(*NILE[:3])
    is_refused("Geo cannot oscillate again")
    phone.tab("Map", "Build or break a road", "Geo")
    phone.type_city("Kor", "Delos")
    is_refused("Geo has already")

    phone.tap("Override the check")
    expect(phone.dock).to_contain_text("Take 75 drachma")
    served.command("start_wheel")
    is_refused("The Wheel")


def test_half_entered_moves_survive_other_tabs_a_reload_and_back(served, phone):
    alternate(served, 3)
    phone.tap("Geo")
    phone.type_city("Melita")
    phone.tab("Map", "Oscillate a chain", "Geo")
    phone.type_city(*NILE[:2])
    phone.switch_to("People")
    phone.switch_to("Map")
    phone.page.reload()
    expect(phone.dock).to_contain_text("Giza → Memphis")

    phone.page.go_back()
    expect(phone.dock.get_by_label("Find or add a character")).to_be_visible()
    phone.page.evaluate("history.go(-4)")

    expect(phone.dock.locator(".draft")).to_contain_text("GeoMelita")
    phone.page.wait_for_function("() => history.state?.place")
    phone.tap("Passion", "Paid")
    expect(phone.card).to_contain_text("Geo: Melita to Passion")


def test_a_boosts_minutes_count_in_either_order_and_outlast_a_change_of_level(served, phone):
    minutes, levels = phone.dock.get_by_label("Minutes that the boost lasts"), phone.dock.locator(".levels")
    phone.tab("People", "Geo")
    levels.get_by_role("button", name="1").tap()
    expect(phone.dock).to_contain_text("boost: no end")
    minutes.fill("30")
    minutes.blur()
    expect(phone.dock).to_contain_text("30 min left")
    until = served.state.boosts[0].until

    levels.get_by_role("button", name="3").tap()
    phone.sees(lambda state: state.boosts[0].level == 3)
    assert served.state.boosts[0].until == pytest.approx(until, abs=20)
    expect(levels.get_by_role("button", name="3")).to_be_enabled()
    for typed in ("0", "-5"):
        minutes.fill(typed)
        phone.button("Set").first.tap()
        expect(phone.toast).to_contain_text("a number above 0")
    minutes.fill("10")
    levels.get_by_role("button", name="2").tap()

    expect(phone.dock).to_contain_text("10 min left")
    assert served.state.boosts[0].level == 2


def test_a_slip_in_a_name_is_met_with_the_near_name(served, phone):
    served.command("grant", character="Arkhan", skills=["Passion"])
    phone.tab("People")
    phone.dock.get_by_role("searchbox").fill("Arkan")
    phone.tap("Add as a new character")
    phone.answer("Arkhan")
    phone.tap("Open the Channels")
    phone.dock.get_by_label("Who casts it").fill("Goe")
    phone.dock.get_by_label("same blood").check()
    phone.page.reload()
    phone.tap("Open the channels")
    phone.answer("Geo")
    expect(phone.card).to_contain_text("Geo opened the channels of Arkhan")

    phone.tab("Map")
    phone.type_city("Jol")
    phone.dock.get_by_label("Claimant").fill("Arkan")
    phone.tap("Claim")
    phone.answer("Arkhan")

    phone.sees(lambda state: state.claims == {"Jol": "Arkhan"})
    assert "Arkan" not in served.state.characters


def test_a_wonder_shows_only_its_stored_status_and_gets_its_sign_back(served, phone):
    phone.tab("Wonders", "Harbour", "Exclude")
    expect(phone.dock.locator("[aria-pressed=true]").first).to_have_text("Neutral")
    phone.dock.get_by_label("Exclude which Titan?").fill("Kronos")
    phone.tap("Set")
    expect(phone.button("Exclude")).to_have_attribute("aria-pressed", "true")

    phone.tap("Neutral")

    expect(phone.button("Scorpio")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize("width", [360, 390])
def test_no_word_breaks_in_the_middle(serve, visit, width):
    served = serve()
    served.command("grant", character="Androgenese", skills=list(served.state.board.concepts))
    served.command("attune", city="Thugga", concept="Serendipity", by="Androgenese")
    phone = open_phone(served, visit, device=PHONE | {"viewport": {"width": width, "height": 640}})
    expect(phone.card).to_contain_text("Read to Androgenese")
    broken = phone.page.evaluate(BROKEN_WORDS)

    for tab, *labels in (
        ("People", "Androgenese"),
        ("Wonders", "Rome"),
        ("More",),
        ("More", "Handover"),
        ("More", "Sign-in codes"),
        ("More", "House rules"),
        ("More", "Magisteria"),
    ):
        phone.tab(tab, *labels)
        broken += phone.page.evaluate(BROKEN_WORDS)
    phone.tab("Map")
    phone.type_city("Thugga")

    assert broken + phone.page.evaluate(BROKEN_WORDS) == []
