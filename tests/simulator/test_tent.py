"""The whole table in its pretend tent: bytes on ptys, camera frames, SPI and pins, driven from Chromium."""

from functools import partial
from random import Random

import pytest
from playwright.sync_api import expect

from pi_app.simulator.tent import routes as tent_page
from pi_app.simulator.tent.devices import BotPlayers, simulated_devices
from tests.support.browser import LAPTOP, tap_city
from tests.support.tables import eventually


@pytest.fixture
def props():
    with simulated_devices() as props:
        yield props


@pytest.fixture
def served(props, serve):
    served = serve(hardware=props.hardware, extra=partial(tent_page.add_tent, props), **props.flags)
    eventually(lambda: tent_page.ready(served.service))
    return served


class Newcomer:
    def __init__(self, served, page):
        self.served, self.page = served, page
        self.phone, self.box = page.frame_locator(".phone iframe"), page.locator("[data-seat='1']")
        self.screen = self.box.locator(".lcd")

    def is_at_step(self, number):
        expect(self.page.locator(".guide")).to_have_attribute("data-step", str(number))

    def declares(self):
        expect(self.screen).to_contain_text("Devotion")
        self.box.locator("[data-button=choose]").click()
        expect(self.screen).to_contain_text("Declare")
        self.box.locator("[data-button=choose]").click()
        expect(self.screen).to_contain_text("Place your sticker")

    def touches(self, name):
        tap_city(self.page.locator(".table .map > svg"), self.served.state.board.cities[name])

    def taps(self, label):
        self.phone.locator(".dock").get_by_role("button", name=label).first.click()


def lit(props, served, name):
    city = served.state.board.cities[name]
    return any((x, y) == (city.x, city.y) for x, y, _ in props.strip.lights())


def test_a_newcomer_succeeds_fails_seven_times_undoes_and_finds_it_all_after_a_restart(props, served, visit):
    me = Newcomer(served, visit(served.url("/demo", "ref"), LAPTOP))
    me.is_at_step(1)
    whole_map = me.page.locator(".table .map > svg").get_attribute("viewBox")
    me.declares()
    me.is_at_step(2)
    dark = props.strip.sent
    assert not lit(props, served, "Rome")

    me.touches("Rome")
    me.is_at_step(3)
    me.taps("Paid")

    expect(me.phone.locator(".card")).to_contain_text("Success Geo: Rome to Devotion")
    expect(me.screen).to_contain_text("Success: Rome")
    eventually(lambda: props.strip.sent != dark and lit(props, served, "Rome"))
    me.taps("Done")

    me.is_at_step(5)
    me.declares()
    me.touches("Ostia")
    me.taps("Paid")
    me.is_at_step(8)
    expect(me.screen).to_contain_text("Failure: Ostia")
    me.taps("Done")
    me.is_at_step(9)
    me.page.get_by_role("button", name="Peel").click()
    me.touches("Rome")
    me.touches("Ostia")
    me.is_at_step(10)
    expect(me.page.locator(".table .map > svg")).to_have_attribute("viewBox", whole_map)
    eventually(lambda: not served.service.desk.agenda().chores)

    for streak in range(2, 8):
        me.taps("Same again")
        me.phone.get_by_role("searchbox").fill("Thugga")
        me.taps("Thugga")
        me.taps("Paid")
        expect(me.phone.locator(".streak")).to_contain_text(f"Streak {streak}")
        expect(me.phone.locator(".card")).to_contain_text("GameOps is called" if streak == 7 else "Failure")
        me.taps("Done")
    eventually(lambda: props.panel.streak_lamps == [True] * 7)

    me.phone.locator(".undo").click()
    me.phone.get_by_role("dialog").get_by_role("button", name="Undo").click()
    expect(me.phone.locator(".card")).to_contain_text("Undone: Geo: Thugga to Devotion")
    served.command("correct", cities={"Babylon": "Purity"})
    state, screen = served.state, props.boxes[1].lines

    served.stop()
    expect(me.phone.locator(".banner")).to_contain_text("Lost the table")
    served.start()

    assert served.state == state
    expect(me.phone.locator(".card").last).to_contain_text("From before a restart")
    expect(me.phone.locator(".streak")).to_contain_text("Streak 6")
    eventually(lambda: props.boxes[1].lines == screen)
    eventually(lambda: props.panel.streak_lamps == [True] * 6 + [False] and lit(props, served, "Babylon"))
    assert served.service.desk.agenda().proposals == []


def test_the_panels_button_confirms_a_stake_dialled_on_a_box(props, served):
    for label in ("Euphoria", "Dial the city", "G", "Giza"):
        props.boxes[2].choose(label)
    eventually(lambda: props.panel.ready_lamp)

    served.post("/demo/panel", {"button": "confirm", "down": True})

    eventually(lambda: served.state.attunements == {"Giza": "Euphoria"})


def test_bots_play_through_the_boxes_and_the_camera(props, served, monkeypatch):
    monkeypatch.setattr("pi_app.simulator.bots.attunement.STEPS_BEFORE_GIVING_UP", float("inf"))
    crowd = BotPlayers(served.service, type(props)(**vars(props) | {"bots": {2, 3, 4}}), Random(1))

    eventually(lambda: crowd.take_turns() or len(served.state.attunements) >= 3, patience=90)

    assert {move.by for move in served.state.recent_moves} <= {"Leanna", "Ikari", "Farzan"}
    assert served.state.attunements.items() <= props.camera.stickers.items()


@pytest.mark.parametrize("game", ["atlantis", "horizon"])
def test_the_tent_offers_a_story_game_with_bots_and_a_ref_can_put_it_away(props, served, visit, game):
    story = served.table.games[game]
    page = visit(served.url("/demo", "ref"), LAPTOP)
    page.get_by_role("button", name=story.title).click()
    expect(page.frame_locator(".phone iframe").locator("h1")).to_contain_text(story.title)
    page.close()

    props.bots.add(1)
    crowd, started = BotPlayers(served.service, props, Random(1)), served.table.snapshot.seq
    eventually(lambda: crowd.take_turns() or served.table.snapshot.seq > started + 12, patience=90)

    assert all('"box"' in entry.actor for entry in served.table.journal.after(started))
    props.bots.clear()
    ref = visit(served.url("/ref", "ref"))
    ref.get_by_role("button", name="put it away").tap()
    ref.get_by_role("dialog").get_by_role("button", name="Put it away").tap()
    eventually(lambda: props.boxes[1].lines[0].strip() == "Geo")


def test_the_camera_maps_the_tents_leds(served, monkeypatch):
    monkeypatch.setattr("pi_app.lights.survey.SETTLE_SECONDS", 0)
    mapper, geometry = served.service.lights.strip.mapper, served.service.lights.room.geometry()

    served.post("/ref/lights/survey", {})
    eventually(lambda: mapper.mapping().progress is None, patience=180)

    assert mapper.mapping().trouble is None
    assert list(served.service.lights.controls.layout.value.leds) == [spot.address for spot in geometry.spots]
    assert served.service.desk.agenda().proposals == []


def test_the_demo_restarts_into_a_new_event_with_its_characters_and_no_stickers(props, supervise):
    demo = supervise(hardware=props.hardware, extra=partial(tent_page.add_tent, props), **props.flags)
    for _ in range(2):
        demo.post("/demo/stickers", {"city": "Rome", "concept": "Passion"})
    assert demo.post("/demo/stickers", {"city": "Rome", "concept": None}).json == {}
    demo.post("/demo/stickers", {"city": "Giza", "concept": "Passion"})

    demo.restart_by("/ref/care/new-event")

    assert props.camera.stickers == {}
    assert [backup["place"] for backup in demo.get("/ref/care/backups").json] == ["Past event"]
    eventually(lambda: props.boxes[1].lines[0].strip() == "Geo")
