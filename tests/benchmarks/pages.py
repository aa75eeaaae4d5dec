"""The ref's page's weight, and axe-core on every page: python -m tests.benchmarks.pages"""

import tempfile
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support import every_page
from tests.support.browser import PHONE, launch
from tests.support.tables import Served


def main():
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright, ExitStack() as stack:
        served, browser = Served(Path(data), supervision=every_page.NEVER_RESTARTED), launch(playwright)
        stack.callback(served.stop)
        every_page.play_to_a_seventh_failure(served)
        weight = every_page.weight_of_the_refs_page(served, browser.new_page(**PHONE))
        found = every_page.findings_for_refs(served, browser.new_page(**PHONE))
        found += every_page.findings_for_players(served, browser.new_page(**PHONE))
    print(f"The ref's page, without the map's picture: {weight / 1000:.0f} kB (target: under 200 kB)")
    print(f"Serious axe-core findings, and pages too wide for a phone: {len(found)} (target: 0)", *found, sep="\n")


if __name__ == "__main__":
    main()
