"""All the boxes: which ports are served, which box has which seat, and how each is doing."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable, Collection

from msgspec import Struct

from pi_app.base.health import Health
from pi_app.base.threads import ChangeSignal, Workers
from pi_app.games.interface import SEATS, Refusal
from pi_app.games.ports import SeatPort
from pi_app.seats.box import ButtonTest, SeatBox
from pi_app.seats.protocol import NO_SEAT, VERSION
from pi_app.seats.serial_ports import CandidatePort, PortLister, SerialWorker, candidates, system_ports

SEARCH_USB = "auto"
SEARCH_SECONDS = 1.0
OFFER_SECONDS = 60.0


NAME = "Seat boxes"


class BoxCounts(Struct, frozen=True):
    """One box's counters. Frames that were `damaged` or `resent` are counted in both directions."""

    presses: int
    refused: int
    damaged: int
    resent: int
    restarts: int


class BoxReport(Struct, frozen=True):
    """One box on the ref's page. An unplugged one has no `port`. `test` counts each control's uses during a test."""

    seat: int | None
    port: str | None
    trouble: str | None
    answering: bool = False
    counts: BoxCounts | None = None
    test: dict[str, int] | None = None


class BoxesReport(Struct, frozen=True):
    """What the boxes page shows. `offer` is the seat that the next press on a spare box will take."""

    seats: list[int]
    searching: bool
    offer: int | None
    boxes: list[BoxReport]
    passed_over: list[BoxReport]


class BoxRegistry:
    """Serves the `ports` that are named and, if "auto" is among them, any USB port on which a box answers.

    `notify` signals a change to the table, which both the boxes and the ref's pages wait on.
    """

    def __init__(
        self,
        port: Callable[[int], SeatPort],
        notify: Callable[[], None],
        ports: Collection[str] = (),
        list_ports: PortLister | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.clock = clock
        self.searching = SEARCH_USB in ports
        self.port = port
        self.notify = notify
        self._list_ports = list_ports or system_ports
        self._named_paths = [path for path in dict.fromkeys(ports) if path != SEARCH_USB]
        self._named: list[SerialWorker] = []
        self._found: dict[CandidatePort, SerialWorker] = {}
        self._seats_seen: frozenset[int] = frozenset()
        self._offer: tuple[int, float] | None = None
        self._offer_lock = threading.Lock()

    def run(self, changes: ChangeSignal, workers: Workers, stopping: threading.Event) -> None:
        self._named = [SerialWorker(SeatBox(path, self), workers, self.clock) for path in self._named_paths]
        seen, next_search = changes.count, self.clock()
        try:
            while not stopping.is_set():
                if self.clock() >= next_search:
                    self._search(workers)
                    next_search = self.clock() + SEARCH_SECONDS
                before, seen = seen, changes.wait(seen, SEARCH_SECONDS)
                if seen != before:
                    for worker in self._workers():
                        worker.wake()
        finally:
            stopped, self._named, self._found = self._workers(), [], {}
            for worker in stopped:
                worker.close()

    def known(self) -> list[SeatBox]:
        """The box on each named port, answering or not, and on each other port where one has answered."""
        return [worker.box for worker in self._workers() if not worker.probing]

    def passed_over(self) -> list[SeatBox]:
        """USB ports that looked like a box's, but would not open or did not answer."""
        return [worker.box for worker in self._workers() if worker.probing and worker.box.trouble]

    def missing_seats(self) -> list[int]:
        """Seats that had a box, which has been unplugged since."""
        present = {box.seat for box in self.known() if box.seat}
        return sorted(self._seats_seen - present)

    def shares_its_seat(self, box: SeatBox) -> bool:
        return box.seat is not None and any(other is not box for other in self._answering_as(box.seat))

    def offer(self, seat: int | None) -> None:
        """Give `seat` to the next box to be pressed among those that are not playing."""
        if seat is not None and seat not in SEATS:
            raise Refusal("no_such_seat", f"The seats are numbered {SEATS[0]} to {SEATS[-1]}.")
        self._offer = None if seat is None else (seat, self.clock() + OFFER_SECONDS)
        self.notify()

    def seat_on_offer(self) -> int | None:
        offer = self._offer
        return offer[0] if offer and self.clock() < offer[1] else None

    def take_offered_seat(self, box: SeatBox) -> None:
        with self._offer_lock:
            seat, self._offer = self.seat_on_offer(), None
        if seat is not None:
            self._seats_seen -= {box.seat}
            for other in self._answering_as(seat):
                if other is not box:
                    other.give_seat(NO_SEAT)
            box.give_seat(seat)
            self.notify()

    def release(self, seat: int) -> None:
        """Take a seat from its box, or stop reporting an unplugged box as missing."""
        for box in self._answering_as(seat):
            box.give_seat(NO_SEAT)
        self._seats_seen -= {seat}
        self.notify()

    def test(self, path: str, *, on: bool) -> None:
        box = next((box for box in self.known() if box.path == path and box.link.alive(self.clock())), None)
        if box is None:
            raise Refusal("no_such_box", "No box is answering on that port.")
        box.test = ButtonTest(self.clock()) if on else None
        self.notify()

    def report(self) -> BoxesReport:
        listed = [_describe(box, self) for box in self.known()]
        listed += [BoxReport(seat, None, "Its box was unplugged. Plug it in again.") for seat in self.missing_seats()]
        return BoxesReport(
            seats=list(SEATS),
            searching=self.searching,
            offer=self.seat_on_offer(),
            boxes=sorted(listed, key=lambda box: (box.seat or 0, box.port or "")),
            passed_over=[BoxReport(None, box.path, box.trouble) for box in self.passed_over()],
        )

    def health(self) -> Health:
        listed = self.report().boxes
        troubles = [f"{f'Seat {box.seat}' if box.seat else box.port}: {box.trouble}" for box in listed if box.trouble]
        if troubles:
            return Health(NAME, "trouble", " ".join(dict.fromkeys(troubles)))
        if not listed:
            return Health(
                NAME, "absent", "None is plugged in." if self.searching else "None is set up. Phones can be seats."
            )
        return Health(NAME, "ok", "Seated: " + ", ".join(str(box.seat) for box in listed))

    def _answering_as(self, seat: int) -> list[SeatBox]:
        return [box for box in self.known() if box.seat == seat and box.link.alive(self.clock())]

    def _workers(self) -> list[SerialWorker]:
        return [*self._named, *self._found.values()]

    def _search(self, workers: Workers) -> None:
        if not self.searching:
            return
        named = {os.path.realpath(path) for path in self._named_paths}
        present = {each for each in candidates(self._list_ports) if os.path.realpath(each.path) not in named}
        before = self._found
        for gone in before.keys() - present:
            before[gone].close()
            if seat := before[gone].box.seat:
                self._seats_seen |= {seat}
        # Replaced whole, since other threads read it without a lock.
        self._found = {
            each: before.get(each) or SerialWorker(SeatBox(each.path, self), workers, self.clock, probing=True)
            for each in sorted(present)
        }


def _describe(box: SeatBox, boxes: BoxRegistry) -> BoxReport:
    link, uses = box.link, dict(test.counts) if (test := box.test) else None
    status, answering = link.status, link.alive(boxes.clock())
    counts = status and BoxCounts(
        presses=box.presses,
        refused=box.refused,
        damaged=link.damaged + status.damaged,
        resent=link.resent + status.resent,
        restarts=link.restarts,
    )
    trouble = _fault(box, boxes) if answering else box.trouble or "The box is not answering. Check its cable."
    return BoxReport(box.seat, box.path, trouble, answering and status is not None, counts, uses)


def _fault(box: SeatBox, boxes: BoxRegistry) -> str | None:
    status = box.link.status
    if status is None:
        return f"Its firmware speaks protocol {box.link.other_version}, not {VERSION}. Flash it again."
    if box.seat is None:
        return "This box has no seat. Give it one."
    if boxes.shares_its_seat(box):
        return "Two boxes have this seat, so neither counts. Give one of them another."
    if not status.display_ok:
        return "Its display does not answer. Check the display's four wires."
    return "Its program hung and restarted itself. It works, but check its wiring." if status.hung else None
