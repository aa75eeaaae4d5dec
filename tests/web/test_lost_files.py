"""A page whose script or stylesheet was lost on the Wi-Fi recovers with nobody touching it."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP


@pytest.mark.parametrize(
    "lost", ["public/display.js", "public/base.css", "attunement/display.js", "attunement/display.css", "public/map.js"]
)
def test_the_display_reloads_after_losing_a_file(serve, visit, lost):
    served, page = serve(), visit("about:blank", LAPTOP)
    page.route(f"**/{lost}", lambda route: route.abort(), times=1)

    page.goto(served.url("/display"))
    page.wait_for_function("() => performance.getEntriesByType('navigation')[0].type === 'reload'")

    expect(page.locator(".map-display")).to_contain_text("cities attuned")


def test_a_page_is_not_reloaded_while_the_table_is_off(serve, visit):
    served, page = serve(), visit("about:blank", LAPTOP)
    page.route("**/attunement/display.js", lambda route: route.abort())
    loads = []
    page.on("load", loads.append)
    page.goto(served.url("/display"))

    for _ in range(2):
        page.wait_for_event("requestfailed", lambda request: request.method == "HEAD")
    assert len(loads) == 1
    page.unroute("**/attunement/display.js")

    expect(page.locator(".map-display")).to_contain_text("cities attuned")
