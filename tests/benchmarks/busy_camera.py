"""Moves, lights and memory while the camera reads without a pause: python -m tests.benchmarks.busy_camera"""

import socket
import tempfile
import threading
import time
from contextlib import closing, contextmanager
from itertools import cycle, islice
from pathlib import Path

import click
import cv2
import numpy as np

from pi_app.boards.folder import read_board
from pi_app.simulator.camera import SimulatedCamera
from pi_app.vision.pictures import jpeg, read_picture
from tests.benchmarks.table import play, timed
from tests.support.processes import Serving, megabytes
from tests.support.tables import eventually

MOVES_A_ROUND = 50
PHOTO_SECONDS = 0.05


def photos(folder):
    """1080p photos of the shipped map with 28 stickers. It lies differently in each, so each needs a search."""
    shipped = read_board()
    with SimulatedCamera(shipped.board, shipped.files, folder) as camera:
        for city, concept in zip(list(shipped.board.cities)[::5], cycle(shipped.board.concepts)):
            camera.place(city, concept)
        photo = read_picture(folder / "frame.jpg")
    turns = (cv2.getRotationMatrix2D((960, 540), degrees, 0.9) for degrees in (-3, 0, 3))
    return [jpeg(cv2.warpAffine(photo, turn, (1920, 1080))) for turn in turns]


@contextmanager
def repeating(step):
    stop = threading.Event()

    def repeat():
        while not stop.is_set():
            step()

    (thread := threading.Thread(target=repeat)).start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def measure(folder, wled, rounds):
    frames, takes, moves = folder / "frames", cycle(photos(folder / "frames")), play()
    idle, busy, gaps, arrivals = [], [], [], []

    def send_photo():
        (frames / ".next").write_bytes(next(takes))
        (frames / ".next").replace(frames / "frame.jpg")
        time.sleep(PHOTO_SECONDS)

    def take_led_frame():
        wled.recv(2048)
        arrivals.append(time.perf_counter())

    send_photo()
    lights = f"ddp://127.0.0.1:{wled.getsockname()[1]}"
    with Serving(folder / "data", "--camera", frames, "--lights", lights) as table, repeating(take_led_frame):
        # The stickers are chores, whose LEDs pulse, so the lights never rest.
        eventually(lambda: table.get("/api/camera").json["camera"]["reading"], patience=120)
        for _ in range(rounds):
            time.sleep(2)
            idle += timed(table.port, islice(moves, MOVES_A_ROUND))
            with repeating(send_photo):
                time.sleep(1)
                first = len(arrivals)
                busy += timed(table.port, islice(moves, MOVES_A_ROUND))
                gaps += np.diff(arrivals[first:]).tolist()
        read, memory = table.get("/api/camera").json["camera"]["frame"], megabytes(table.process.pid, "VmHWM")
    idle_p95, busy_p95 = np.quantile([idle, busy], 0.95, axis=1)
    print(f"A move's p95: {idle_p95:.1f} ms idle, {busy_p95:.1f} ms busy: {busy_p95 / idle_p95:.1f} times (target 2)")
    print(f"The gap between LED frames, busy: p99 {1000 * np.quantile(gaps, 0.99):.1f} ms (target 25)")
    print(f"Peak memory of all processes, after {read} photos: {memory:.0f} MB (target 350)")


@click.command()
@click.option("--rounds", default=8, show_default=True, help="Each has 50 moves with the camera idle, then 50 busy.")
def main(rounds):
    with (
        tempfile.TemporaryDirectory(dir=Path.home()) as scratch,
        closing(socket.socket(socket.AF_INET, socket.SOCK_DGRAM)) as wled,
    ):
        wled.bind(("127.0.0.1", 0))
        wled.settimeout(60)
        measure(Path(scratch), wled, rounds)


if __name__ == "__main__":
    main()
