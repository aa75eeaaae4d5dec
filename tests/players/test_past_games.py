"""Finding a keepsake again, and finding the way back from it."""

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP
from tests.support.ref_phone import Phone


@pytest.fixture
def finished(served):
    def do(move, **fields):
        assert served.command(move, game="atlantis", **fields)["result"] == "done"

    do("start", seats=[1, 2], names=["Jo", "Tim"])
    for seat in (1, 2):
        do("skip", seat=seat)
    do("propose", seat=1, way="end")
    do("answer", seat=2, agree=True)
    for seat in (1, 2):
        do("epilogue", seat=seat)
    return served


def test_the_last_screen_has_a_code_for_the_keepsake_and_the_display_finds_its_way_back(finished, visit):
    display = visit(finished.url("/display"), LAPTOP)
    code = display.get_by_role("img", name="QR code for the chronicle")
    expect(code).to_have_js_property("complete", True)

    picture = cv2.imdecode(np.frombuffer(code.screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
    link = cv2.QRCodeDetector().detectAndDecode(cv2.resize(picture, None, fx=4, fy=4))[0]
    assert link.endswith(f":{finished.port}/public/atlantis/chronicle/1")

    display.get_by_role("link", name="Read the chronicle").click()
    display.get_by_role("link", name="Other games").click()
    display.get_by_role("link", name="Back to the table").click()
    expect(display.locator(".headline")).to_have_text("The voyage is over")


def test_a_game_that_was_put_away_is_found_from_any_seat(finished, visit):
    finished.command("put_away", game="atlantis")
    phone = visit(finished.url("/seat/5", "seat5"))

    phone.get_by_role("link", name="Past story games").click()
    phone.get_by_role("link", name="Jo and Tim").click()
    expect(phone.get_by_role("link", name="Keep it as a PDF")).to_be_visible()
    phone.get_by_role("link", name="Back to the table").click()

    expect(phone.get_by_role("heading", level=1)).to_contain_text("Seat 5")


def test_refs_are_shown_the_list_and_it_has_unfinished_games_too(finished, visit):
    finished.command("start", game="horizon", seats=[3, 4], names=["<Ana>", "Ben"])
    ref = Phone(finished, visit(finished.url("/ref", "ref")))

    ref.tab("More")
    ref.page.get_by_role("link", name="Past story games").click()

    expect(ref.page.locator(".past-game > span")).to_have_text(["<Ana> and Ben (unfinished)", "Jo and Tim"])


def test_only_the_display_returns_by_itself_and_no_way_back_leaves_the_table(finished):
    def opened(back):
        return finished.get(f"/public/atlantis/chronicle/1?back={back}", None)

    assert opened("/display").headers["Refresh"] == "180; url=/display"
    assert "Refresh" not in opened("/seat/1").headers
    assert b"elsewhere" not in opened("//elsewhere.example").body
