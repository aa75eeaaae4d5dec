"""The lights on pages, in Chromium."""

from playwright.sync_api import expect

from pi_app.games.cue import city_place
from pi_app.service.hardware import Hardware
from pi_app.simulator.leds import SimulatedStrip
from tests.lights.rig import BOARD, PLACES
from tests.support.browser import LAPTOP
from tests.support.tables import eventually

ON_SCREEN = """([x, y]) => {
  const point = new DOMPoint(x, y).matrixTransform(document.querySelector(".map > svg").getScreenCTM());
  return [point.x, point.y];
}"""
GLOW_AT = """([x, y]) => {
  const canvas = document.querySelector("canvas.lights");
  const box = canvas.getBoundingClientRect();
  return [...canvas.getContext("2d").getImageData(x - box.left, y - box.top, 1, 1).data];
}"""


def on_screen(page, city):
    return page.evaluate(ON_SCREEN, list(PLACES[city_place(city)][0]))


def test_the_public_display_glows_as_the_leds_do(served, visit):
    page = visit(served.url("/display"), LAPTOP)
    lights = page.locator("canvas.lights")
    expect(lights).to_have_attribute("data-lit", str(12 + 5 * 9))

    served.command("attune", city="Rome", concept="Ingenuity")
    eventually(lambda: page.evaluate(GLOW_AT, on_screen(page, "Rome"))[:3] == [255, 0, 0])

    served.post("/ref/lights/dimmer", {"blackout": True})
    expect(lights).to_have_attribute("data-lit", "0")


def test_a_ref_maps_a_string_by_tapping_and_blacks_it_out(serve, visit):
    strip = SimulatedStrip(BOARD)
    served = serve(hardware=Hardware(spi=strip.spi), lights="spi")
    page = visit(served.url("/ref/lights", "ref"))
    page.get_by_label("LEDs on the string").fill("3")
    page.get_by_role("button", name="Set").click()
    expect(page.get_by_text("3 LEDs on SPI")).to_be_visible()

    page.get_by_role("button", name="Map by tapping").click()
    for led, city in enumerate(["Giza", None, "Rome"]):
        expect(page.get_by_role("heading", name=f"LED {led + 1} of 3")).to_be_visible()
        eventually(lambda led=led: strip.pixels()[led].any())
        if city:
            page.touchscreen.tap(*on_screen(page, city))
        else:
            page.get_by_role("button", name="Not on the map").click()

    expect(page.get_by_text("2 of 3 LEDs placed")).to_be_visible()
    served.command("attune", city="Rome", concept="Delirium")
    eventually(lambda: strip.pixels()[2, 2] > 50)
    page.get_by_role("button", name="Blackout").click()
    eventually(lambda: not strip.lights())


def test_a_double_tap_places_one_led_however_quickly_the_table_answers(serve, visit):
    served = serve(hardware=Hardware(spi=SimulatedStrip(BOARD).spi), lights="spi")
    served.post("/ref/lights/leds/0/light", {})
    page = visit(served.url("/ref/lights", "ref"))
    expect(page.locator(".map > svg")).to_be_visible()
    # Timers of about half a second never end, so each second tap is in time however slow this computer is.
    page.evaluate("() => { const set = setTimeout; setTimeout = (f, ms) => (ms > 200 && ms < 900 ? 0 : set(f, ms)); }")

    def double_tap(at, then_lit):
        page.touchscreen.tap(*at)
        expect(page.get_by_role("heading", name=f"LED {then_lit} of")).to_be_visible()
        page.touchscreen.tap(*at)

    double_tap(on_screen(page, "Giza"), then_lit=2)
    button = page.get_by_role("button", name="Not on the map").bounding_box()
    double_tap((button["x"] + 30, button["y"] + 20), then_lit=3)
    page.touchscreen.tap(*on_screen(page, "Rome"))

    expect(page.get_by_text("LED 3 is at Rome")).to_be_visible()
