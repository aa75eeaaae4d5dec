"""The simulated players: each comes once, waits for a seat, makes a few moves and goes, not always tidily."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from typing import Any
from urllib.parse import parse_qs, urlsplit

from pi_app.games.attunement import laws
from pi_app.games.names import name_key
from pi_app.simulator.evening.audit import Purse
from pi_app.simulator.evening.refs import Errand, Requests, WantedMove
from pi_app.simulator.evening.venue import Phone, Script, Venue
from pi_app.web.keys import Pass

MOVES_EACH = (1, 3)
SECONDS_TO_THINK, SECONDS_TO_PRESS, SECONDS_TO_WALK, SECONDS_BETWEEN_LOOKS = (30, 150), (1, 3), (3, 30), (5, 25)
SHARE_WHO_LEAVE_THE_QUEUE_UNSAID, SHARE_WHO_LEAVE_A_SEAT_UNSAID, SHARE_WHO_TRY_THEIR_OLD_SEAT = 0.08, 0.12, 0.4
# A player who has grasped the rules looks at this many cities for one that will succeed.
CITIES_CONSIDERED = 4
# Nobody waits longer than this for a ref, or for someone else to take their old seat.
SECONDS_OF_PATIENCE = 30 * 60


class SimulatedPlayer(ABC):
    takes_the_key_away = True

    def __init__(self, name: str, own_pass: Pass, venue: Venue, requests: Requests) -> None:
        self.name = name
        self.purse = Purse()
        self.seconds_waited: float | None = None
        self._venue = venue
        self._rng = venue.rng
        self._requests = requests
        self._pass = own_pass

    def visit(self) -> Script[None]:
        arrived = self._venue.now
        seat = yield from self._wait_for_a_seat()
        if seat is None:
            return
        self._venue.chairs[seat], self.seconds_waited = self.name, self._venue.now - arrived
        phone = yield from self._phone_for(seat)
        for _ in range(self._rng.randint(*MOVES_EACH)):
            yield self._rng.uniform(*SECONDS_TO_THINK)
            if self._seat():
                yield from self._make_a_move(seat, phone)
        if self._rng.random() < SHARE_WHO_LEAVE_A_SEAT_UNSAID:
            self._venue.incidents["walk_away"] += 1
        elif self._seat():
            yield from self._leave(seat)
        if phone and self.takes_the_key_away and self._rng.random() < SHARE_WHO_TRY_THEIR_OLD_SEAT:
            yield from self._try_the_old_seat(seat, phone)

    @abstractmethod
    def _sit(self, seat: int) -> Script[None]:
        """Try once to take a seat that looked free."""

    @abstractmethod
    def _phone_for(self, seat: int) -> Script[Phone | None]:
        """What they press the seat's menu with. With None they tell a ref their moves."""

    def _join_the_queue(self) -> Script[None]:
        yield from self._ask_a_ref(do="queue")

    def _leave(self, seat: int) -> Script[None]:
        yield from self._ask_a_ref(do="leave_seat", seat=seat)

    def _seat(self) -> int | None:
        return self._venue.state.seat_of(self.name)

    def _wait_for_a_seat(self) -> Script[int | None]:
        wanders_off = self._rng.random() < SHARE_WHO_LEAVE_THE_QUEUE_UNSAID
        while (seat := self._seat()) is None:
            state = self._venue.state
            queue, free = state.queue, state.free_seats(())
            if self.name in state.places_lost:
                return None
            if wanders_off and self.name in queue:
                self._venue.incidents["walk_away"] += 1
                yield from self._until(lambda: self.name not in self._venue.state.queue, patience=float("inf"))
                self._venue.incidents["passed_over"] += self._venue.state.places_lost.get(self.name) == "passed_over"
                return None
            if (queue.index(self.name) if self.name in queue else len(queue)) < len(free):
                yield from self._sit(self._rng.choice(free))
            elif self.name not in queue:
                yield from self._join_the_queue()
            else:
                yield self._rng.uniform(*SECONDS_BETWEEN_LOOKS)
        return seat

    def _make_a_move(self, seat: int, phone: Phone | None) -> Script[None]:
        state = self._venue.state
        concept = self._rng.choice(state.concepts_of(self.name))
        cities = self._rng.sample(list(state.board.cities), CITIES_CONSIDERED)
        safe = (city for city in cities if not laws.faults(state.board, state.attunements | {city: concept}, city))
        city = next(safe, cities[0])
        if phone:
            wanted = (f"city:{city}", name_key(city)[0].upper(), "dial", concept)
            yield from self._press_through(seat, phone, wanted)
        self.purse.moves.append((city, concept))
        self._requests.waiting.append(move := WantedMove(self.name, city, concept, self.purse))
        yield from self._until(lambda: move.done)

    def _press_through(self, seat: int, phone: Phone, wanted: Collection[str]) -> Script[None]:
        """On each screen press the first of the `wanted` options that it has, until it has none."""
        screen = None
        while self._seat() == seat:
            screen = screen or (yield from phone.send_until_answered(f"/api/seats/{seat}")).body
            offered = [option["id"] for option in screen.get("options", ())]
            option = next((each for each in wanted if each in offered), None)
            if option is None:
                return
            screen = yield from self._press(seat, phone, screen, option)

    def _press(self, seat: int, phone: Phone, screen: Any, option: str) -> Script[Any]:
        """The next screen, or None if they must look again."""
        yield self._rng.uniform(*SECONDS_TO_PRESS)
        reply = yield from phone.send(f"/api/seats/{seat}", {"revision": screen["revision"], "option": option})
        return reply.body if reply and reply.code is None else None

    def _try_the_old_seat(self, seat: int, phone: Phone) -> Script[None]:
        """They look at the next sitter's screen and press on it, knowing its revision."""
        if not (yield from self._until(lambda: self._venue.powered and self._venue.chairs[seat] != self.name)):
            return
        self._venue.incidents["old_key"] += 1
        shown = self._venue.service.seats.port(seat, "phone").shown()
        for body in (None, {"revision": shown.revision, "option": shown.options[0].id}):
            [reply] = self._venue.exchange(f"/api/seats/{seat}", body, {"Authorization": f"Bearer {phone.key}"})
            self.purse.intrusions += reply.status not in (401, 403)

    def _ask_a_ref(self, **command: object) -> Script[None]:
        self._requests.waiting.append(errand := Errand({"character": self.name, **command}, self._venue.seq))
        yield from self._until(lambda: errand.done)

    def _until(self, happened: Callable[[], bool], patience: float = SECONDS_OF_PATIENCE) -> Script[bool]:
        deadline = self._venue.now + patience
        while not happened() and self._venue.now < deadline:
            yield self._rng.uniform(*SECONDS_BETWEEN_LOOKS)
        return happened()


class PhonePlayer(SimulatedPlayer):
    """Scans their pass, and does everything on their own phone."""

    def _sit(self, seat: int) -> Script[None]:
        yield self._rng.uniform(*SECONDS_TO_WALK)
        yield from self._phone().send_until_answered(f"/api/seats/{seat}/sit", {})

    def _phone_for(self, seat: int) -> Script[Phone | None]:
        yield self._rng.uniform(*SECONDS_TO_PRESS)
        return self._phone()

    def _join_the_queue(self) -> Script[None]:
        yield from self._phone().send_until_answered("/api/queue/join", {})

    def _leave(self, seat: int) -> Script[None]:
        yield from self._phone().send_until_answered(f"/api/seats/{seat}/leave", {})

    def _phone(self) -> Phone:
        return Phone(self._venue, self._pass.key)


class DiallingPlayer(SimulatedPlayer):
    """Has a pass and no phone, so dials its number on the device that stays at the seat."""

    takes_the_key_away = False

    def _sit(self, seat: int) -> Script[None]:
        yield self._rng.uniform(*SECONDS_TO_WALK)
        if seat in self._venue.dialling_at:
            return
        self._venue.dialling_at.add(seat)
        yield from self._dial(seat, self._device(seat))
        self._venue.dialling_at.remove(seat)

    def _dial(self, seat: int, device: Phone) -> Script[None]:
        number, screen = self._pass.number, None
        for _ in range(2 * len(number)):
            screen = screen or (yield from device.send_until_answered(f"/api/seats/{seat}")).body
            offered = [option["id"] for option in screen["options"]]
            if "pass" not in offered and "cancel" not in offered:
                return
            option = "pass" if "pass" in offered else number[screen["lines"][0].count("*")]
            screen = yield from self._press(seat, device, screen, option)
        # They give up, and leave no digits behind.
        if screen and any(option["id"] == "cancel" for option in screen["options"]):
            yield from self._press(seat, device, screen, "cancel")

    def _phone_for(self, seat: int) -> Script[Phone | None]:
        yield self._rng.uniform(*SECONDS_TO_PRESS)
        return self._device(seat)

    def _leave(self, seat: int) -> Script[None]:
        yield from self._press_through(seat, self._device(seat), ("leave-now", "leave"))

    def _device(self, seat: int) -> Phone:
        return Phone(self._venue, self._venue.service.keys.tokens[f"seat{seat}"])


class PlayerWithNothing(SimulatedPlayer):
    """Has no pass and no phone, so a ref does it all by hand."""

    def _sit(self, seat: int) -> Script[None]:
        yield from self._ask_a_ref(do="seat", seat=seat)

    def _phone_for(self, seat: int) -> Script[Phone | None]:
        yield self._rng.uniform(*SECONDS_TO_WALK)
        return None


class PlayerWithNoPass(PlayerWithNothing):
    """Is seated by a ref, and then scans the seat's code from the ref's phone."""

    def _phone_for(self, seat: int) -> Script[Phone | None]:
        refs_phone = Phone(self._venue, self._venue.service.keys.tokens["ref"])
        code = yield from refs_phone.send_until_answered(f"/ref/codes/seat{seat}")
        return Phone(self._venue, parse_qs(urlsplit(code.body["link"]).query)["key"][0])
