"""The one writer: it decides, applies, commits, and only then publishes."""

from __future__ import annotations

import threading
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random, SystemRandom
from typing import Any, TypeVar, cast

import msgspec

from pi_app.games.interface import Actor, AnyGame, Decision, Game, Occasion, Refusal, Undo, Undone
from pi_app.games.ports import NotStored
from pi_app.table import requests
from pi_app.table.bell import Bell
from pi_app.table.clock import Clock
from pi_app.table.journal import Entry, Journal
from pi_app.table.requests import Request
from pi_app.table.timeline import Archivist, Timeline

LONGEST_WAIT_FOR_A_TURN = 10.0

StateT = TypeVar("StateT")
Answer = dict[str, Any]


@dataclass(frozen=True)
class Snapshot:
    """Every game as of entry `seq`. Any thread may read one, with no lock."""

    seq: int
    timelines: Mapping[str, Timeline]
    undone: frozenset[int]

    def state(self, game: Game[StateT, Any]) -> StateT:
        return cast(StateT, self.timelines[game.name].state)


class Table:
    """All inputs queue for one lock, and whoever holds it is the writer."""

    def __init__(
        self,
        journal: Journal,
        games: Sequence[AnyGame],
        clock: Clock | None = None,
        rng: Random | None = None,
    ) -> None:
        self.journal = journal
        self.games = {game.name: game for game in games}
        self.clock = clock or Clock()
        self.changes = Bell()
        self.trouble: str | None = None
        self._rng = rng or SystemRandom()
        self._writer = threading.RLock()
        self._archivists = {game.name: Archivist(game, journal) for game in games}

        last, undone = journal.last(), frozenset(journal.undone())
        timelines = {name: each.catch_up(each.opening(), undone) for name, each in self._archivists.items()}
        self.snapshot = Snapshot(last.seq if last else 0, timelines, undone)
        self.opened_at_seq = self.snapshot.seq
        self.clock.resume(last.time if last else 0, journal.last_dated())

    @contextmanager
    def turn(self) -> Iterator[Snapshot]:
        """Become the writer, so that what is read here still holds when a command is submitted."""
        if not self._writer.acquire(timeout=LONGEST_WAIT_FOR_A_TURN):
            raise NotStored("The table's disk is not answering, so nothing changed. Try again.")
        try:
            yield self.snapshot
        finally:
            self._writer.release()

    def submit(self, request: Request, actor: Actor) -> Answer:
        """Judge and store a command, and return its outcome. Raises `Refusal` or `NotStored`."""
        with self.turn() as before:
            if (first := self.first_answer(request.id)) is not None:
                return first
            game, wall = self.games[request.game], self.clock.wall()
            occasion = Occasion(actor, self.clock.now(), before.seq + 1, self._rng)
            decision, timeline, undoes = self._decide(before, request, occasion)
            undoable = decision.undoable and undoes is None
            timeline = timeline.then(game, occasion.seq, decision.events, undoable=undoable)
            entry = Entry(
                seq=occasion.seq,
                game=game.name,
                id=request.id or uuid.uuid4().hex,
                actor=_json(actor),
                time=occasion.now,
                wall=wall,
                command=_json(request.command),
                events=_json(decision.events),
                outcome=_json(decision.outcome),
                undoable=undoable,
                undoes=undoes,
            )
            with self._storing():
                self.journal.append(entry)
            undone = before.undone if undoes is None else before.undone | {undoes}
            self.snapshot = Snapshot(entry.seq, {**before.timelines, game.name: timeline}, undone)
        self.changes.ring()
        return answer_of(entry)

    def answer(self, text: bytes | str, actor: Actor, *, preview: bool = False) -> Answer:
        """Judge a command given as JSON. A refusal comes back as an outcome; a preview stores nothing."""
        game = self.home
        try:
            fields = requests.decode_object(text)
            game, command_id = requests.game_of(fields, self.games), requests.id_of(fields)
            if (first := self.first_answer(command_id)) is not None:
                return first
            request = Request(game.name, requests.command_of(fields, game), command_id)
            return self.preview(request, actor) if preview else self.submit(request, actor)
        except Refusal as refusal:
            return self.refused(refusal.code, refusal.error, game)

    def preview(self, request: Request, actor: Actor) -> Answer:
        """What a command would do now. Its random draws say nothing of the real ones."""
        snapshot = self.snapshot
        decision, _, _ = self._decide(snapshot, request, Occasion(actor, self.clock.now(), snapshot.seq + 1, Random()))
        return msgspec.json.decode(_json(decision.outcome), type=Answer)

    def refused(self, code: str, error: str, game: AnyGame | None = None) -> Answer:
        game = game or self.home
        outcome = msgspec.json.decode(_json(game.refused(self.snapshot.state(game))), type=Answer)
        return outcome | {"code": code, "error": error}

    def first_answer(self, command_id: str | None) -> Answer | None:
        entry = None if command_id is None else self.journal.with_id(command_id)
        return None if entry is None else answer_of(entry)

    def next_undo(self, snapshot: Snapshot, game: str) -> Undone | None:
        """The entry that an undo would take back."""
        top = snapshot.timelines[game].undoable
        if top is None:
            return None
        entry = self.journal.entry(top.seq)
        return Undone(entry.seq, answer_of(entry)["summary"], self._archivists[game].events(entry))

    def keep(self, data: bytes) -> None:
        """Store a file that a coming command will name by its digest."""
        with self.turn(), self._storing():
            self.journal.keep(data)

    def on_stage(self, snapshot: Snapshot, seat: int | None) -> AnyGame:
        """The game that holds a seat or, with no seat, the lights."""
        claims = ((game.claim(snapshot.state(game), seat), game) for game in self.games.values())
        held = [(seq, game) for seq, game in claims if seq is not None]
        return max(held, key=lambda claim: claim[0])[1] if held else self.home

    @property
    def home(self) -> AnyGame:
        return next(iter(self.games.values()))

    def _decide(self, before: Snapshot, request: Request, occasion: Occasion) -> tuple[Decision, Timeline, int | None]:
        """The decision, the timeline that it goes on, and the seq that it undoes, if any."""
        game, timeline = self.games[request.game], before.timelines[request.game]
        if not isinstance(request.command, Undo):
            return game.decide(timeline.state, request.command, occasion), timeline, None
        undone = self.next_undo(before, game.name)
        if undone is None:
            raise Refusal("nothing_to_undo", "There is nothing to undo.")
        if request.command.target not in (None, undone.seq):
            raise Refusal("stale_undo", f'That is no longer the latest command. The latest is "{undone.summary}".')
        rewound = self._archivists[game.name].without(timeline, undone.seq, before.undone)
        return game.undo(timeline.state, rewound.state, undone, occasion), rewound, undone.seq

    @contextmanager
    def _storing(self) -> Iterator[None]:
        try:
            yield
        except NotStored as error:
            self.trouble = str(error)
            self.changes.ring()
            raise
        self.trouble = None


def answer_of(entry: Entry) -> Answer:
    return msgspec.json.decode(entry.outcome, type=Answer) | {"seq": entry.seq}


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
