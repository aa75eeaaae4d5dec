"""A sped-up 72-hour event with every device, unplugging, clock jumps and a full disk."""

import json
import resource
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, closing, suppress
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median

from pi_app.boards.folder import read_board
from pi_app.games.attunement.game import GAME
from pi_app.service.opening import open_table
from pi_app.simulator.camera import SimulatedCamera
from pi_app.simulator.seatbox import NotOffered, SimulatedBox
from pi_app.table.data_folder import open_journal
from tests.benchmarks.sped_up_table import SEATS
from tests.benchmarks.table import play
from tests.support.processes import TOKEN, megabytes, with_descendants
from tests.support.tables import REF, eventually, fetch, table_in_memory

HOURS = 72
SECONDS_AN_HOUR = 3.5
MOVES_BY_HAND_AN_HOUR = 28
# A camera frame more or less in memory is 2.6% of the whole, and a day's median flips between the two.
FLAT_WITHIN = 0.03
PAGES = ("/ref/live", "/gameops/live", "/public/live", "/public/lights", "/api/events")


class Weekend:
    """`expected` is a second table, with no devices, that is told only what the real one acknowledged."""

    def __init__(self, folder, stack):
        self.folder, self.rng, self.tally = folder, Random(0), Counter()
        self.expected, self.moves, shipped = table_in_memory(), play(), read_board()
        self.camera = stack.enter_context(SimulatedCamera(shipped.board, shipped.files, folder / "frames"))
        self.boxes, self.cables = {}, {seat: stack.enter_context(ExitStack()) for seat in SEATS}
        for seat in SEATS:
            self.replug(seat)
        self.plugs = {"camera": self.camera.source, "lights": folder}
        for name, target in {**self.plugs, "ntp": "0"}.items():
            self.link(name, target)
        command = [sys.executable, "-m", "tests.benchmarks.sped_up_table", folder, str(3600 / SECONDS_AN_HOUR)]
        self.process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
        stack.callback(self.process.kill)
        self.port, self.pages = int(self.process.stdout.readline()), []

    def link(self, name, target):
        (self.folder / "link").symlink_to(target)
        (self.folder / "link").replace(self.folder / name)

    def get(self, path):
        return fetch(self.port, "GET", path, token=TOKEN).json

    def send(self, command, path="/api/commands", body=None):
        reply = fetch(self.port, "POST", path, body or command, TOKEN)
        self.tally[{200: "stored", 503: "refused by a full disk"}.get(reply.status, "refused")] += 1
        if reply.status == 200:
            assert self.expected.answer(json.dumps(command), REF)["result"] == reply.json["result"]

    def replug(self, seat):
        self.cables[seat].close()
        self.boxes[seat] = self.cables[seat].enter_context(SimulatedBox(seat))
        self.link(f"box{seat}", self.boxes[seat].port)

    def mishaps(self, hour):
        """Each lasts an hour, and comes round every twelve."""
        for name, at in (("camera", 2), ("lights", 5)):
            self.link(name, "nowhere" if hour % 12 == at else self.plugs[name])
        if hour % 12 == 7:
            self.replug(self.rng.choice(SEATS))
        if hour % 12 == 9:
            self.link("ntp", str(self.rng.uniform(-1e7, 1e7)))
        room = 0 if hour % 12 == 10 else resource.RLIM_INFINITY
        resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))

    def reopen_pages(self):
        for page in self.pages:
            page.close()
        self.pages = [socket.create_connection(("127.0.0.1", self.port)) for _ in PAGES]
        for page, path in zip(self.pages, PAGES, strict=True):
            page.sendall(f"GET {path} HTTP/1.1\r\nHost: t\r\nAuthorization: Bearer {TOKEN}\r\n\r\n".encode())

    def move_by_seat_and_camera(self):
        seat, state = self.rng.choice(SEATS), self.expected.snapshot.state(GAME)
        city = self.rng.choice([city for city in state.board.cities if state.attunements.get(city) != "Devotion"])
        self.send({"do": "seat", "seat": seat, "character": "Geo"})
        proposals = []
        with suppress(NotOffered, AssertionError):
            for label in ("Devotion", "Declare"):
                self.boxes[seat].choose(label, timeout=0.5)
            self.camera.place(city, "Devotion")
            proposals = eventually(lambda: self.get("/api/desk")["proposals"], patience=2)
        for proposal in proposals:
            choice = proposal["choices"][0]
            self.send({"do": "attune"} | choice, f"/api/proposals/{proposal['id']}/confirm", {"choice": choice})
            self.tally["by seat and camera"] += 1
        self.camera.peel(city)

    def megabytes(self, kind="VmRSS"):
        return megabytes(self.process.pid, kind)

    def peak_since_last_asked(self):
        peak = self.megabytes("VmHWM")
        for process in with_descendants(self.process.pid):
            (process / "clear_refs").write_text("5")
        return peak

    def health(self):
        return {check["name"]: check["status"] for check in self.get("/api/checks")["checks"]}


def of_play(state):
    return state.attunements, state.streak, state.times_paid, state.characters


def report_memory(measure, days):
    rise = max(days[1:]) / days[0] - 1
    print(
        f"Each day's {measure} memory: {', '.join(f'{day:.0f}' for day in days)} MB, a rise of {rise:.1%}, which is "
        f"{'flat' if rise <= FLAT_WITHIN else 'NOT flat'} (target: at most {FLAT_WITHIN:.0%}, and under 350 MB)"
    )


def main():
    with tempfile.TemporaryDirectory(dir=Path.home()) as scratch, ExitStack() as stack:
        weekend, memory, peaks, started = Weekend(Path(scratch), stack), [], [], time.monotonic()
        for hour in range(HOURS):
            weekend.mishaps(hour)
            weekend.reopen_pages()
            for move in islice(weekend.moves, MOVES_BY_HAND_AN_HOUR):
                weekend.send(move)
            weekend.send({"do": "undo"})
            weekend.move_by_seat_and_camera()
            memory.append(weekend.megabytes())
            if hour % 24 == 23:
                peaks.append(weekend.peak_since_last_asked())
            time.sleep(max(0, started + (hour + 1) * SECONDS_AN_HOUR - time.monotonic()))

        devices = ("Camera", "Seat boxes", "Lights", "Panel")
        eventually(lambda: all(weekend.health()[name] == "ok" for name in devices))
        peaks[-1] = max(peaks[-1], weekend.peak_since_last_asked())
        weekend.process.kill()
        weekend.process.wait()
        with closing(open_journal(Path(scratch) / "data")) as journal:
            stored, times = open_table(journal, None).snapshot.state(GAME), [entry.time for entry in journal.after(0)]

    assert of_play(stored) == of_play(weekend.expected.snapshot.state(GAME))
    assert times == sorted(times)
    print(f"{times[-1] / 3600:.0f} hours of table time: {dict(weekend.tally)}")
    print("The stored state is right, table time never ran back, and every device came back.")
    report_memory("median", [median(memory[start : start + 24]) for start in range(0, HOURS, 24)])
    report_memory("peak", peaks)


if __name__ == "__main__":
    main()
