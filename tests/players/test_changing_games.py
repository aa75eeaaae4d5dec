"""A shared screen or a phone is left open all evening, while one game follows another."""

from random import Random

import pytest
from playwright.sync_api import expect

from pi_app.simulator.bots import atlantis, horizon
from tests.support.browser import LAPTOP, PHONE
from tests.support.tables import eventually

SEATS = [1, 2, 3]
BOTS = {"atlantis": atlantis.choose, "horizon": horizon.choose}
LAYOUT = """() => [...document.querySelectorAll("main, main :not(svg *, .die)")].map(
  (each) => [each.getAttribute("class"), each.offsetWidth, each.offsetHeight])"""


def play_into_the_first_turns(served, game):
    served.command("start", game=game, seats=SEATS)
    rng, started = Random(1), served.table.snapshot.seq
    ports = [served.service.seats.port(seat, "box") for seat in SEATS]
    while served.table.snapshot.seq < started + 45:
        port = rng.choice(ports)
        if option := BOTS[game](shown := port.shown(), rng):
            port.press(shown.revision, option)


@pytest.mark.parametrize(("path", "device"), [("/display", LAPTOP), ("/seat/1", PHONE)])
@pytest.mark.parametrize(("earlier", "later"), [("atlantis", "horizon"), ("horizon", "atlantis")])
def test_the_last_game_leaves_no_mark_on_the_look_of_the_next(served, visit, earlier, later, path, device):
    served.command("start", game=earlier, seats=SEATS)
    left_open = visit(served.url(path, "seat1"), device)
    expect(left_open.locator("link[href$='story.css']")).to_have_count(1)
    expect(left_open.locator("h1")).to_contain_text(served.table.games[earlier].title)

    play_into_the_first_turns(served, later)

    fresh = visit(served.url(path, "seat1"), device)
    for page in (left_open, fresh):
        expect(page.locator("h1")).to_contain_text(served.table.games[later].title)
        expect(page.locator(".who").first).to_be_visible()
    eventually(lambda: left_open.evaluate(LAYOUT) == fresh.evaluate(LAYOUT))
