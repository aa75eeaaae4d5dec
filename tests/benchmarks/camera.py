"""The camera against its targets: python -m tests.benchmarks.camera --help"""

import json
import logging
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

import click
import cv2
import numpy as np

from pi_app.boards.folder import read_board
from pi_app.vision.examples import lesson, read_labels
from pi_app.vision.pictures import Frame, jpeg, read_picture
from pi_app.vision.reader import LONGEST_SIDE, Reader
from pi_app.vision.watcher import MapWatcher
from tests.benchmarks.camera_baseline import Baseline
from tests.benchmarks.camera_play import FilmedGame
from tests.support.exams import mark, write_exam

SHAPES = ("round", "square", "star")
STEADY_FRAMES = 100


def report(what, figure, target=""):
    click.echo(f"  {what:<44}{figure:<44}{target}")


def timed(work, *arguments):
    started = time.process_time()
    return work(*arguments), time.process_time() - started


class TaughtReaders:
    """Our reader and the baseline, taught from one exam's photos."""

    def __init__(self, folder):
        self.folder, self.exam = folder, json.loads((folder / "truth.json").read_text())
        board = read_board(folder / self.exam["board"])
        self.reader, self.baseline = Reader(board.board, board.files), Baseline(board.board, board.files)
        lessons = [(folder / photo, folder / labels) for photo, labels in self.exam["teach"]]
        self.reader.teach([example for each in lessons for example in lesson(self.reader, *each)])
        for photo, labels in lessons:
            self.baseline.teach(read_picture(photo, LONGEST_SIDE), read_labels(labels, board.board))

    def photos(self):
        for truth in self.exam["photos"]:
            yield truth, read_picture(self.folder / truth["photo"], LONGEST_SIDE)


def shares(counts):
    total = counts.total()
    return f"{counts['right'] / total:.2%} right, {counts['wrong'] / total:.2%} wrong of {total}"


def single_photos(title, folders, target=""):
    by_condition, plain, seconds, plain_seconds = defaultdict(Counter), Counter(), [], []
    for readers in map(TaughtReaders, folders):
        for truth, photo in readers.photos():
            analysis, taken = timed(readers.reader.read_photo, photo)
            by_condition[truth["condition"]] += mark(truth, analysis.reading if analysis else defaultdict(lambda: "?"))
            plain_reading, plain_taken = timed(readers.baseline.read, photo)
            plain += mark(truth, plain_reading)
            seconds.append(taken)
            plain_seconds.append(plain_taken)
    click.echo(title)
    for condition, counts in by_condition.items():
        report(condition, shares(counts))
    report("all", shares(sum(by_condition.values(), Counter())), target)
    report("the baseline", shares(plain))
    report("CPU a photo, search included", f"{np.mean(seconds):.2f} s", f"baseline {np.mean(plain_seconds):.2f} s")
    return readers, np.mean(plain_seconds)


def steady_frames(readers, plain_seconds):
    """Ten seconds of the Pi camera's JPEGs of a map that nobody touches, with decoding and the routine rereads."""
    photo, rng, watcher = next(readers.photos())[1], np.random.default_rng(0), MapWatcher(readers.reader)
    takes = [jpeg(cv2.add(photo, rng.normal(0, 2, photo.shape), dtype=cv2.CV_8U)) for _ in range(4)]
    seconds = [timed(watcher.watch, Frame(takes[n % 4], n / 10))[1] for n in range(5 + STEADY_FRAMES)]
    steady = np.mean(seconds[5:])
    figure = f"{steady * 1000:.0f} ms, 1/{plain_seconds / steady:.0f} of the baseline's"
    report(f"CPU a steady frame of {photo.shape[1]}×{photo.shape[0]}", figure, "1/20 or less")


def painted(scratch, seed, maps, crooked):
    for n in range(maps):
        yield write_exam(scratch / f"map-{n}-{crooked}", seed + n, SHAPES[n % 3], photos=1, crooked=crooked)


def live_play(scratch, seed, moves, backlight):
    evening = FilmedGame(scratch / "evening", seed, backlight)
    while evening.moves < moves:
        evening.play_a_move()
    click.echo(f"Live play in auto mode, with a backlight of {backlight:g}")
    report("proposed rightly", f"{evening.proposed_rightly} of {evening.moves}", "99% or more")
    report("false moves committed", str(evening.false_moves), "none")
    report("false proposals, left for the ref", str(len(evening.false_proposals)))
    delays = "median {:.2f} s, 99% {:.2f} s, worst {:.2f} s".format(*np.quantile(evening.delays, [0.5, 0.99, 1]))
    report("from the hand's leaving to the proposal", delays, "0.5 s")


@click.command()
@click.option("--exam", type=click.Path(exists=True, path_type=Path), help="Score this labelled set instead.")
@click.option("--maps", default=12, show_default=True, help="How many maps to paint, each with nine photos.")
@click.option("--moves", default=1000, show_default=True, help="Moves of live play, at about a second each.")
@click.option("--seed", default=2000, show_default=True, help="Another seed paints other maps.")
@click.option("--backlight", default=1.0, show_default=True, help="The LEDs under the map, where 1 equals the room.")
def main(exam, maps, moves, seed, backlight):
    """Measure the camera on one core, by CPU time, on maps that are painted for the run."""
    cv2.setNumThreads(1)
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if exam:
            steady_frames(*single_photos(str(exam), [exam]))
        elif maps:
            single_photos("Stickers on their dots", painted(scratch, seed, maps, False), "99% and 0.1%")
            steady_frames(*single_photos("Crooked stickers", painted(scratch, seed, maps, True), "98% and 0.2%"))
        if moves and not exam:
            live_play(scratch, seed, moves, backlight)


if __name__ == "__main__":
    main()
