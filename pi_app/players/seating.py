"""Players seating themselves: by phone or by a dialled number, with the timers that keep the queue moving.

Who sits and who waits is the game's state. Only the timers are kept here, in memory and on the computer's uptime, so
after a power cut everyone has their full time again.
"""

from __future__ import annotations

import math
import threading
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import suppress

from msgspec import Struct

from pi_app.base.errors import NotStored, Problem
from pi_app.base.threads import UNHURRIED_SECONDS
from pi_app.games.attunement.commands import JoinQueue, LeaveQueue, LeaveSeat, Sit
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.state import State
from pi_app.games.interface import Actor, Busy, Command, Refusal, Role, Stale
from pi_app.players.passes import PassStore
from pi_app.table.requests import Request
from pi_app.table.table import Snapshot, Table

TIMER = Actor(Role.REF, via="timer")
# A player with a stake is waiting for a ref, and may have put a sticker down, so they get this much more idle time.
STAKE_ALLOWANCE = 2
# Everyone who can have been called, and a few more who should get ready.
FRONT_OF_QUEUE = 12
# Slips of the dial cost nothing. After them a box takes one number in half a minute, which an honest player can wait.
FREE_WRONG_NUMBERS, WRONG_NUMBER_SECONDS, WRONG_NUMBERS_REMEMBERED_SECONDS = 3, 30, 10 * 60


class Waiting(Struct, frozen=True):
    """One who is `called` may take any free seat. They are passed over at table time `until`, if there is one."""

    name: str
    called: bool
    until: int | None


class QueueView(Struct, frozen=True):
    """What anyone in the tent may know of the queue."""

    length: int
    front: tuple[Waiting, ...]
    free_seats: tuple[int, ...]


class NumberLimiter:
    """Slows the guessing of pass numbers at one device. No other device, and no QR code, is held up by it."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._wrong: deque[float] = deque(maxlen=FREE_WRONG_NUMBERS)

    def seconds_to_wait(self) -> float:
        now, wrong = self._now(), self._wrong
        if len(wrong) < FREE_WRONG_NUMBERS or now - wrong[0] >= WRONG_NUMBERS_REMEMBERED_SECONDS:
            return 0
        return max(0, wrong[-1] + WRONG_NUMBER_SECONDS - now)

    def count_wrong(self) -> None:
        self._wrong.append(self._now())


class Seating:
    """A `SeatListener`. Asking for what is so already does nothing, so a double tap or a repeated request is safe.

    Locks are taken in one order: the table's turn, then its own.
    """

    def __init__(self, table: Table, passes: PassStore) -> None:
        self._table = table
        self._passes = passes
        self._uptime = table.clock.uptime
        self._limiters: dict[Actor, NumberLimiter] = defaultdict(lambda: NumberLimiter(self._uptime))
        self._lock = threading.Lock()
        self._seen = table.snapshot
        self._active_at: dict[int, float] = {}
        self._called_at: dict[str, float] = {}

    def sit(self, name: str, seat: int, actor: Actor) -> None:
        self._give(Sit(seat, name), actor, unless=lambda state: state.seated.get(seat) == name)

    def leave(self, name: str, seat: int, actor: Actor) -> None:
        self._give(LeaveSeat(seat, name), actor, unless=lambda state: seat not in state.sitters())

    def join_queue(self, name: str, actor: Actor) -> None:
        self._give(JoinQueue(name), actor, unless=lambda state: name in state.queue)

    def leave_queue(self, name: str, actor: Actor) -> None:
        self._give(LeaveQueue(name), actor, unless=lambda state: name not in state.queue)

    def pressed(self, seat: int) -> None:
        with self._lock:
            self._active_at[seat] = self._uptime()

    def dialled(self, seat: int, number: str, actor: Actor) -> None:
        """At a seat that is held for others, the number puts its holder in the queue."""
        with self._table.turn() as snapshot:
            name = self._holder_of(snapshot.state(GAME), number, self._limiters[actor])
            try:
                self.sit(name, seat, actor)
            except Stale as refusal:
                if refusal.code != "seat_held":
                    raise
                self.join_queue(name, actor)
                place = self._table.snapshot.state(GAME).waiting().index(name) + 1
                raise Stale(refusal.code, f"This seat is held. You are number {place} in the queue.") from refusal

    def queue(self) -> QueueView:
        with self._lock:
            snapshot = self._catch_up()
            state, to_table_time = snapshot.state(GAME), self._table.clock.now() - self._uptime()
            waiting, front = state.waiting(), []
            for name in waiting[:FRONT_OF_QUEUE]:
                until = self._call_ends(state, name) + to_table_time
                front.append(Waiting(name, name in self._called_at, round(until) if until < math.inf else None))
            return QueueView(len(waiting), tuple(front), self._free_seats(snapshot))

    def run(self, stopping: threading.Event) -> None:
        issued_for = None
        while not stopping.is_set():
            snapshot = self._table.snapshot
            # The table reports a full disk itself, and the store a damaged file. Both are tried again.
            with suppress(NotStored, Problem):
                if snapshot is not issued_for:
                    self._passes.issue()
                    issued_for = snapshot
            with suppress(NotStored):
                self.apply_timers()
            stopping.wait(UNHURRIED_SECONDS)

    def apply_timers(self) -> None:
        """Pass over whoever was called and has not come, and free the seats that have been idle for too long."""
        while self._overdue():
            with self._table.turn():
                if command := self._overdue():
                    self._table.commit(Request(GAME.name, command), TIMER)

    def _give(self, command: Command, actor: Actor, unless: Callable[[State], bool]) -> None:
        with self._table.turn() as snapshot:
            if not unless(snapshot.state(GAME)):
                self._table.commit(Request(GAME.name, command), actor)
        with self._lock:
            self._catch_up()

    def _holder_of(self, state: State, number: str, limiter: NumberLimiter) -> str:
        if wait := limiter.seconds_to_wait():
            raise Busy("too_many_numbers", f"Too many wrong numbers. Wait {math.ceil(wait)} s, or ask a ref.")
        name = self._passes.holder_of_number(state, number)
        if name is None:
            limiter.count_wrong()
            raise Refusal("wrong_number", "No pass has that number. Try again, or ask a ref.")
        return name

    def _overdue(self) -> Command | None:
        with self._lock:
            state, now = self._catch_up().state(GAME), self._uptime()
            for name in self._called_at:
                if now >= self._call_ends(state, name):
                    return LeaveQueue(name, passed_over=True)
            # A seat that a ref filled is the ref's to free, unless that would let in someone who is waiting.
            wanted = len(state.waiting()) > len(self._called_at)
            for seat, name in sorted(state.sitters().items(), key=lambda sitter: self._active_at[sitter[0]]):
                allowed = 60 * state.house_rules.idle_minutes * (STAKE_ALLOWANCE if seat in state.stakes else 1)
                may_free = seat in state.self_seated or (wanted and seat <= state.house_rules.seats_in_use)
                if may_free and 0 < allowed <= now - self._active_at[seat]:
                    return LeaveSeat(seat, name, idle=True)
        return None

    def _call_ends(self, state: State, name: str) -> float:
        allowed = 60 * state.house_rules.call_minutes
        return self._called_at.get(name, math.inf) + allowed if allowed and not state.paused else math.inf

    def _free_seats(self, snapshot: Snapshot) -> tuple[int, ...]:
        return snapshot.state(GAME).free_seats(self._table.other_games_seats(snapshot, GAME))

    def _catch_up(self) -> Snapshot:
        """Start the timers of whatever has happened since it last looked. None runs in a pause or in a story game."""
        then, snapshot, now = self._seen, self._table.snapshot, self._uptime()
        was, state, self._seen = then.state(GAME), snapshot.state(GAME), snapshot
        paused = was.paused or state.paused
        lent = self._table.other_games_seats(then, GAME) | self._table.other_games_seats(snapshot, GAME)
        movers = set() if state is was else {move.by for move in state.recent_moves if move.seq > then.seq}
        for seat, name in state.sitters().items():
            same = _sitting(was, seat) == _sitting(state, seat) and seat in self._active_at
            if paused or seat in lent or name in movers or not same:
                self._active_at[seat] = now
        called = state.waiting()[: len(self._free_seats(snapshot))]
        self._called_at = {name: now if paused else self._called_at.get(name, now) for name in called}
        return snapshot


def _sitting(state: State, seat: int) -> tuple[object, ...]:
    return state.sitters().get(seat), state.turnovers.get(seat), state.stakes.get(seat)
