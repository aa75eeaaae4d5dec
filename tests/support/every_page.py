"""A walk through every page on a phone, with a game under way."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from pi_app.maintenance.operations import Supervision
from tests.support.browser import PHONE

REF_TABS = ["Map", "People", "Wonders", "More"]
PAGE_BUDGET = 200_000
NEVER_RESTARTED = Supervision(restart=pytest.fail)


def play_to_a_seventh_failure(served):
    served.command("grant", character="Geo", skills=["Devotion", "Purity"])
    served.command("seat", seat=1, character="Geo")
    served.command("attune", city="Rome", concept="Purity", by="Geo")
    served.command("correct", streak=6)
    served.command("attune", city="Thugga", concept="Devotion", by="Geo")


def findings(page):
    expect(page.locator("main").first, page.url).to_be_visible()
    page.evaluate("new Promise((done) => requestIdleCallback(done, {timeout: 2000}))")
    violations = Axe().run(page).response["violations"]
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    found = [f"{page.url}: {each['id']} at {node['html'][:120]}" for each in serious for node in each["nodes"][:3]]
    too_wide = page.evaluate("document.documentElement.scrollWidth") > PHONE["viewport"]["width"]
    return found + [f"{page.url} is wider than a phone"] * too_wide


def findings_for_refs(served, page):
    page.goto(served.url("/ref", "ref"))
    found = findings(page)
    for tab in REF_TABS:
        page.locator(f"[data-tab={tab}]").tap()
        found += findings(page)
    for path in ["/ref/sheet", *(tool.href for tool in served.service.tools), "/ref/board/tracing"]:
        page.goto(served.url(path))
        found += findings(page)
    return found


def findings_for_players(served, page):
    page.goto(served.url("/signin"))
    found = findings(page)
    served.command("queue", character=next(iter(served.state.board.roster)))
    for path in ("/sit/2", f"/signin?key={served.pass_of('Geo')['key']}"):
        page.goto(served.url(path))
        found += findings(page)
    for game in served.table.games:
        if game != "attunement":
            assert served.command("start", game=game, seats=[1, 2, 3])["result"] == "done"
        for path in ("/display", "/seat/1"):
            page.goto(served.url(path, "seat1"))
            found += findings(page)
    return found


def weight_of_the_refs_page(served, page):
    """The bytes sent to a phone that has nothing cached, but for the map's picture."""
    page.goto(served.url("/ref", "ref"))
    expect(page.locator(".card").first).to_be_visible()
    loads = page.evaluate("performance.getEntries().filter((each) => each.transferSize).map((each) => each.toJSON())")
    return sum(load["transferSize"] for load in loads if "map.svg" not in load["name"])
