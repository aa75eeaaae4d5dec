"""Chromium, as a phone or a laptop. A script error or a request that leaves the table fails the test."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 800}}
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE_MS = 30_000
# From the closest view to the whole map.
ZOOM_STEPS = 4


def launch(playwright):
    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "Install Chromium, or give its path in CHROMIUM."
    return playwright.chromium.launch(executable_path=path, args=FLAGS)


def on_screen(svg, city):
    locate = "(svg, [x, y]) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()).toJSON()"
    return svg.evaluate(locate, [city.x, city.y])


def in_view(svg, city):
    where, box = on_screen(svg, city), svg.bounding_box()
    return 0 < where["x"] - box["x"] < box["width"] and 0 < where["y"] - box["y"] < box["height"]


def tap_city(svg, city):
    """Tap a city on a map's <svg>, with a finger on a phone and else with the mouse."""
    page = svg.page
    # The map may still be bringing a city into view.
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 120)))")
    # A card that showed for a moment leaves the map zoomed in on its own city.
    for _ in range(ZOOM_STEPS):
        if in_view(svg, city):
            break
        svg.locator("..").get_by_role("button", name="Zoom out").click()
    assert in_view(svg, city), city
    where = on_screen(svg, city)
    uncovered = "({x, y}) => !document.elementFromPoint(x, y)?.matches('.just-tapped')"
    page.wait_for_function(uncovered, arg=where)
    tap = page.touchscreen.tap if page.evaluate("navigator.maxTouchPoints") else page.mouse.click
    tap(where["x"], where["y"])


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(browser):
    """`visit(url, PHONE)` opens a page in a browser of its own, with no cookies."""
    contexts, complaints = [], []

    def open_page(url, device=PHONE):
        contexts.append(context := browser.new_context(**device))
        page = context.new_page()
        page.on("pageerror", lambda error: complaints.append(error.stack or error.message))
        own = ("http://127.0.0.1:", "data:", "blob:")
        page.on("request", lambda request: request.url.startswith(own) or complaints.append(request.url))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []
