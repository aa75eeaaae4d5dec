"""With 100 tables on a broker: from a failure to its new streak on the console, and a message to the other screen.

Each table is a real writer with its journal on disk and its own TLS connection to one Mosquitto. One is a whole
`wondertable serve`, whose refs exchange the messages while the others play on. The console is `wondertable gameops`,
and both pages are in Chromium. The clock starts before the move is judged or the message is posted, and stops at the
browser's first frame that shows it. Everything shares one computer.
"""

import math
import multiprocessing
import os
import statistics
import sys
import tempfile
import threading
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random

from playwright.sync_api import expect, sync_playwright

from pi_app.base.health import HealthChecks
from pi_app.gameops.broker import BrokerSettings
from pi_app.gameops.joining.link import ConsoleLink
from pi_app.gameops.monitor import LocalMonitor
from pi_app.service.opening import open_table
from pi_app.service.settings import Settings
from pi_app.table.journal import Journal
from tests.gameops.rig import Mosquitto, Process, fail
from tests.support.browser import LAPTOP, PHONE, launch
from tests.support.tables import command

SERVED, *PLAYING = TABLES = [f"table-{number:03}" for number in range(100)]
PROCESSES = 4
SECONDS = 60
MOVES_A_SECOND = 10
MESSAGES_EACH_WAY_A_SECOND = 2
LONGEST_STREAK = 8
TARGET_MS = 250

WATCHER = """() => {
    window.shown = [];
    const last = new Map();
    function note(what, value) {
        if (last.get(what) !== value) requestAnimationFrame(() => shown.push([what, value, Date.now() / 1000]));
        last.set(what, value);
    }
    const all = (selector) => [...document.querySelectorAll(selector)];
    new MutationObserver(() => {
        for (const tile of all(".tile")) note(tile.dataset.table, Number(tile.querySelector(".figure").textContent));
        for (const message of all(".unanswered .message")) note(message.dataset.id, true);
    }).observe(document.body, { subtree: true, characterData: true, childList: true });
    // Whatever is sounding or waiting is answered every two seconds.
    setInterval(() => all(".alarm .primary, .unanswered .primary").forEach((button) => button.click()), 2000);
}"""


def open_one(folder, streak):
    table = open_table(Journal.open(folder / "journal.sqlite"), None)
    command(table, "correct", streak=streak)
    monitor, settings = LocalMonitor(folder.name, table, folder, HealthChecks()), Settings(folder)
    link = ConsoleLink(monitor, folder, folder.name, partial(settings.section, "broker", BrokerSettings), print)
    threading.Thread(target=link.run, args=[threading.Event()], daemon=True).start()
    return monitor


def play(folders, go, failures):
    """Fail at random moments, so that moves bunch as they would. A table that has just moved waits its turn."""
    random = Random(folders[0].name)
    tables = [open_one(folder, random.randrange(LONGEST_STREAK)) for folder in folders]
    go.wait()
    while True:
        time.sleep(random.expovariate(MOVES_A_SECOND / PROCESSES))
        tables.append(monitor := tables.pop(random.randrange(len(tables) // 2)))
        give = partial(command, monitor.table)
        if monitor.summary().streak >= LONGEST_STREAK:
            give("correct", streak=0)
        else:
            began = time.time()
            failures.put((monitor.name, fail(give)["streak"], began))


def talk(ends, seconds):
    """The ends take turns to write, at random moments. Returns what each sent."""
    random, sent = Random(0), [[] for _ in ends]
    for _ in range(seconds * MESSAGES_EACH_WAY_A_SECOND):
        for end, messages in zip(ends, sent, strict=True):
            time.sleep(random.expovariate(len(ends) * MESSAGES_EACH_WAY_A_SECOND))
            began, draft = time.time(), {"table": SERVED, "text": "How long is the queue now?", "answers": None}
            messages.append((end.post("/api/messages", draft).json["id"], True, began))
    return sent


def report(what, events, page):
    """Print how long the page took to show each event, and return whether that meets the target."""
    shown = page.evaluate("shown")
    waits = sorted(
        1000 * min((at - began for *seen, at in shown if seen == event and at >= began), default=math.inf)
        for *event, began in events
    )
    p99, missed = waits[int(0.99 * len(waits))], waits.count(math.inf)
    print(f"{what}: {len(waits) - missed} of {len(waits)} shown, median {statistics.median(waits):.0f} ms, ", end="")
    print(f"p99 {p99:.0f} ms (target under {TARGET_MS} ms), worst {waits[-1]:.0f} ms")
    return p99 < TARGET_MS and not missed


def measure(folder, seconds, cleanup):
    mosquitto = Mosquitto(folder, *TABLES)
    mosquitto.start()
    cleanup.callback(mosquitto.kill)
    cleanup.callback((console := Process("gameops", mosquitto.folder_of("gameops"))).kill)
    cleanup.callback((table := Process("serve", mosquitto.folder_of(SERVED))).kill)
    go, failures = multiprocessing.Event(), multiprocessing.Queue()
    for share in range(PROCESSES):
        folders = [mosquitto.folder_of(name) for name in PLAYING[share::PROCESSES]]
        (players := multiprocessing.Process(target=play, args=[folders, go, failures])).start()
        cleanup.callback(players.kill)

    browser = launch(cleanup.enter_context(sync_playwright()))
    gameops, ref = browser.new_page(**LAPTOP), browser.new_page(**PHONE)
    gameops.goto(console.url("gameops"))
    expect(gameops.locator(".tile:not([data-lost=true])")).to_have_count(len(TABLES), timeout=300_000)
    gameops.get_by_role("heading", name="GameOps", exact=True).click()
    ref.goto(table.url("ref"))
    ref.locator("[data-tab=Play]").tap()
    for page in (gameops, ref):
        page.evaluate(WATCHER)

    go.set()
    time.sleep(seconds)
    failed = [failures.get() for _ in range(failures.qsize())]
    from_gameops, from_refs = talk((console, table), 2 * seconds)
    time.sleep(2)
    return [
        report("a failure to the console", failed, gameops),
        report("a message to the ref", from_gameops, ref),
        report("a message to GameOps", from_refs, gameops),
    ]


def main(seconds):
    with tempfile.TemporaryDirectory() as folder, ExitStack() as cleanup:
        met = measure(Path(folder), seconds, cleanup)
    print(f"{len(TABLES)} tables, load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    sys.exit(not all(met))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else SECONDS)
