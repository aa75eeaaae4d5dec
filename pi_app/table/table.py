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

from pi_app.base.errors import NotStored
from pi_app.base.threads import ChangeSignal
from pi_app.games.interface import (
    Actor,
    AnyGame,
    Decision,
    Event,
    Game,
    Occasion,
    Outcome,
    Refusal,
    Stale,
    Undo,
    Undone,
)
from pi_app.table import requests
from pi_app.table.clock import Clock
from pi_app.table.journal import Entry, Journal
from pi_app.table.requests import Request
from pi_app.table.timeline import Replayer, Timeline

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


@dataclass(frozen=True)
class Receipt:
    """What came of a command. A preview and a refusal have no `seq`."""

    outcome: Outcome
    seq: int | None = None
    refusal: Refusal | None = None

    @property
    def status(self) -> int:
        return self.refusal.status if self.refusal else 200

    def answer(self) -> Answer:
        """As the API gives it."""
        answer = msgspec.json.decode(_json(self.outcome), type=Answer)
        if self.refusal:
            return answer | {"code": self.refusal.code, "error": self.refusal.error}
        return answer if self.seq is None else answer | {"seq": self.seq}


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
        self.changes = ChangeSignal()
        self.trouble: str | None = None
        self._rng = rng or SystemRandom()
        self._writer = threading.RLock()
        self._replayers = {game.name: Replayer(game, journal) for game in games}

        last, undone = journal.last(), frozenset(journal.undone())
        timelines = {name: each.catch_up(each.opening(), undone) for name, each in self._replayers.items()}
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

    def commit(self, request: Request, actor: Actor) -> Receipt:
        """Judge and store a command. Raises `Refusal` or `NotStored`."""
        with self.turn() as before:
            if first := self.receipt(request.id):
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
        self.changes.notify()
        return Receipt(decision.outcome, entry.seq)

    def predict(self, request: Request, actor: Actor) -> Outcome:
        """What a command would do now. Its random draws say nothing of the real ones. Raises `Refusal`."""
        snapshot = self.snapshot
        decision, _, _ = self._decide(snapshot, request, Occasion(actor, self.clock.now(), snapshot.seq + 1, Random()))
        return decision.outcome

    def judge(self, text: bytes | str, actor: Actor, *, preview: bool = False) -> Receipt:
        """Commit or predict a command given as JSON. A refusal is not raised, but comes back in the receipt."""
        game = self.home
        try:
            fields = requests.decode_object(text)
            game, command_id = requests.game_of(fields, self.games), requests.id_of(fields)
            if first := self.receipt(command_id):
                return first
            request = Request(game.name, requests.command_of(fields, game), command_id)
            return Receipt(self.predict(request, actor)) if preview else self.commit(request, actor)
        except Refusal as refusal:
            return self._refusing(refusal, game)

    def receipt(self, command_id: str | None) -> Receipt | None:
        """That of the stored command with this id, if there is one."""
        entry = None if command_id is None else self.journal.with_id(command_id)
        return Receipt(self.outcome_of(entry), entry.seq) if entry else None

    def outcome_of(self, entry: Entry) -> Outcome:
        return msgspec.json.decode(entry.outcome, type=self.games[entry.game].outcome)

    def events_of(self, entry: Entry) -> Sequence[Event]:
        return self._replayers[entry.game].events(entry)

    def next_undo(self, snapshot: Snapshot, game: str) -> Undone | None:
        """The entry that an undo would take back."""
        top = snapshot.timelines[game].undoable
        if top is None:
            return None
        entry = self.journal.entry(top.seq)
        return Undone(entry.seq, self.outcome_of(entry).summary, self.events_of(entry))

    def keep(self, data: bytes) -> None:
        """Store a file that a coming command will name by its digest."""
        with self.turn(), self._storing():
            self.journal.keep(data)

    def active_game(self, snapshot: Snapshot, seat: int | None) -> AnyGame:
        """The game that holds a seat or, with no seat, the lights."""
        claims = ((game.claim(snapshot.state(game), seat), game) for game in self.games.values())
        held = [(seq, game) for seq, game in claims if seq is not None]
        return max(held, key=lambda claim: claim[0])[1] if held else self.home

    on_stage = active_game  # Its name in release 0.1.0.

    @property
    def home(self) -> AnyGame:
        """The game that a command means if it names none."""
        return next(iter(self.games.values()))

    # For scripts, which take answers as the API gives them.

    def submit(self, request: Request, actor: Actor) -> Answer:
        return self.commit(request, actor).answer()

    def preview(self, request: Request, actor: Actor) -> Answer:
        return Receipt(self.predict(request, actor)).answer()

    def answer(self, text: bytes | str, actor: Actor, *, preview: bool = False) -> Answer:
        return self.judge(text, actor, preview=preview).answer()

    def first_answer(self, command_id: str | None) -> Answer | None:
        receipt = self.receipt(command_id)
        return receipt.answer() if receipt else None

    def refused(self, code: str, error: str, game: AnyGame | None = None) -> Answer:
        return self._refusing(Refusal(code, error), game or self.home).answer()

    def _refusing(self, refusal: Refusal, game: AnyGame) -> Receipt:
        return Receipt(game.refused(self.snapshot.state(game)), refusal=refusal)

    def _decide(self, before: Snapshot, request: Request, occasion: Occasion) -> tuple[Decision, Timeline, int | None]:
        """The decision, the timeline that it goes on, and the seq that it undoes, if any."""
        game, timeline = self.games[request.game], before.timelines[request.game]
        if not isinstance(request.command, Undo):
            return game.decide(timeline.state, request.command, occasion), timeline, None
        undone = self.next_undo(before, game.name)
        if undone is None:
            raise Refusal("nothing_to_undo", "There is nothing to undo.")
        if request.command.target not in (None, undone.seq):
            raise Stale("stale_undo", f'That is no longer the latest command. The latest is "{undone.summary}".')
        rewound = self._replayers[game.name].without(timeline, undone.seq, before.undone)
        return game.undo(timeline.state, rewound.state, undone, occasion), rewound, undone.seq

    @contextmanager
    def _storing(self) -> Iterator[None]:
        try:
            yield
        except NotStored as error:
            self.trouble = str(error)
            self.changes.notify()
            raise
        self.trouble = None


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
