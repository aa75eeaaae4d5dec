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
