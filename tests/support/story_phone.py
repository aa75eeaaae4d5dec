"""A seat's page in a story game."""

from playwright.sync_api import expect

from tests.support.browser import PHONE

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}


class Phone:
    def __init__(self, page):
        self.page = page

    def option(self, option):
        return self.page.locator(f'[data-option="{option}"]')

    def press(self, *options, text=None):
        """Press these in turn, waiting for each new screen. `text` is typed for the last."""
        for left, option in enumerate(options, 1 - len(options)):
            expect(self.option(option)).to_be_enabled()
            if text and not left:
                self.page.locator(".menu input").last.fill(text)
            revision = self.page.locator(".menu").get_attribute("data-revision")
            self.option(option).click()
            expect(self.page.locator(".menu")).not_to_have_attribute("data-revision", revision)

    def play(self, *options, text=None):
        expect(self.page.locator(".menu.up")).to_be_visible()
        self.press(*options, text=text)
