"""The one writer: it decides, applies, commits, and only then publishes."""

from __future__ import annotations

import threading
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from random import Random, SystemRandom
from typing import Any, NamedTuple, TypeVar, cast

import msgspec

from pi_app.base.errors import NotStored
from pi_app.base.threads import ChangeSignal
from pi_app.games.interface import (
    SEATS,
    Actor,
    AnyGame,
    Decision,
    Event,
    Game,
    LastPlayers,
    Occasion,
    OtherGames,
    Outcome,
    Position,
    Refusal,
    Stale,
    Step,
    Undo,
    Undone,
)
from pi_app.table import requests
from pi_app.table.clock import Clock
from pi_app.table.history import History, Revision
from pi_app.table.journal import Entry, Journal
from pi_app.table.requests import Request
from pi_app.table.timeline import GamePast, Replayer, Timeline

LONGEST_WAIT_FOR_A_TURN = 10.0

StateT = TypeVar("StateT")
Answer = dict[str, Any]


@dataclass(frozen=True)
class Snapshot:
    """Every game as of entry `seq`. Any thread may read one, with no lock."""

    seq: int
    timelines: Mapping[str, Timeline]
    history: History

    @property
    def undone(self) -> frozenset[int]:
        return self.history.undone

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


class _Decided(NamedTuple):
    """A decision, and the game that it follows on. For an undo, that is the game without entry `undoes`."""

    decision: Decision
    timeline: Timeline
    history: History
    undoes: int | None = None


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

        last, history = journal.last(), History.of(journal)
        timelines = {name: each.catch_up(each.opening(), history) for name, each in self._replayers.items()}
        self.snapshot = Snapshot(last.seq if last else 0, timelines, history)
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
            occasion = self._occasion(before, request, actor, self._rng)
            decision, timeline, history, undoes = self._decide(before, request, occasion)
            if revisions := [_revision(game, step) for step in decision.revisions]:
                history = history.amended(occasion.seq, revisions)
                timeline = self._refold(game, timeline, history, history.first_affected_by(occasion.seq))
            undoable = decision.undoable and undoes is None
            timeline = timeline.then(game, Position(occasion.seq), decision.events, undoable=undoable)
            entry = Entry(
                seq=occasion.seq,
                game=game.name,
                id=request.id or uuid.uuid4().hex,
                actor=_json(actor),
                time=occasion.now,
                wall=wall,
                command=_json(decision.command or request.command),
                events=_json(decision.events),
                outcome=_json(decision.outcome),
                undoable=undoable,
                undoes=undoes,
                revisions=_json(revisions) if revisions else None,
            )
            with self._storing():
                self.journal.append(entry)
            self.snapshot = Snapshot(entry.seq, {**before.timelines, game.name: timeline}, history)
            had_the_lights = game.claim(before.state(game), None) is not None
            if had_the_lights and game.claim(timeline.state, None) is None and undoes is None:
                self._close_finished_games(actor)
        self.changes.notify()
        return Receipt(decision.outcome, entry.seq)

    def predict(self, request: Request, actor: Actor) -> Outcome:
        """What a command would do now. Its random draws say nothing of the real ones. Raises `Refusal`."""
        snapshot = self.snapshot
        return self._decide(snapshot, request, self._occasion(snapshot, request, actor, Random())).decision.outcome

    def judge(self, text: bytes | str, actor: Actor, *, preview: bool = False) -> Receipt:
        """Commit or predict a command given as JSON. A refusal is not raised, but comes back in the receipt."""
        game = self.home
        try:
            fields = requests.decode_object(text)
            game, command_id = requests.game_of(fields, self.games), requests.id_of(fields)
            if first := self.receipt(command_id):
                return first
            request = Request(game.name, requests.command_of(fields, game), command_id, requests.since_of(fields))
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

    def step_of(self, position: Position, entry: Entry) -> Step:
        return self._replayers[entry.game].step(position, entry)

    def next_undo(self, snapshot: Snapshot, game: str) -> Undone | None:
        """The entry that an undo would take back."""
        timeline = snapshot.timelines[game]
        if timeline.undoable is None:
            return None
        seq = self.games[game].undo_target(timeline.state) or timeline.undoable.seq
        step = self.step_of(Position(seq), self.journal.entry(seq))
        return Undone(step.seq, step.outcome.summary, step.events, step.command, step.actor)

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

    def other_games_seats(self, snapshot: Snapshot, game: AnyGame) -> frozenset[int]:
        return self.other_games(snapshot, game).seats

    @property
    def home(self) -> AnyGame:
        """The game that a command means if it names none."""
        return next(iter(self.games.values()))

    def other_games(self, snapshot: Snapshot, game: AnyGame) -> OtherGames:
        holders = {seat: holder for seat in SEATS if (holder := self.active_game(snapshot, seat)) is not game}
        busy = {seat: holder.title for seat, holder in holders.items() if holder.sitter(snapshot.state(holder), seat)}
        shown = self.active_game(snapshot, None)
        players = (other.last_players(snapshot.state(other)) for other in self.games.values() if other is not game)
        latest = max(players, key=lambda each: each.since, default=LastPlayers())
        return OtherGames(frozenset(holders), busy, None if shown is game else shown.title, latest)

    def player_view(self, snapshot: Snapshot, game: AnyGame, seat: int | None) -> object:
        view = game.player_view(snapshot.state(game), seat, self.clock.now())
        return game.among(view, self.other_games(snapshot, game))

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

    def _close_finished_games(self, actor: Actor) -> None:
        """Keep a game that ended earlier from coming back when a later one is put away."""
        for game in self.games.values():
            if command := game.closing(self.snapshot.state(game)):
                # The command that led here is stored, so it must not be reported as lost. `trouble` tells the ref.
                with suppress(NotStored):
                    self.commit(Request(game.name, command), actor)

    def _refusing(self, refusal: Refusal, game: AnyGame) -> Receipt:
        return Receipt(game.refused(self.snapshot.state(game)), refusal=refusal)

    def _occasion(self, before: Snapshot, request: Request, actor: Actor, rng: Random) -> Occasion:
        past = GamePast(self._replayers[request.game], before.timelines[request.game], before.history, before.seq)
        elsewhere = self.other_games(before, self.games[request.game])
        return Occasion(actor, self.clock.now(), before.seq + 1, rng, past, request.since, elsewhere)

    def _decide(self, before: Snapshot, request: Request, occasion: Occasion) -> _Decided:
        game, timeline = self.games[request.game], before.timelines[request.game]
        if not isinstance(request.command, Undo):
            return _Decided(game.decide(timeline.state, request.command, occasion), timeline, before.history)
        undone = self.next_undo(before, game.name)
        if undone is None:
            raise Refusal("nothing_to_undo", "There is nothing to undo.")
        overtaken = f'That is no longer the latest command. The latest is "{undone.summary}".'
        if request.command.target not in (None, undone.seq):
            raise Stale("stale_undo", overtaken)
        if request.since is not None and request.since < undone.seq:
            raise Stale("changed_meanwhile", overtaken)
        history = before.history.without(undone.seq)
        rewound = self._refold(game, timeline, history, before.history.first_affected_by(undone.seq))
        return _Decided(game.undo(timeline.state, rewound.state, undone, occasion), rewound, history, undone.seq)

    def _refold(self, game: AnyGame, timeline: Timeline, history: History, first_changed: Position) -> Timeline:
        return self._replayers[game.name].catch_up(timeline.checkpoint_before(first_changed), history)

    @contextmanager
    def _storing(self) -> Iterator[None]:
        try:
            yield
        except NotStored as error:
            self.trouble = str(error)
            self.changes.notify()
            raise
        self.trouble = None


def _revision(game: AnyGame, step: Step) -> Revision:
    entry = Entry(
        seq=step.seq,
        game=game.name,
        id="",
        actor=_json(step.actor),
        time=step.time,
        wall=step.wall,
        command=_json(step.command),
        events=_json(step.events),
        outcome=_json(step.outcome),
        undoable=int(step.undoable),
        undoes=None,
    )
    return Revision(step.position, entry)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
