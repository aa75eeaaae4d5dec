"""A short game in Chromium: three phones and the shared screen."""

import re

from playwright.sync_api import expect

from tests.support.browser import LAPTOP

MOUNTAINS = "<i>Gold</i> hills"


def tap(phone, *labels, text=None):
    """Tap each button in turn, once the screen before it has gone. Any text goes with the last."""
    for at, label in enumerate(labels, 1):
        menu = phone.locator(".menu")
        button = menu.get_by_role("button", name=re.compile(f"^{re.escape(label)}".replace("/", r"\/"))).first
        expect(button).to_be_enabled()
        if text and at == len(labels):
            menu.locator("input").fill(text)
        revision = menu.get_attribute("data-revision")
        button.click()
        expect(menu).not_to_have_attribute("data-revision", revision)


def build_worlds(laura, seth, ben):
    fact, rumour = "Add a fact about the Old World", "Add a rumour about the New World"
    for writer, ratifier, world, text in (
        (laura, seth, fact, "The queen is missing"),
        (ben, laura, fact, "Salt is dear"),
        (seth, ben, rumour, "Rivers run uphill"),
        (laura, seth, rumour, "Nobody writes home"),
    ):
        tap(writer, world, text=text)
        tap(ratifier, "Ratify...", text)


def finish_set_up(laura, seth, ben):
    tap(seth, "Missionary", "Take this role")
    tap(ben, "Native Guide", "Take this role")
    tap(laura, "Merchant", "Take this role", text="Rebecca Alsace")
    for suggester, taker in ((seth, ben), (ben, laura), (laura, seth)) * 2:
        tap(suggester, "Suggest it", text="Cartography" if taker is laura else None)
        tap(taker, "Take it")
    for phone in (seth, ben, laura):
        tap(phone, "I have said it")
    tap(seth, "A shorter or longer game", "Count our own dice", "0", "0", "0", "0", "0", "4")


def test_three_phones_play_a_short_game_through_a_restart_in_mid_turn(served, visit):
    served.command("start", game="horizon", seats=[1, 2, 3], names=["Laura", "Seth", "Ben"])
    laura, seth, ben = (visit(served.url(f"/seat/{seat}", f"seat{seat}")) for seat in (1, 2, 3))
    screen = visit(served.url("/display"), LAPTOP)

    build_worlds(laura, seth, ben)
    finish_set_up(laura, seth, ben)
    expect(screen.get_by_label("The new World", exact=True)).to_contain_text("Rivers run uphill")
    expect(screen.get_by_label("Supplies").get_by_role("img", name="d20")).to_have_count(4)
    for fact in ("Rebecca Alsace, the Merchant", "Cartography", "never walk away", "Paying people", "Grow rich"):
        expect(laura.get_by_label("Your character")).to_contain_text(fact)
    expect(screen.locator("main")).not_to_contain_text("never walk away")

    tap(seth, "A resource", text=MOUNTAINS)
    tap(seth, "Enter real dice", "16")
    tap(ben, "Qualify", text="They are haunted")
    tap(ben, "Enter real dice", "12")

    served.stop()
    expect(laura.get_by_role("alert")).to_contain_text("Lost the table")
    served.start()
    for page in (laura, seth, ben, screen):
        expect(page.locator(".banner")).to_have_count(0)
    expect(screen.get_by_role("status")).to_contain_text("Laura is to Qualify or pass")
    expect(screen.get_by_role("img", name="12 on a d20")).to_be_visible()

    tap(laura, "Qualify")
    tap(laura, "Enter real dice", "5")
    tap(seth, "Reject", "Accept")
    expect(screen.locator(".chart .place text")).to_have_text(["<i>Gold</i>", "hills"])
    expect(laura.get_by_label("Your Discoveries")).to_contain_text(MOUNTAINS)
    expect(screen.get_by_label("Supplies")).to_contain_text("could be the last")

    tap(laura, "Exploit", MOUNTAINS, "Take the profit", "Roll for me")
    tap(seth, "Pass")
    tap(ben, "Pass")
    tap(laura, "No more dice", "Seek the way home", "Only me", "Add a die for a Discovery", MOUNTAINS, "Roll for me")
    tap(seth, "Pass")
    tap(ben, "Pass")

    expect(screen.locator(".headline")).to_contain_text("Laura wins")
    expect(screen.locator(".chart .trail")).to_have_count(1)
    expect(laura.get_by_label("Your score")).to_contain_text("6 points")
    laura.get_by_role("link", name="Read the journal, and keep it").click()
    expect(laura.locator("main")).to_contain_text("Laura, the Merchant, scores 6, and wins.")
    pdf = laura.get_by_role("link", name="PDF").get_attribute("href")
    assert served.get(pdf, None).body.startswith(b"%PDF")
