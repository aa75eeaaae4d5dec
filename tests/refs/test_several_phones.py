"""Two refs, each with the ref's page on their own phone."""

import re

import pytest
from playwright.sync_api import expect

from pi_app.base.health import Health
from tests.support.attunement import NILE
from tests.support.ref_phone import SMALL_PHONE, open_phone, scene, with_geo


@pytest.fixture
def served(serve, small_board):
    return with_geo(serve(board=small_board))


@pytest.fixture
def ana(served, visit):
    return open_phone(served, visit, "Ana")


@pytest.fixture
def ben(served, visit):
    return open_phone(served, visit, "Ben", SMALL_PHONE)


def begin_move(phone, city, concept, by="Geo"):
    phone.tap(re.compile(f"^{by}"))
    phone.type_city(city)
    phone.tap(concept)


def test_a_phone_asks_once_for_a_name_and_a_ref_may_decline(served, visit):
    named, nameless = open_phone(served, visit), open_phone(served, visit)
    named.tap("Which ref are you?")
    named.dialog.get_by_label("Your name").fill("Ana")
    named.answer("Save")
    nameless.tap("Which ref are you?")
    nameless.answer("Not now")

    for phone in (named, nameless):
        expect(phone.button("Which ref are you?")).to_have_count(0)
        phone.page.reload()
        expect(phone.dock).to_contain_text("Who is attuning?")
        expect(phone.button("Which ref are you?")).to_have_count(0)
    begin_move(named, "Melita", "Devotion")
    named.tap("Paid")
    named.sees(lambda state: [card.ref for card in state.cards] == ["Ana"])


def test_another_refs_card_is_folded_and_can_be_taken_over_and_undo_names_them(served, ana, ben):
    scene(served, Melita="Passion", Giza="Devotion", Saqqara="Devotion", Memphis="Passion")
    scene(served, **{NILE[3]: "Passion", NILE[4]: "Devotion"})
    begin_move(ana, NILE[5], "Passion")
    ana.tap("Paid")
    expect(ana.card).to_contain_text("Hand out4 Earth")

    expect(ben.page.locator(".undo")).to_contain_text("Ana’s: Geo")
    expect(ben.dock).to_contain_text("Who is attuning?")
    ben.page.locator(".undo").tap()
    expect(ben.dialog).to_contain_text("Undo what Ana entered?")
    ben.answer("Cancel")
    ben.tap("Cards")
    expect(ben.dock.locator(".folded")).to_contain_text("With Ana · Success · Hand out 4 Earth")
    expect(ben.button("Done")).to_have_count(0)
    ben.tap("Take over")
    ben.answer("Take it over")

    expect(ben.card).to_contain_text("Hand out4 Earth")
    expect(ana.card).to_have_count(0)


def test_the_second_ref_to_enter_a_move_is_told_before_taking_coins_and_drops_it_or_insists(served, ana, ben):
    for city, answer in (("Melita", "Drop it"), ("Giza", "It happened twice")):
        for phone in (ana, ben):
            begin_move(phone, city, "Devotion" if city == "Melita" else "Passion")
        ana.tap("Paid", "Done")
        expect(ben.dock).to_contain_text(f'Take no coins. Ana just entered "Geo: {city}')
        expect(ben.button("Paid")).to_be_disabled()
        assert ben.can_reach(answer)
        ben.tap(answer)
    expect(ben.dock).to_contain_text("Take 2 drachma")
    ben.tap("Paid")

    expect(ben.card).to_be_visible()
    assert [(move.cities[0], move.cost) for move in served.state.recent_moves] == [
        ("Melita", 1),
        ("Giza", 1),
        ("Giza", 2),
    ]


def test_a_move_that_is_overtaken_on_its_way_to_the_table_is_asked_about(served, ben):
    def overtake(route):
        served.command("attune", city="Thugga", concept="Devotion")
        route.continue_()

    ben.page.route("**/api/commands", overtake, times=1)
    begin_move(ben, "Thugga", "Devotion")
    ben.tap("Paid")
    expect(ben.dialog).to_contain_text("just entered")
    ben.answer("It happened twice")

    ben.sees(lambda state: state.streak == 2)


def test_only_the_ref_who_is_on_a_proposal_is_shown_its_price(served, ana, ben):
    served.command("seat", seat=1, character="Geo")
    served.command("stake", seat=1, concept="Devotion", city="Melita")
    for phone in (ana, ben):
        expect(phone.dock).to_contain_text("Geo, seat 1")
        expect(phone.dock).not_to_contain_text("drachma")
    ana.double_tap(ana.button("I’m on it"))
    expect(ana.dock).to_contain_text("Take 1 drachma from Geo")
    expect(ben.dock).to_contain_text("Who is attuning?")
    ana.tap("Let it go")
    expect(ben.dock).to_contain_text("Geo, seat 1")
    ana.tap("I’m on it")

    expect(ben.dock).to_contain_text("Who is attuning?")
    begin_move(ben, "Melita", "Devotion")
    expect(ben.dock).to_contain_text("Ana is handling this move as a proposal")
    ben.tap("Proposals")
    expect(ben.dock.locator(".folded")).to_contain_text("Ana is handling it")
    ben.tap("Take over")
    ben.answer("Take it over")
    expect(ana.dock.locator(".proposal")).to_have_count(0)
    ben.tap("Paid", "Done")

    expect(ben.dock).to_contain_text("Take no coins. Ben just entered")
    assert len(served.state.recent_moves) == 1


def test_of_two_refs_who_confirm_one_proposal_the_second_is_told_and_goes_on(served, ana, ben):
    served.command("seat", seat=1, character="Geo")
    served.command("stake", seat=1, concept="Devotion", city="Melita")
    on_its_way = []
    ben.page.route("**/confirm", lambda route: on_its_way.append(route))
    ben.tap("I’m on it", "Paid")
    ana.tap("Proposals", "Take over")
    ana.answer("Take it over")
    ana.tap("Paid")
    expect(ana.card).to_be_visible()

    on_its_way[0].continue_()

    expect(ben.toast).to_contain_text("Ana had already confirmed that")
    expect(ben.dock).to_contain_text("Who is attuning?")
    assert len(served.state.recent_moves) == 1


def test_notes_show_at_the_move_on_the_paper_sheet_and_in_the_handover(served, ana, ben):
    ana.tab("People", "Geo")
    ana.dock.get_by_label("A note on Geo").fill("Owes us a ribbon")
    ana.tap("Post")
    served.command("note", text="Sticker is torn", city="Melita")
    served.command("note", text="Faces the wall", city="Giza")
    served.command("note", text="Low on beads")

    begin_move(ben, "Melita", "Devotion")
    expect(ben.dock.locator(".note")).to_have_text(
        ["Ana on Geo: Owes us a ribbon", "A ref on Melita: Sticker is torn", "A ref on the table: Low on beads"]
    )
    ben.tab("More", "Handover", "Remove the note: Low on beads")
    ben.answer("Remove")
    expect(ben.dock.locator(".note")).to_have_count(3)
    ben.page.wait_for_function("() => localStorage.getItem('paper-sheet')?.includes('Faces the wall')")


def test_the_handover_has_all_that_is_running(served, ana):
    served.command("prepay", character="Geo", drachma=7)
    served.command("boost", level=2, city="Giza", minutes=30)
    served.command("correct", streak=3, cooldowns={"Geo": 45})
    served.command("queue", character="Asha")
    served.command("owe", character="Geo", quintessence={"Fire": 6})
    served.service.checks.add(lambda: Health("Fog machine", "trouble", "It is dry."))
    served.service.desk.see({"Melita": "Passion"})

    ana.tab("More", "Handover")

    for fact in (
        "Streak 3",
        "Fog machine: It is dry.",
        "The credit of Geo went from 0 to 7",
        "Melita: peel Passion",
        "Boost 2 on Giza, 30 min left",
        "Geo is resting, 45 min left",
        "7 drachma of credit: Geo 7",
        "Geo is owed 6 Fire",
        "1 in the queue. Asha is next",
    ):
        expect(ana.dock).to_contain_text(fact)


def test_one_tap_pauses_and_resuming_asks(served, ana, ben):
    ana.double_tap(ana.page.get_by_role("button", name="Pause"))
    expect(ben.page.locator(".top")).to_contain_text("Play is paused")

    ben.page.get_by_role("button", name="Resume").tap()
    assert served.state.paused
    ben.answer("Resume")

    ben.sees(lambda state: not state.paused)
