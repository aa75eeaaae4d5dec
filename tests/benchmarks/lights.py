"""The lights' speed, and how well the camera maps them: python -m tests.benchmarks.lights"""

import socket
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np

from pi_app.games.cue import city_place
from pi_app.lights.strip import LedStrip
from pi_app.service.hardware import Hardware
from pi_app.simulator.leds import SimulatedStrip
from tests.lights.rig import BOARD, Camera, Rig, led_at, threaded_at_random
from tests.support.tables import Served, command

MOVES = 200
WATCHED_SECONDS = 10
CONDITIONS = {
    "a dim tent": {},
    "a dark tent, a noisy camera": {"tent_light": 0.05, "noise": 14},
    "a bright tent": {"tent_light": 0.85},
    "a dim tent, a hand in the way": {"hand_over": (5, 6, 7)},
}


def crowd(table):
    """Attune as much of the map as will go, with all 14 concepts."""
    for magisterium in BOARD.magisteria:
        command(table, "allow", magisterium=magisterium, concepts=list(BOARD.concepts))
    concepts, chosen = list(BOARD.concepts), {}
    for number, city in enumerate(BOARD.cities):
        taken = {chosen.get(neighbour) for neighbour in BOARD.neighbours[city]}
        chosen[city] = next(each for each in concepts[number % 14 :] + concepts if each not in taken)
    command(table, "correct", cities=chosen)
    return chosen


def first_frames(data):
    """Milliseconds from each commit to the first SPI write that was painted from it."""
    strip, written, commits, delays = SimulatedStrip(BOARD), threading.Event(), [], []
    served = Served(data, Hardware(spi=strip.spi), lights="spi")
    served.post("/ref/lights/length", {"leds": 250})
    concept, table = crowd(served.table)["Rome"], served.table
    led_strip = served.service.lights.strip
    append = table.journal.append

    def timed_append(entry):
        append(entry)
        commits.append(time.perf_counter())

    def timed_step():
        rung = table.changes.count
        pause = LedStrip.step(led_strip)
        if rung >= awaited and not written.is_set():
            delays.append(1000 * (time.perf_counter() - commits[-1]))
            written.set()
        return pause

    awaited = float("inf")
    table.journal.append, led_strip.step = timed_append, timed_step
    for move in range(MOVES):
        awaited = table.changes.count + 1
        written.clear()
        served.command("attune", city="Rome", concept=concept)
        written.wait()
        time.sleep(0.04 + 0.003 * (move % 7))
    assert strip.pixels()[led_at(city_place("Rome"))].any()
    served.stop()
    return np.percentile(delays, [50, 99])


def load(data, target, hardware=None):
    """Frames a second, and the whole service's share of a core, with a full map and the finale playing."""
    served = Served(data, hardware, lights=target)
    served.post("/ref/lights/length", {"leds": 250})
    crowd(served.table)
    led_strip, frames = served.service.lights.strip, []
    led_strip.step = lambda: frames.append(None) or LedStrip.step(led_strip)
    served.command("start_wheel")
    frames.clear()
    began = time.process_time()
    time.sleep(WATCHED_SECONDS)
    figures = len(frames) / WATCHED_SECONDS, (time.process_time() - began) / WATCHED_SECONDS
    served.stop()
    return figures


def mapping(data, seed, conditions):
    strip, truth = threaded_at_random(250, dead=5, seed=seed)
    rig = Rig(data, strip)
    rig.capture = Camera(strip, rig.time, seed=seed, **conditions)
    rig.mapper.set_length(250)
    seconds = rig.survey()
    found = [(led, address) for led, address in enumerate(rig.controls.layout.value.leds) if address]
    wrong = sum(led in strip.dead or address != truth[led] for led, address in found)
    return len(found) - wrong, wrong, seconds


def main(folder):
    cv2.setNumThreads(1)
    median, p99 = first_frames(folder / "first")
    print(f"Commit to first frame, {MOVES} moves: median {median:.1f} ms, p99 {p99:.1f} ms (target: 20 ms)")
    with closing(socket.socket(socket.AF_INET, socket.SOCK_DGRAM)) as wled:
        wled.bind(("127.0.0.1", 0))
        targets = {
            "SPI": ("spi", Hardware(spi=SimulatedStrip(BOARD).spi)),
            "DDP": (f"ddp://127.0.0.1:{wled.getsockname()[1]}",),
        }
        for name, target in targets.items():
            rate, share = load(folder / name, *target)
            print(f"250 pixels over {name}: {rate:.1f} frames a second, {share:.1%} of a core (target: 60, under 5%)")
    for seed, (name, conditions) in enumerate(CONDITIONS.items(), start=100):
        right, wrong, seconds = mapping(folder / f"map{seed}", seed, conditions)
        print(f"Mapping in {name}: {right} of 245 right, {wrong} wrong, {seconds:.0f} s (target: 0 wrong, under 60 s)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
