"""The ref's page on a phone, in Chromium."""

import pytest
from playwright.sync_api import expect

from pi_app.base.health import Health
from pi_app.games.attunement.board import Route
from tests.support.attunement import NILE
from tests.support.ref_phone import Phone, open_phone, scene, with_geo
from tests.support.tables import eventually


@pytest.fixture
def served(serve, small_board):
    return with_geo(serve(board=small_board))


@pytest.fixture
def phone(served, visit):
    return open_phone(served, visit)


def test_a_move_by_hand_takes_four_taps_and_three_letters_and_shows_on_another_phone(served, phone, visit):
    other = visit(served.url("/ref", "ref"))

    phone.dock.get_by_role("button", name="Geo", exact=True).tap()
    phone.page.keyboard.type("mle")
    phone.tap("Melita", "Devotion", "Paid")

    for page in (phone.page, other):
        expect(page.locator(".card")).to_contain_text("Success Geo: Melita to Devotion")
    phone.tap("Done", "Same again")
    phone.tap_city("Giza")
    phone.tap("Paid")
    expect(phone.card).to_contain_text("Failure Geo: Giza to Devotion")
    expect(other.locator(".undo")).to_contain_text("Geo: Giza to Devotion")


def test_a_faults_name_shows_only_while_it_is_held_and_undo_names_its_move(served, phone):
    served.command("correct", streak=2)
    served.command("attune", city="Thugga", concept="Devotion")
    expect(phone.page.locator(".streak")).to_contain_text("Next failure: Mass Strikedown")
    expect(phone.card).to_contain_text("Read to all")
    assert "isconnected" not in phone.page.content()

    phone.dock.get_by_role("button", name="Hold for why").hover()
    phone.page.mouse.down()
    expect(phone.card).to_contain_text("Disconnected")
    phone.page.mouse.up()
    expect(phone.card).not_to_contain_text("Disconnected")

    phone.page.locator(".undo").tap()
    expect(phone.page.get_by_role("dialog")).to_contain_text("Thugga to Devotion")
    phone.answer("Undo")
    expect(phone.card).to_contain_text("Refund1 drachma")


@pytest.mark.parametrize("stored", [True, False])
def test_when_an_answer_is_lost_the_page_finds_out_whether_the_move_was_stored(served, phone, stored):
    phone.page.route("**/api/commands", lambda route: (stored and route.fetch(), route.abort()), times=1)
    phone.tap("No character")
    phone.type_city("Melita")
    phone.tap("Passion", "Paid")

    if not stored:
        expect(phone.page.locator(".toast")).to_contain_text("not stored")
        phone.tap("Paid")

    expect(phone.card).to_contain_text("Success")
    assert [move.cost for move in served.state.recent_moves] == [1]


def test_a_lost_table_is_announced_and_the_page_catches_up_by_itself(served, phone):
    served.command("attune", city="Melita", concept="Devotion")
    expect(phone.card).to_contain_text("Success")

    served.stop()
    expect(phone.page.locator(".banner")).to_contain_text("Lost the table")
    served.start()

    expect(phone.card).to_contain_text("From before a restart")
    expect(phone.page.locator(".banner")).to_have_count(0)


def test_a_sleeping_phone_gives_up_its_stream_and_catches_up_when_it_wakes(served, phone):
    def hide(hidden):
        phone.page.evaluate(
            """(hidden) => {
                Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    expect(phone.page.locator(".streak")).to_contain_text("Streak 0")
    hide(True)
    served.command("correct", streak=4)
    assert phone.page.evaluate("fetch('/healthz').then(() => document.querySelector('.streak').dataset.streak)") == "0"

    hide(False)

    expect(phone.page.locator(".streak")).to_contain_text("Streak 4")


def test_a_full_disk_raises_a_banner(served, phone):
    served.table.journal._writer.execute("PRAGMA max_page_count = 1")
    eventually(lambda: served.post("/api/commands", {"do": "boost", "level": 1}).status == 503)
    expect(phone.page.locator(".banner")).to_contain_text("disk is full")

    served.table.journal._writer.execute("PRAGMA max_page_count = 100000")
    served.command("boost", level=1)

    expect(phone.page.locator(".banner")).to_have_count(0)


def test_the_ref_settles_a_doubtful_proposal_and_promotes_a_chore(served, phone):
    served.command("seat", seat=1, character="Geo")
    served.command("stake", seat=1, concept="Devotion")
    served.service.desk.see({"Melita": None, "Giza": "Euphoria"})
    served.service.desk.see({"Melita": "Passion"})
    expect(phone.page.locator(".proposal")).to_contain_text("differs from the stake")

    phone.tap("Geo paid 1 Passion on Melita", "Done", "Chores", "It's a move", "Paid")

    phone.sees(lambda state: state.attunements == {"Melita": "Passion", "Giza": "Euphoria"})


def test_a_long_chain_is_asked_about_again_and_a_road_is_tapped_on_the_map(served, phone):
    scene(served, **{city: ("Devotion", "Passion")[at % 2] for at, city in enumerate(NILE[:11])})
    phone.tab("Map", "Oscillate a chain", "Geo")
    phone.tap_city(*NILE[:3])
    expect(phone.dock).to_contain_text("Take 10 drachma from Geo")
    phone.type_city(*NILE[3:11])
    expect(phone.dock).to_contain_text("Take 18 drachma")
    expect(phone.dock.get_by_role("button", name="Paid")).to_be_disabled()
    phone.tap("Fire", "Paid")
    phone.answer("Pay it")
    expect(phone.card).to_contain_text("34 Fire")

    phone.tab("Map", "Build or break a road", "Geo")
    phone.type_city("Melita")
    phone.tap_city("Sijilmasa")
    expect(phone.dock).to_contain_text("Destroy the land route from Melita to Sijilmasa")
    phone.tap("Paid")

    phone.sees(lambda state: state.characters["Geo"].built_road)


def test_a_refs_change_is_previewed_with_what_it_would_clear(served, phone):
    scene(served, Giza="Devotion", Memphis="Passion")
    phone.tab("More", "Magisteria", "Egypt", "Devotion", "Save")
    expect(phone.page.get_by_role("dialog")).to_contain_text("This clears 2 citiesGiza, Memphis")
    phone.answer("Cancel")
    assert len(served.state.attunements) == 2

    phone.tab("Map", "Change a route", "By sea")
    phone.type_city("Kor", "Delos")
    phone.tap("Create a sea route")

    phone.sees(lambda state: Route("Delos", "Kor", "sea") in state.board.routes)


def test_characters_are_opened_seated_and_given_credit_and_their_names_stay_text(served, phone):
    name = "<img src=x onerror=alert(1)>"
    phone.tab("People")
    phone.dock.get_by_role("searchbox").fill(name)
    phone.tap("Add as a new character", "Open the Channels")
    phone.dock.get_by_label("Who casts it").fill("Geo")
    phone.dock.get_by_label("same blood").check()
    phone.tap("Fire", "Open the channels")
    expect(phone.card).to_contain_text(f"Give {name} the slips")

    phone.tab("People", name, "Mortality")
    phone.dock.get_by_role("button", name="5", exact=True).tap()
    phone.dock.get_by_label("Add some").fill("6")
    phone.button("Add").tap()

    phone.sees(lambda state: state.characters[name].credit == 6)
    assert (served.state.seated, served.state.characters[name].skills[1]) == ({5: name}, "Mortality")


def test_cities_wonders_and_house_rules_need_no_json(served, phone):
    phone.tab("Map")
    phone.type_city("Jol")
    phone.dock.get_by_label("Claimant").fill("Asha")
    phone.tap("Claim")
    expect(phone.card).to_contain_text("Ink the white dot")
    phone.tab("Map")
    phone.type_city("Melita")
    phone.tap("Euphoria", "2")
    phone.tab("Wonders", "Shrine", "Virgo", "Pyramids")
    phone.tab("More", "House rules", "Auto")
    phone.tab("Wonders", "Start the Wheel")
    phone.answer("Start it")

    phone.sees(lambda state: state.wheel_started)
    state = served.state
    assert (state.claims, state.attunements, state.boosts[0].level) == ({"Jol": "Asha"}, {"Melita": "Euphoria"}, 2)
    assert (served.get("/api/state").json["golden_arcs"], state.house_rules.mode) == (["Leo", "Libra"], "auto")
    phone.tab("More", "History")
    phone.dock.get_by_role("searchbox").fill("asha jol")
    expect(phone.dock.locator(".entry")).to_have_count(1)


def test_a_ref_signs_in_by_pin_and_a_player_declares_from_their_phone(served, visit):
    served.command("seat", seat=2, character="Geo")
    ref, player = visit(served.url("/ref")), visit(served.url("/seat/2", "seat2"))
    ref.get_by_label("your PIN").fill(served.service.keys.pins["ref"])
    ref.get_by_role("button", name="Sign in").tap()

    for label in ("Passion", "Dial the city", "G", "Giza"):
        player.get_by_role("button", name=label, exact=True).tap()
    ref.get_by_role("button", name="Paid").tap()

    expect(player.locator(".lines")).to_contain_text("Success: Giza")
    expect(visit(served.url("/display")).locator(".sticker")).to_have_attribute("data-concept", "Passion")


def test_the_map_keeps_its_scale_when_a_failures_card_takes_room_from_it_and_gives_it_back(serve, visit):
    served = serve()
    phone = Phone(served, visit(served.url("/ref", "ref")))

    def scale():
        phone.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        return phone.page.locator(".map > svg").evaluate("(svg) => svg.getScreenCTM().a")

    phone.tap("No character")
    phone.type_city("Thugga")
    phone.tap("Devotion")
    before = scale()

    phone.tap("Paid")
    expect(phone.card).to_contain_text("Failure")
    assert scale() == pytest.approx(before, rel=0.02)
    phone.tap("Done")
    expect(phone.card).to_have_count(0)
    assert scale() == pytest.approx(before, rel=0.02)


def test_a_screen_that_cannot_scan_a_code_is_told_where_to_go(served, phone):
    phone.tab("More", "Sign-in codes", "Display")
    expect(phone.dock.locator(".code")).to_contain_text(served.url("/display"))
    expect(phone.dock.locator(".code")).to_contain_text("No phone can reach")

    phone.tap("Seat 2")
    with phone.page.context.expect_page() as opened:
        phone.dock.get_by_role("link", name="Play Seat 2 on this device").tap()

    expect(opened.value.locator("h1")).to_contain_text("Seat 2")


def test_the_number_on_more_leads_straight_to_the_device_that_needs_help(served, phone):
    served.service.checks.add(lambda: Health("Fog machine", "trouble", "It is dry."))
    served.command("boost", level=1)
    expect(phone.page.locator("[data-tab=More] .badge")).to_have_text("1")

    phone.tab("More")

    expect(phone.dock.get_by_text("Fog machine: needs help")).to_be_in_viewport()


def test_more_links_to_every_features_page(served, phone):
    phone.tab("More")

    for tool in served.service.tools:
        expect(phone.dock.locator(f".menu a[href='{tool.href}']")).to_contain_text(tool.title)
