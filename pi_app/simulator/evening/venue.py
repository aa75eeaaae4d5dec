"""Where the evening is held: a real service on a simulated clock, the Wi-Fi that leads to it, and what went wrong."""

from __future__ import annotations

import threading
from collections import Counter
from collections.abc import Callable, Generator
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from http.client import HTTPConnection
from random import Random
from typing import Any, Literal, NamedTuple, TypeVar

import msgspec

from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.state import State
from pi_app.service.service import Service, running
from pi_app.service.settings import Settings
from pi_app.table.clock import Clock

T = TypeVar("T")
Script = Generator[float, None, T]
"""What one person does. It yields the seconds that pass before their next action."""

Incident = Literal[
    "double_entry", "double_tap", "lost_request", "lost_reply", "walk_away", "passed_over", "old_key", "restart"
]

DOORS_OPEN = datetime(2026, 6, 13, 19, tzinfo=UTC).timestamp()
# Of all requests. Both are far worse than a working access point or a steady hand would give.
SHARE_DOUBLE_TAPPED, SHARE_LOST_EACH_WAY = 0.1, 0.04
# As long as a page waits for an answer.
TIMEOUT_SECONDS = 8
# In real seconds. A table that takes longer than this has hung.
PATIENCE_SECONDS = 60


class Reply(NamedTuple):
    status: int
    body: Any

    @property
    def code(self) -> str | None:
        """The name of the refusal, if it is one."""
        return None if self.status == 200 else str(self.body["code"])


class Venue:
    """People look at the table directly, as at its display. All that they do goes through a `Phone`.

    `chairs` says who last sat down at each seat, and `dialling_at` where someone stands at the device. `on_start`
    may add routes to the service each time that it starts.
    """

    def __init__(self, settings: Settings, rng: Random, on_start: Callable[[Service], None] | None = None) -> None:
        self.now = 0.0
        self.rng = rng
        self.incidents: Counter[Incident] = Counter()
        self.chairs: dict[int, str] = {}
        self.dialling_at: set[int] = set()
        self.cut_power_at_next_move = False
        self._settings = settings
        self._on_start = on_start
        self._running = ExitStack()
        self._powered = threading.Event()

    def power_on(self) -> None:
        clock = Clock(lambda: self.now, ntp=lambda: DOORS_OPEN + self.now)
        self.service = self._running.enter_context(running(self._settings, clock=clock, extra=self._on_start))
        self._settings = replace(self._settings, port=self.service.port)
        self._powered.set()

    def power_off(self) -> None:
        self._powered.clear()
        self._running.close()

    @property
    def powered(self) -> bool:
        return self._powered.is_set()

    def wait_for_power(self) -> None:
        self._powered.wait(PATIENCE_SECONDS)

    def advance_to(self, time: float) -> None:
        self.now = time
        if self.powered:
            # The table's own thread looks once in a real second, which is minutes here.
            self.service.seating.apply_timers()

    @property
    def seq(self) -> int:
        return self.service.table.snapshot.seq

    @property
    def state(self) -> State:
        return self.service.table.snapshot.state(GAME)

    def exchange(self, path: str, body: object, headers: dict[str, str], copies: int = 1) -> list[Reply]:
        """Send every copy before reading any reply, so that they race. With no `body`, it is a GET."""
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self._settings.host, self._settings.host)
        method, data = ("GET", None) if body is None else ("POST", msgspec.json.encode(body))
        with ExitStack() as stack:
            connections = [
                stack.enter_context(closing(HTTPConnection(host, self._settings.port, PATIENCE_SECONDS)))
                for _ in range(copies)
            ]
            for connection in connections:
                connection.request(method, path, data, headers)
            responses = [connection.getresponse() for connection in connections]
            return [Reply(response.status, msgspec.json.decode(response.read())) for response in responses]


@dataclass(frozen=True)
class Phone:
    """It holds one key. A ref's has the ref's `name` too."""

    venue: Venue
    key: str
    name: str = ""

    def send(self, path: str, body: object = None) -> Script[Reply | None]:
        """One try, which gives None if no answer came. The table may have acted on it all the same."""
        if reply := self._transmit(path, body):
            return reply
        yield TIMEOUT_SECONDS
        return None

    def send_until_answered(self, path: str, body: object = None) -> Script[Reply]:
        while (reply := (yield from self.send(path, body))) is None:
            pass
        return reply

    def _transmit(self, path: str, body: object) -> Reply | None:
        venue, chance = self.venue, self.venue.rng.random
        if not venue.powered:
            return None
        if chance() < SHARE_LOST_EACH_WAY:
            venue.incidents["lost_request"] += 1
            return None
        double_tap = body is not None and chance() < SHARE_DOUBLE_TAPPED
        venue.incidents["double_tap"] += double_tap
        headers = {"Authorization": f"Bearer {self.key}", "X-Wondertable-Name": self.name}
        moves = venue.state.recent_moves
        reply = min(venue.exchange(path, body, headers, copies=1 + double_tap), key=lambda each: each.status)
        # The worst moment for a power cut: the coins are taken and the move is stored, but the ref has not heard.
        if venue.cut_power_at_next_move and venue.state.recent_moves != moves:
            venue.cut_power_at_next_move = False
            venue.power_off()
            return None
        if chance() < SHARE_LOST_EACH_WAY:
            venue.incidents["lost_reply"] += 1
            return None
        return reply
