"""Slips of the finger and of the network, on a small phone in a story game."""

import pytest
from playwright.sync_api import expect

from tests.support import ref_phone
from tests.support.story_phone import SMALL_PHONE, Phone

# Whatever button is first once the next screen has come is touched 250 ms later, as by a finger that bounces.
DOUBLE_TAP = """() => new Promise((done) => {
  const first = () => document.querySelector(".menu .stack > button");
  const watcher = new MutationObserver(() => {
    watcher.disconnect();
    setTimeout(() => done(first().click()), 250);
  });
  watcher.observe(document.querySelector(".menu"), { attributeFilter: ["data-revision"] });
  first().click();
})"""


def do(served, move, **fields):
    assert served.command(move, game="atlantis", **fields)["result"] == "done"


def tale(served):
    return served.get("/api/state?game=atlantis").json["tale"]


@pytest.fixture
def tim(served, visit):
    """Tim's phone, as a voyage begins. He is the first Captain."""
    do(served, "start", seats=[1, 2], names=["Tim", "Jo"])
    do(served, "skip", seat=2)
    return Phone(visit(served.url("/seat/1", "seat1"), SMALL_PHONE))


def test_a_double_tap_makes_one_move(served, tim):
    expect(tim.option("arrange")).to_be_enabled()

    tim.page.evaluate(DOUBLE_TAP)

    expect(tim.option("label")).to_be_enabled()
    assert tale(served)["play"]["voyage"]["sheets"]["1"]["globe"] == {}


def test_a_double_tap_does_not_answer_the_question_that_it_raises(served, tim):
    do(served, "skip", seat=1)
    do(served, "play_page", seat=1, text="Tortuga")
    do(served, "pass", seat=1)
    do(served, "pass", seat=2)
    words, drop = tim.page.get_by_label("What is on the page"), tim.page.get_by_role("button", name="Drop them")
    words.fill("Tavern")
    tim.option("conflict").click()
    answer = drop.bounding_box()
    x, y = answer["x"] + answer["width"] / 2, answer["y"] + answer["height"] / 2
    tim.page.get_by_role("button", name="Keep my words").click()
    tim.option("conflict").click(trial=True)
    tim.page.evaluate("(down) => scrollBy(0, down)", tim.option("conflict").bounding_box()["y"] - answer["y"])

    ref_phone.Phone(served, tim.page).double_tap_at(x, y)

    expect(drop).to_be_enabled()
    expect(words).to_have_value("Tavern")


def test_typed_words_are_used_or_asked_about_and_never_reach_another_question(served, tim):
    do(served, "skip", seat=1)
    do(served, "play_page", seat=1, text="Tortuga")
    do(served, "pass", seat=1)
    do(served, "pass", seat=2)
    words, question = tim.page.get_by_label("What is on the page"), tim.page.get_by_role("alertdialog")

    words.fill("Tavern")
    tim.option("conflict").click()
    expect(question).to_contain_text("You typed “Tavern”")
    expect(question).to_be_in_viewport(ratio=1)
    question.get_by_role("button", name="Keep my words").click()
    tim.press("place", "Page 1", "below")
    assert tale(served)["words"]["Page 2"] == "Tavern"

    tim.press("conflict")
    do(served, "declare", seat=2)
    stakes = tim.page.get_by_label("Your stakes")
    stakes.fill("Rescue the princess")
    tim.option("support:2").click()
    question.get_by_role("button", name="Drop them").click()
    expect(tim.page.get_by_text("Waiting for Jo")).to_be_visible()
    do(served, "skip", seat=2)
    tim.play("change")
    expect(stakes).to_have_value("")

    stakes.fill("Ransom the princess")
    do(served, "skip", seat=1)
    expect(tim.page.get_by_text("Play moved on before you sent “Ransom the princess”")).to_be_visible()
    expect(tim.page.get_by_label("The new trait")).to_have_value("")


def test_a_name_goes_with_begin_and_one_that_play_overtakes_is_shown(served, visit):
    served.command("start", game="horizon", seats=[1, 2], names=["Player 1", "Jo"])
    served.command("put_away", game="horizon")
    served.command("gather", game="horizon", seats=[1, 2])
    first, second = (Phone(visit(served.url(f"/seat/{seat}", f"seat{seat}"), SMALL_PHONE)) for seat in (1, 2))
    second.page.get_by_label("Not Jo this time?").fill("Dee")

    first.press("begin", text="Ana")

    expect(first.page.get_by_text("What are the two Worlds like?")).to_be_visible()
    expect(second.page.get_by_text("Waiting for Ana")).to_be_visible()
    expect(second.page.get_by_text("before you sent your name, “Dee”")).to_be_visible()


def test_a_lost_reply_is_an_error_only_if_the_move_was_not_made(served, tim):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    error = tim.page.locator(".menu .error")
    tim.page.route("**/api/seats/1", lambda route: route.abort())
    tim.option("arrange").click()
    expect(error).to_contain_text("Try again")
    expect(error).to_be_in_viewport(ratio=1)

    tim.page.route("**/api/seats/1", lose_the_reply)
    tim.press("arrange")

    expect(tim.option("label")).to_be_enabled()
    expect(error).to_have_count(0)


def test_a_refusal_is_in_view_and_an_undo_question_comes_to_the_top(served, tim):
    do(served, "skip", seat=1)
    tim.press("table", "table:words")
    tim.option("write:Destination 1").click()
    expect(tim.page.locator(".menu .error")).to_have_text("Type the words first.")
    expect(tim.page.locator(".menu .error")).to_be_in_viewport(ratio=1)

    tim.page.get_by_role("link", name="The chronicle so far").scroll_into_view_if_needed()
    do(served, "ask_undo", seat=2)

    expect(tim.page.locator(".menu .ask")).to_contain_text("Jo asks to undo “Tim is skipped”")
    expect(tim.option("table:agree")).to_be_in_viewport(ratio=1)
    expect(tim.option("table:agree")).to_have_class("primary ")
