"""From a failure at one of 100 tables to its new streak on the console's page.

Each table is a real writer with its journal on disk and its own TLS connection to one Mosquitto.
The console is `wondertable gameops`, and its page is in Chromium. The clock starts before the move is
judged, and stops at the browser's first frame with the new figure. Everything shares one computer.
"""

import multiprocessing
import os
import statistics
import tempfile
import threading
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random

from playwright.sync_api import expect, sync_playwright

from pi_app.base.health import HealthChecks
from pi_app.gameops.alerts import Alerts
from pi_app.gameops.broker import Broker, BrokerSettings
from pi_app.gameops.monitor import LocalMonitor
from pi_app.gameops.uplink import Uplink
from pi_app.service.opening import open_table
from pi_app.service.settings import Settings
from pi_app.table.journal import Journal
from tests.gameops.rig import Mosquitto, Process, fail
from tests.support.browser import LAPTOP, launch
from tests.support.tables import command

TABLES = [f"table-{number:03}" for number in range(100)]
PROCESSES = 4
SECONDS = 60
MOVES_A_SECOND = 10
LONGEST_STREAK = 8
TARGET_MS = 250

WATCHER = """() => {
    window.shown = [];
    const last = new Map();
    new MutationObserver(() => {
        for (const tile of document.querySelectorAll(".tile")) {
            const [name, streak] = [tile.dataset.table, Number(tile.querySelector(".figure").textContent)];
            if (last.get(name) !== streak) requestAnimationFrame(() => shown.push([name, streak, Date.now() / 1000]));
            last.set(name, streak);
        }
    }).observe(document.querySelector(".tiles"), { subtree: true, characterData: true, childList: true });
    // GameOps answers whatever is sounding every two seconds.
    setInterval(() => document.querySelectorAll(".alarm form").forEach((form) => form.requestSubmit()), 2000);
}"""


def open_one(folder, streak):
    table = open_table(Journal.open(folder / "journal.sqlite"), None)
    command(table, "correct", streak=streak)
    monitor = LocalMonitor(folder.name, table, Alerts(table, folder), HealthChecks())
    uplink = Uplink(monitor, Broker(Settings(folder).section("broker", BrokerSettings), folder), folder.name)
    threading.Thread(target=uplink.run, args=[threading.Event()], daemon=True).start()
    return monitor


def play(folders, go, results):
    """Fail at random moments, so that moves bunch as they would. A table that has just moved waits its turn."""
    random = Random(folders[0].name)
    tables = [open_one(folder, random.randrange(LONGEST_STREAK)) for folder in folders]
    go.wait()
    failures, end = [], time.time() + SECONDS
    while time.time() < end:
        time.sleep(random.expovariate(MOVES_A_SECOND / PROCESSES))
        tables.append(monitor := tables.pop(random.randrange(len(tables) // 2)))
        give = partial(command, monitor.table)
        if monitor.summary().streak >= LONGEST_STREAK:
            give("correct", streak=0)
        else:
            began = time.time()
            failures.append((monitor.name, fail(give)["streak"], began))
    results.put(failures)
    threading.Event().wait()


def measure(folder, cleanup):
    mosquitto = Mosquitto(folder, *TABLES)
    mosquitto.start()
    cleanup.callback(mosquitto.kill)
    console = Process("gameops", mosquitto.folder_of("gameops"))
    cleanup.callback(console.kill)
    go, results = multiprocessing.Event(), multiprocessing.Queue()
    for share in range(PROCESSES):
        folders = [mosquitto.folder_of(name) for name in TABLES[share::PROCESSES]]
        (players := multiprocessing.Process(target=play, args=[folders, go, results])).start()
        cleanup.callback(players.kill)

    page = launch(cleanup.enter_context(sync_playwright())).new_page(**LAPTOP)
    page.goto(console.url("gameops"))
    expect(page.locator(".tile:not([data-lost=true])")).to_have_count(len(TABLES), timeout=120_000)
    page.get_by_role("heading", name="GameOps", exact=True).click()
    page.evaluate(WATCHER)
    go.set()
    failures = [failure for _ in range(PROCESSES) for failure in results.get(timeout=3 * SECONDS)]
    time.sleep(2)
    return failures, page.evaluate("shown")


def main():
    with tempfile.TemporaryDirectory() as folder, ExitStack() as cleanup:
        failures, shown = measure(Path(folder), cleanup)
    waits = sorted(
        1000 * min((at - began for *seen, at in shown if seen == [name, streak] and at >= began), default=float("inf"))
        for name, streak, began in failures
    )
    alerts = sum(streak >= 5 for _, streak, _ in failures)
    print(f"{len(TABLES)} tables, {len(waits)} failures in {SECONDS} s, {alerts} of them alerts")
    print(f"never shown: {waits.count(float('inf'))} (target 0)")
    print(f"failure to console: median {statistics.median(waits):.0f} ms, worst {waits[-1]:.0f} ms")
    print(f"failure to console: p99 {waits[int(0.99 * len(waits))]:.0f} ms (target under {TARGET_MS} ms)")
    print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
