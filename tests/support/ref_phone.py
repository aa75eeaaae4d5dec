"""The ref's page, as a finger uses it."""

from tests.support.browser import PHONE, tap_city
from tests.support.tables import eventually

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}


def scene(served, **cities):
    """Attune cities, leaving no card."""
    outcome = served.command("correct", cities=cities)
    served.command("dismiss", cards=[outcome["seq"]])


class Phone:
    def __init__(self, served, page):
        self.served, self.page = served, page
        self.dock, self.card = page.locator(".dock"), page.locator(".card").first
        self.dialog, self.toast = page.get_by_role("dialog"), page.locator(".toast")

    def button(self, label):
        return self.dock.get_by_role("button", name=label, exact=True)

    def tap(self, *labels):
        for label in labels:
            self.dock.get_by_role("button", name=label).first.tap()

    def double_tap(self, button):
        """Two taps on one spot, 150 ms apart, whatever is there by the second."""
        button.tap(trial=True)
        box = button.bounding_box()
        self.double_tap_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def double_tap_at(self, x, y):
        self.page.touchscreen.tap(x, y)
        self.page.wait_for_timeout(150)
        self.page.touchscreen.tap(x, y)

    def can_reach(self, label):
        """Whether a button lies wholly above the foot, with no scrolling by hand."""
        box = self.button(label).bounding_box()
        return box["y"] + box["height"] <= self.dock.locator(".foot").bounding_box()["y"]

    def switch_to(self, name):
        self.page.locator(f"[data-tab={name}]").tap()

    def tab(self, name, *labels):
        """Go to the start of a tab, and tap on from there."""
        self.switch_to(name)
        if self.page.evaluate("(tab) => tab in history.state.place.within", name):
            self.switch_to(name)
        self.tap(*labels)

    def answer(self, label):
        self.dialog.get_by_role("button", name=label).tap()

    def tap_city(self, *names):
        for name in names:
            tap_city(self.page.locator(".map > svg"), self.served.state.board.cities[name])

    def type_city(self, *names):
        for name in names:
            self.dock.get_by_role("searchbox").fill(name)
            self.dock.get_by_role("searchbox").press("Enter")

    def sees(self, check):
        eventually(lambda: check(self.served.state))


def open_phone(served, visit, name=None, device=PHONE):
    """A ref's own phone, on which they may have given a name."""
    page = visit(served.url("/healthz", "ref"), device)
    if name:
        page.request.post(served.url("/api/name"), data={"name": name}, headers={"X-Wondertable": "1"})
    page.goto(served.url("/ref"))
    return Phone(served, page)


def with_geo(served):
    served.command("grant", character="Geo", skills=["Devotion", "Passion", "oscillate", "road"])
    return served
