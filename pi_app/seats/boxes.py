"""All the boxes: which ports are served, which box has which seat, and the seat that is on offer."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable, Iterable

from pi_app.games.interface import SEATS, Refusal
from pi_app.games.ports import Changes, SeatPort
from pi_app.seats.box import Box
from pi_app.seats.button_test import ButtonTest
from pi_app.seats.cable import Cable
from pi_app.seats.discovery import Candidate, PortLister, candidates
from pi_app.seats.messages import NO_SEAT

SEARCH_SECONDS = 1.0
OFFER_SECONDS = 60.0


class Boxes:
    """Serves the `named` ports and, given a port lister, any others on which a box turns up.

    `announce` rings the table's bell, which both the boxes and the ref's pages wait on.
    """

    def __init__(
        self,
        port: Callable[[int], SeatPort],
        announce: Callable[[], None],
        named: Iterable[str] = (),
        list_ports: PortLister | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.clock = clock
        self.searching = list_ports is not None
        self.port = port
        self.announce = announce
        self._list_ports = list_ports
        self._named_paths = list(dict.fromkeys(named))
        self._named: list[Cable] = []
        self._found: dict[Candidate, Cable] = {}
        self._seats_seen: frozenset[int] = frozenset()
        self._offer: tuple[int, float] | None = None
        self._offer_lock = threading.Lock()

    def run(self, changes: Changes, stopping: threading.Event) -> None:
        self._named = [Cable(Box(path, self), self.clock) for path in self._named_paths]
        seen, next_search = changes.count, self.clock()
        try:
            while not stopping.is_set():
                if self.clock() >= next_search:
                    self._search()
                    next_search = self.clock() + SEARCH_SECONDS
                before, seen = seen, changes.wait(seen, SEARCH_SECONDS)
                if seen != before:
                    for cable in self._cables():
                        cable.wake()
        finally:
            cables, self._named, self._found = self._cables(), [], {}
            for cable in cables:
                cable.close()

    def known(self) -> list[Box]:
        """The box on each named port, answering or not, and on each other port where one has answered."""
        return [cable.box for cable in self._cables() if not cable.on_trial]

    def passed_over(self) -> list[Box]:
        """Likely ports that would not open, or that gave no greeting."""
        return [cable.box for cable in self._cables() if cable.on_trial and cable.box.trouble]

    def missing_seats(self) -> list[int]:
        """Seats that had a box, which has been unplugged since."""
        present = {box.seat for box in self.known() if box.seat}
        return sorted(self._seats_seen - present)

    def shares_its_seat(self, box: Box) -> bool:
        return box.seat is not None and any(other is not box for other in self._answering_as(box.seat))

    def offer(self, seat: int | None) -> None:
        """Give `seat` to the next box to be pressed among those that are not playing."""
        if seat is not None and seat not in SEATS:
            raise Refusal("no_such_seat", f"The seats are numbered {SEATS[0]} to {SEATS[-1]}.")
        self._offer = None if seat is None else (seat, self.clock() + OFFER_SECONDS)
        self.announce()

    def seat_on_offer(self) -> int | None:
        offer = self._offer
        return offer[0] if offer and self.clock() < offer[1] else None

    def take_offered_seat(self, box: Box) -> None:
        with self._offer_lock:
            seat, self._offer = self.seat_on_offer(), None
        if seat is not None:
            self._seats_seen -= {box.seat}
            for other in self._answering_as(seat):
                if other is not box:
                    other.give_seat(NO_SEAT)
            box.give_seat(seat)
            self.announce()

    def release(self, seat: int) -> None:
        """Take a seat from its box, or stop missing a box that has gone."""
        for box in self._answering_as(seat):
            box.give_seat(NO_SEAT)
        self._seats_seen -= {seat}
        self.announce()

    def test(self, path: str, *, on: bool) -> None:
        box = next((box for box in self.known() if box.path == path and box.link.alive(self.clock())), None)
        if box is None:
            raise Refusal("no_such_box", "No box is answering on that port.")
        box.test = ButtonTest(self.clock()) if on else None
        self.announce()

    def _answering_as(self, seat: int) -> list[Box]:
        return [box for box in self.known() if box.seat == seat and box.link.alive(self.clock())]

    def _cables(self) -> list[Cable]:
        return [*self._named, *self._found.values()]

    def _search(self) -> None:
        if self._list_ports is None:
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
            each: before.get(each) or Cable(Box(each.path, self), self.clock, on_trial=True) for each in sorted(present)
        }
