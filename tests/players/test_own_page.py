"""A player's own page, and the refs' side of passes and the queue, in Chromium."""

import re

from playwright.sync_api import expect

from tests.support.browser import LAPTOP
from tests.support.ref_phone import Phone
from tests.support.tables import eventually


def scans_pass(tent, visit, name):
    return visit(tent.served.url(f"/signin?key={tent.player(name).key}"))


def tap(page, *labels):
    for label in labels:
        page.get_by_role("button", name=label, exact=True).tap()


def test_a_ledger_is_its_holders_alone_and_has_no_formula_or_reason(tent):
    tent.command("prepay", character="Ada", drachma=5)
    tent.command("boost", character="Ada", level=2)
    tent.command("attune", city="Rome", concept="Devotion", by="Ada", prepaid=True)
    tent.command("attune", city="Ostia", concept="Devotion", by="Bel")
    tent.command("adjust", character="Ada", element="Fire", amount=3, reason="3 routes times 2")
    tent.command("adjust", character="Ada", element="Air", amount=1, reason="a slip")
    tent.command("undo")

    page = tent.player("Ada").page

    assert (page["credit"], page["spent"], page["rewards"]) == (4, 1, {"Fire": 3})
    assert [line["text"] for line in page["lines"]] == ["Put right by a ref", "Credit", "Rome to Devotion", "Credit"]
    assert not re.search(r"routes|boost|Ostia|\bBel\b", str(page), re.IGNORECASE)


def test_a_player_queues_is_called_plays_and_is_sent_back_when_the_sitting_ends(tent, visit):
    tent.fill("Cy")
    display, page = visit(tent.served.url("/display"), LAPTOP), scans_pass(tent, visit, "Dov")
    Phone(tent.served, page).double_tap(page.get_by_role("button", name="Join the queue"))
    expect(page.locator(".seating")).to_contain_text("You are number 2 in the queue")
    expect(display.locator(".queue li")).to_have_text(["Cy", "Dov"])

    tent.command("seat", seat=2, character=None)
    expect(display.locator(".queue")).to_contain_text(re.compile(r"Come to seat 2\s*Cy"))
    tent.wait(2)
    expect(page.locator(".seating")).to_contain_text("Your turn: come to seat 2")
    tap(page, "Seat 2", "Devotion", "Declare")
    expect(page.locator(".menu")).to_contain_text("Declared Devotion")
    expect(display.locator(".queue")).to_have_count(0)

    tent.command("attune", city="Rome", concept="Devotion", by="Dov")
    tent.command("pause", paused=True)
    expect(page.locator(".menu")).to_contain_text("Play is paused")
    expect(display.get_by_role("status")).to_have_text("Play is paused")
    tent.command("seat", seat=2, character="Eli")
    expect(page.locator(".ledger")).to_contain_text("Success: Rome to Devotion")

    tent.command("replace_pass", character="Dov")
    expect(page.get_by_text("Ask a ref for another")).to_be_visible()


def test_a_player_whose_reply_is_lost_still_reaches_the_seat(tent, visit):
    page = scans_pass(tent, visit, "Ada")
    page.goto(tent.served.url("/sit/2"))
    page.route("**/sit", lambda route: (route.fetch(), route.abort()))

    page.locator(".seating .primary").tap()

    expect(page.locator(".menu")).to_contain_text("Choose a concept")
    assert tent.seated == {2: "Ada"}


def test_a_phone_with_a_sittings_code_is_told_when_it_ends(tent, visit):
    tent.command("seat", seat=1, character="Ada")
    page = visit(tent.served.get("/ref/codes/seat1").json["link"])

    tap(page, "Leave the seat", "Yes, leave")

    expect(page.get_by_text("This phone is not playing this seat")).to_be_visible()


def test_a_ref_runs_the_queue_for_players_with_no_phone(tent, visit):
    tent.fill("Cy", "Dov")
    ref = Phone(tent.served, visit(tent.served.url("/ref", "ref")))
    ref.tab("More", "Seats and queue")
    ref.dock.get_by_role("searchbox").fill("eli")
    ref.dock.get_by_role("button", name="Eli", exact=True).tap()

    ref.tap("3. Eli", "To the front", "Back to everyone", "2. Cy", "Skip them", "1 Ada", "Free the seat")
    ref.tap("1. Eli", "Seat 1")

    eventually(lambda: (tent.seated, tent.queue) == ({1: "Eli", 2: "Bel"}, ["Dov"]))


def test_a_ref_shows_a_pass_replaces_it_and_retires_its_holder(tent, visit):
    def number():
        return re.sub("^...", r"\g<0> ", tent.served.pass_of("Dov")["number"])

    ref, lost = Phone(tent.served, visit(tent.served.url("/ref", "ref"))), number()
    ref.tab("People", "Dov Devotion", "Show their pass")
    expect(ref.dock.locator(".number")).to_have_text(lost)

    ref.tap("Replace a lost pass")
    ref.answer("Replace it")
    eventually(lambda: number() != lost)
    expect(ref.dock.locator(".number")).to_have_text(number())

    ref.tap("Retire the character")
    ref.answer("Retire")
    expect(ref.dock.get_by_role("button", name="Bring them back")).to_be_visible()
