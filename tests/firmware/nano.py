"""The firmware as `make firmware` builds it, running on a simulated Nano whose contacts bounce."""

import functools
import os
import queue
import subprocess
import tempfile
import threading
import time
import tty
from pathlib import Path
from random import Random

from pi_app.seats.layout import from_cells
from pi_app.seats.protocol import COLUMNS, ROWS
from tests.support.tables import PATIENCE

ROOT = Path(__file__).parents[2]
BOOTLOADERS = Path("/usr/share/arduino/hardware/arduino/avr/bootloaders")
OPTIBOOT = (0x7E00, BOOTLOADERS / "optiboot/optiboot_atmega328.hex")
OLD_BOOTLOADER = (0x7800, BOOTLOADERS / "atmega/ATmegaBOOT_168_atmega328.hex")
PINS = {"dial a": 2, "dial b": 3, "back": 4, "up": 5, "down": 6, "choose": 7, "dial": 8}
CLOSED, OPEN = 0, 1
BUTTON_BOUNCE_US, DIAL_BOUNCE_US = 3000, 300


@functools.cache
def _workshop():
    """A folder for each process, since tests may run side by side."""
    return tempfile.TemporaryDirectory(prefix="seatbox-")


def compile_c(name, *arguments):
    program = Path(_workshop().name) / name
    subprocess.run(["gcc", "-std=gnu11", "-Wall", "-Werror", "-o", program, *arguments], check=True)
    return program


@functools.cache
def firmware_hex():
    subprocess.run(["make", "--silent", "firmware", f"FIRMWARE_BUILD={_workshop().name}"], cwd=ROOT, check=True)
    return Path(_workshop().name) / "seatbox.hex"


@functools.cache
def _rig():
    sources = Path(__file__).parent.glob("rig/*.c")
    return compile_c("rig", "-O1", "-isystem", "/usr/include/simavr", *sources, "-lsimavr")


class Nano:
    """`pictures` is all that its display has shown, and `lines` is None while it is being drawn."""

    def __init__(self, seat=None, *, eeprom=None, display=0x27, bootloader=None, flashed=True, speed=1):
        self._rng = Random(seat)
        self.pictures, self.complaints = [], []
        self.lines = self.glyphs = self.drawn_at = None
        self.lamp, self.blinks, self.resets = False, 0, 0
        self._marks = queue.Queue()
        self._news = threading.Condition()
        self.eeprom = eeprom or Path(tempfile.mkdtemp(dir=_workshop().name)) / "eeprom"
        if seat:
            self.eeprom.write_bytes(bytes([seat, seat ^ 0xA5]))

        start, *images = bootloader or (0,)
        images += [firmware_hex()] if flashed else []
        rig = _rig()
        near, far = os.openpty()
        tty.setraw(far)
        os.set_blocking(near, False)
        self.port = os.ttyname(far)
        os.close(far)
        arguments = [str(each) for each in (rig, near, display, start, speed, self.eeprom, *images)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen(arguments, pass_fds=[near], text=True, errors="replace", **pipes)
        os.close(near)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        self.order()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.unplug()
        assert self.complaints == []

    def unplug(self):
        self._process.stdin.close()
        self._process.wait(PATIENCE)
        self._reader.join()
        self._process.stdout.close()

    @property
    def text(self):
        return " ".join(" ".join(self.lines or ()).split()) + " "

    def until(self, check, patience=PATIENCE):
        """Wait for the display or lamp to make `check()` true. Returns False if they never do."""
        with self._news:
            return self._news.wait_for(check, patience)

    def shows(self, words):
        assert self.until(lambda: words in self.text), f"{words!r} never came; the last were {self.pictures[-3:]}"

    def order(self, *orders, wait=True):
        """Returns once the orders are obeyed, with the time and the picture's index at each `mark` among them."""
        self._process.stdin.write("".join(f"{order}\n" for order in (*orders, "0 mark")[: len(orders) + wait]))
        self._process.stdin.flush()
        if not wait:
            return []
        return [self._marks.get(timeout=PATIENCE) for order in (*orders, "mark") if order.endswith("mark")][:-1]

    def press(self, button):
        """Returns the time of the first contact, and the index in `pictures` of what was shown or being drawn."""
        return self.order("0 mark", *self.pressing(button))[0]

    def turn(self, detents, per_second=40):
        self.order(*self.turning(detents, per_second))

    def pressing(self, button, held_ms=15):
        down, up = (self.bouncing(button, level, BUTTON_BOUNCE_US) for level in (CLOSED, OPEN))
        return [*down, f"{held_ms * 1000} pin {PINS[button]} {CLOSED}", *up, f"12000 pin {PINS[button]} {OPEN}"]

    def turning(self, detents, per_second):
        first, second = ("dial a", "dial b") if detents > 0 else ("dial b", "dial a")
        orders, rest_us = [], 1_000_000 // per_second // 4 - DIAL_BOUNCE_US
        for contact, level in [(first, CLOSED), (second, CLOSED), (first, OPEN), (second, OPEN)] * abs(detents):
            orders += [*self.bouncing(contact, level, DIAL_BOUNCE_US), f"{rest_us} pin {PINS[contact]} {level}"]
        return orders

    def bouncing(self, contact, level, lasting_us):
        moments = sorted(self._rng.sample(range(1, lasting_us), 2 * self._rng.randint(1, 3)))
        delays = [0, *(later - earlier for earlier, later in zip([0, *moments], moments, strict=False))]
        return [f"{delay} pin {PINS[contact]} {level ^ edge % 2}" for edge, delay in enumerate(delays)]

    def _read(self):
        for line in self._process.stdout:
            with self._news:
                self._note(*line.split())
                self._news.notify_all()

    def _note(self, kind="", *words):
        if kind == "shows":
            text = from_cells(bytes.fromhex(words[0]))
            self.lines = tuple(text[row * COLUMNS : (row + 1) * COLUMNS] for row in range(ROWS))
            self.glyphs, self.drawn_at = bytes.fromhex(words[1]), time.monotonic()
            self.pictures.append(self.lines)
        elif kind == "drawing":
            self.lines = None
        elif kind == "lamp":
            self.lamp = words[0] == "1"
            self.blinks += self.lamp
        elif kind == "mark":
            self._marks.put((float(words[0]), len(self.pictures) - (self.lines is not None)))
        elif kind == "reset":
            self.resets += 1
        elif kind == "complaint":
            self.complaints.append(" ".join(words))
