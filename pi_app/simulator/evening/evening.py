"""Running the evening: everyone's script, in the order of simulated time, and the report."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterator
from itertools import count, product
from random import Random
from statistics import median
from typing import Self, get_args

from msgspec import Struct

from pi_app.games.attunement.commands import Grant
from pi_app.games.attunement.game import GAME
from pi_app.games.interface import Actor, Role
from pi_app.service.service import Service
from pi_app.service.settings import Settings
from pi_app.simulator.evening.audit import Errors, audit
from pi_app.simulator.evening.players import (
    DiallingPlayer,
    PhonePlayer,
    PlayerWithNoPass,
    PlayerWithNothing,
    SimulatedPlayer,
)
from pi_app.simulator.evening.refs import Requests, SimulatedRef
from pi_app.simulator.evening.venue import Incident, Script, Venue
from pi_app.table.requests import Request
from pi_app.web.keys import Pass

REFS = ("Rhea", "Tarquin", "Zenobia")
KINDS_OF_PLAYER: dict[type[SimulatedPlayer], int] = {
    PhonePlayer: 60,
    DiallingPlayer: 20,
    PlayerWithNoPass: 10,
    PlayerWithNothing: 10,
}
NAME_PARTS = (
    ("Al", "Ber", "Cal", "Dor", "Eu", "Hel", "Lys", "Mel", "Ner", "Thal"),
    ("an", "et", "id", "om"),
    ("a", "es", "ia", "on", "us"),
)
PLAYERS = 200
SKILLS_EACH = 2
# A little faster than eight seats can serve them, so that a queue forms.
SECONDS_BETWEEN_ARRIVALS = 45
POWER_CUT_SECONDS = 90


class Report(Struct, frozen=True):
    """The evening so far. `errors` are among the players who have `gone`, and `median_wait` is in seconds."""

    players: int
    seconds: float
    seated: int
    gone: int
    moves: int
    longest_queue: int
    median_wait: float
    incidents: dict[Incident, int]
    errors: Errors


class Evening:
    """A table, which is served for as long as the `with` block lasts, and the people who will come to it."""

    def __init__(
        self, settings: Settings, seed: int, players: int = PLAYERS, on_start: Callable[[Service], None] | None = None
    ) -> None:
        self.venue = Venue(settings, Random(seed), on_start)
        self._rng = self.venue.rng
        self._names = self._rng.sample(["".join(name) for name in product(*NAME_PARTS)], players)
        self._requests = Requests()
        self._arrived: list[SimulatedPlayer] = []
        self._gone: list[SimulatedPlayer] = []
        self._longest_queue = 0
        self._due: list[tuple[float, int, Script[None]]] = []
        self._order = count()

    def __enter__(self) -> Self:
        self.venue.power_on()
        return self

    def __exit__(self, *_: object) -> None:
        self.venue.power_off()

    def play(self) -> Iterator[float]:
        """Play until everyone has gone, yielding the simulated time after each person's action."""
        venue, length = self.venue, len(self._names) * SECONDS_BETWEEN_ARRIVALS
        for name, own_pass in self._register_everyone().items():
            self._schedule(self._rng.uniform(0, length), self._visit(name, own_pass))
        for name in REFS:
            self._schedule(0, SimulatedRef(name, venue, self._requests).work())
        self._schedule(length / 2, self._cut_the_power())
        while len(self._gone) < len(self._names):
            time, _, script = heapq.heappop(self._due)
            venue.advance_to(time)
            if (delay := next(script, None)) is not None:
                self._schedule(time + delay, script)
            self._longest_queue = max(self._longest_queue, len(venue.state.queue))
            yield time

    def report(self) -> Report:
        """It reads the journal, so the table must be powered."""
        _, ledger = self.venue.service.ledgers.lines()
        waits = [player.seconds_waited for player in self._arrived if player.seconds_waited is not None]
        return Report(
            players=len(self._names),
            seconds=self.venue.now,
            seated=len(waits),
            gone=len(self._gone),
            moves=sum(line.move is not None for line in ledger),
            longest_queue=self._longest_queue,
            median_wait=median(waits or [0]),
            incidents={kind: self.venue.incidents[kind] for kind in get_args(Incident)},
            errors=audit({player.name: player.purse for player in self._gone}, ledger),
        )

    def _schedule(self, time: float, script: Script[None]) -> None:
        heapq.heappush(self._due, (time, next(self._order), script))

    def _register_everyone(self) -> dict[str, Pass]:
        service, concepts = self.venue.service, list(self.venue.state.board.concepts)
        for name in self._names:
            grant = Grant(name, tuple(self._rng.sample(concepts, SKILLS_EACH)))
            service.table.commit(Request(GAME.name, grant), Actor(Role.REF, via="demo"))
        [passes] = self.venue.exchange("/api/passes", None, {"Authorization": f"Bearer {service.keys.tokens['ref']}"})
        return {name: Pass(**passes.body[name]) for name in self._names}

    def _visit(self, name: str, own_pass: Pass) -> Script[None]:
        [kind] = self._rng.choices(list(KINDS_OF_PLAYER), list(KINDS_OF_PLAYER.values()))
        self._arrived.append(player := kind(name, own_pass, self.venue, self._requests))
        yield from player.visit()
        # A second ref may still be about to give their coins back.
        yield 2 * POWER_CUT_SECONDS
        self._gone.append(player)

    def _cut_the_power(self) -> Script[None]:
        self.venue.cut_power_at_next_move = True
        while self.venue.powered:
            yield 1
        yield POWER_CUT_SECONDS
        self.venue.power_on()
        self.venue.incidents["restart"] += 1
