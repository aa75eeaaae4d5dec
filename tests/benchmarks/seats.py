"""The compiled firmware on eight simulated Nanos, against the real service: python -m tests.benchmarks.seats"""

import statistics
import tempfile
import time
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from random import Random
from typing import NamedTuple

import click

from pi_app.seats.protocol import BAUD, BoxStatus, Input, Paint, encode, frame
from tests.firmware.cables import Cables
from tests.firmware.nano import Nano
from tests.firmware.stress import FAULTS, Odds, all_at_once, is_menu, run_stress_test
from tests.support.processes import Serving
from tests.support.tables import eventually

DEBOUNCE_SECONDS = 0.010
BITS_PER_BYTE = 10
NOISE = 0.001
ODDS = Odds(reset=0.02, swap=0.005, ref_changes_the_screen=0.03)


def round_trip(tap, start):
    """The press, the screen that answers it, and the status that acknowledges that screen."""

    def first(kind, fits):
        def found():
            return [each for each in tap.transmissions[start:] if isinstance(each.message, kind) and fits(each.message)]

        return eventually(found)[0]

    press = first(Input, lambda _: True)
    screen = first(Paint, lambda paint: paint.acknowledged == press.message.sequence)
    return press, screen, first(BoxStatus, lambda status: status.revision >= screen.message.revision)


class Timing(NamedTuple):
    acknowledged: float
    in_the_service: float
    readable: float
    size: int


def time_presses(nano, tap, presses, rng):
    """Round the menus, several times as fast as a person could. Every other press or so is stored."""
    timings = []
    assert nano.until(lambda: is_menu(nano.lines))
    for _ in range(presses):
        time.sleep(rng.uniform(0, 0.3))
        start = len(tap.transmissions)
        pressed_at, shown = nano.press("choose")
        assert nano.until(lambda shown=shown: len(nano.pictures) > shown + 1)
        press, screen, status = trip = round_trip(tap, start)
        size = sum(len(frame(encode(each.message))) for each in trip)
        timings.append(Timing(status.time - pressed_at, screen.time - press.time, nano.drawn_at - pressed_at, size))
    return timings


def spread(seconds):
    return f"median {statistics.median(seconds) * 1e3:.1f} ms, p99 {p99(seconds) * 1e3:.1f} ms"


def p99(seconds):
    return statistics.quantiles(seconds, n=100)[-1]


def latency(data, links, presses):
    """The service is a process of its own, as on a Pi, so that the players do not hold its interpreter."""
    with ExitStack() as stack:
        nanos = [stack.enter_context(Nano(seat)) for seat in range(1, links + 1)]
        cables = stack.enter_context(Cables(nanos))
        table = stack.enter_context(Serving(data, *(f"--seat={port}" for port in cables.ports)))
        for seat in range(1, links + 1):
            table.send({"do": "grant", "character": f"Ada {seat}", "skills": ["Devotion", "Passion", "Purity"]})
            table.send({"do": "seat", "seat": seat, "character": f"Ada {seat}"})
        each_seat = all_at_once(
            range(links), lambda n: time_presses(nanos[n], cables.taps[n], presses // links, Random(n))
        )
        stored = table.get("/api/state").json["seq"] - 2 * links
    acknowledged, in_the_service, readable, sizes = zip(*chain(*each_seat), strict=True)
    size = statistics.median(sizes)
    wire = size * BITS_PER_BYTE / BAUD
    target = 2 * wire + DEBOUNCE_SECONDS
    print(f"{len(sizes)} presses on {links} clean links, {stored} of them stored, timed from the first contact")
    print(f"  on the wire: {size:.0f} bytes, {wire * 1e3:.1f} ms")
    print(f"  in the service, with any sync: {spread(in_the_service)}")
    print(f"  screen acknowledged: {spread(acknowledged)} (target: p99 at most {target * 1e3:.1f} ms)")
    print(f"  screen drawn, and taking presses: {spread(readable)}")
    return p99(acknowledged) <= target


def soundness(data, links, presses):
    tally = run_stress_test(data, links, presses, NOISE, ODDS)
    print(f"{tally.pop('presses')} presses on {links} links, with one byte in {1 / NOISE:.0f} harmed")
    for name in sorted(tally.keys() - set(FAULTS)):
        print(f"  {name}: {tally[name]}")
    for name in FAULTS:
        print(f"  {name}: {tally[name]} (target: 0)")
    return not any(tally[name] for name in FAULTS)


@click.command()
@click.option("--presses", default=10_000, show_default=True, help="Over bad cables. 0 leaves it out.")
@click.option("--timed", default=1000, show_default=True, help="Over clean cables. 0 leaves it out.")
@click.option("--links", default=8, show_default=True, type=click.IntRange(1, 8))
def main(presses, timed, links):
    with tempfile.TemporaryDirectory() as folder:
        quick = not timed or latency(Path(folder) / "latency", links, timed)
        sound = not presses or soundness(Path(folder) / "soundness", links, presses)
    raise SystemExit(not (quick and sound))


if __name__ == "__main__":
    main()
