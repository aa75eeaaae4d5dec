"""Alerts for GameOps, derived from the journal and from refs' calls. alerts.json stores GameOps's answers."""

from __future__ import annotations

import hashlib
import threading
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal, cast

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from pi_app.base.errors import NotStored
from pi_app.base.health import Health
from pi_app.base.store import JsonStore
from pi_app.gameops.messages.thread import Message, TableThread, Thread
from pi_app.gameops.stores import read_or_set_aside
from pi_app.games.attunement.cards import NoticeKind, Verdict
from pi_app.games.attunement.game import GAME
from pi_app.games.interface import Role
from pi_app.table.follower import Follower
from pi_app.table.journal import Entry
from pi_app.table.table import Table

FILE = "alerts.json"
LONGEST_NOTE = 200
# After this long with no answer to a call, the ref is told to send a runner.
RUNNER_SECONDS = 60
STALE_SECONDS = 15 * 60

Note = Annotated[str, Meta(max_length=LONGEST_NOTE)]
AlertStage = Literal["sent", "received", "acknowledged", "retracted"]
OPEN = ("sent", "received")
QUIET_NOTICES = (NoticeKind.AMENDMENT, NoticeKind.LOW_STOCK)
NO_SEQ = 0


class Alert(Struct, frozen=True):
    """All the notices of one command or, with `NO_SEQ`, a ref's own call. Times are table times.

    `at` is when it was raised, and `settled` when it was acknowledged or retracted. It is `received` once a GameOps
    page has shown it. With no answer by `runner_at`, the ref is told to send a runner. A `quiet` one makes no sound,
    and needs no runner.
    """

    key: str
    seq: int
    at: float
    call: bool
    text: str
    cause: str
    stage: AlertStage = "sent"
    note: str = ""
    settled: float | None = None
    quiet: bool = False
    runner_at: float | None = None

    @property
    def open(self) -> bool:
        return self.stage in OPEN


class Acknowledgement(Struct, frozen=True):
    at: float
    note: str


class AlertAnswers(Struct, frozen=True):
    received: frozenset[str] = frozenset()
    acknowledged: dict[str, Acknowledgement] = field(default_factory=dict)


class Alerts(Follower):
    """One table's alerts, kept in step with its journal and its `messages`."""

    # An alert is about what the tent lived through, so an amendment raises none for an earlier command.
    as_amended = False

    def __init__(self, table: Table, folder: Path) -> None:
        super().__init__(table, GAME)
        self.messages = TableThread(table, folder)
        self._calls: tuple[Thread, AlertAnswers, list[Alert]] | None = None
        self._store = JsonStore(folder / FILE, AlertAnswers)
        self._answered = read_or_set_aside(self._store)
        # Held across a sync to disk, which readers need not wait for.
        self._answering = threading.Lock()

    def all(self) -> list[Alert]:
        """Every alert so far, oldest first."""
        with self._caught_up():
            return sorted([*self._by_seq.values(), *self.refs_calls()], key=lambda alert: alert.at)

    def refs_calls(self) -> list[Alert]:
        """The calls that refs have made themselves, oldest first."""
        thread, answered, cached = self.messages.thread, self._answered, self._calls
        if cached and cached[0] is thread and cached[1] is answered:
            return cached[2]
        calls: list[Alert] = []
        for message in thread.messages:
            if message.kind == "call":
                calls.append(self._with_stage(_call(message)))
            elif message.kind == "cancel":
                calls = [replace(call, stage="retracted", settled=message.at) if call.open else call for call in calls]
        self._calls = thread, answered, calls
        return calls

    def on_cards(self) -> dict[int, Alert]:
        """The alerts of the cards that refs have open, by seq."""
        cards = {card.seq for card in self._table.snapshot.state(GAME).cards}
        return {alert.seq: alert for alert in self.all() if alert.seq in cards}

    def health(self) -> Health:
        """Reports an overdue call or GameOps's last note, so that a ref sees it even after dismissing the card."""
        now, alerts = self._table.clock.now(), self.all()
        waits = (now - alert.at for alert in alerts if alert.call and alert.open)
        if any(RUNNER_SECONDS <= wait < STALE_SECONDS for wait in waits):
            return Health("GameOps", "trouble", "A call has had no answer. Send a runner.")
        note = next((alert.note for alert in reversed(alerts) if alert.note), None)
        return Health("GameOps", "ok", f"Their last note: {note}" if note else "No recent call is overdue.")

    def receive(self, keys: Iterable[str]) -> None:
        wanted = set(keys)
        # A receipt that cannot be stored is not lost: pages resend it while the alert is still "sent".
        with self._answering, suppress(NotStored):
            if fresh := {alert.key for alert in self.all() if alert.key in wanted and alert.stage == "sent"}:
                self._record(replace(self._answered, received=self._answered.received | fresh))

    def acknowledge(self, notes: Mapping[str, str], senders: Mapping[str, str] | None = None) -> None:
        """Acknowledge alerts by key, each with a note, which also goes into the thread under its sender's name.

        Only the first answer counts, so a repeat is harmless.
        """
        with self._answering:
            now = self._table.clock.now()
            keys = [alert.key for alert in self.all() if alert.open and alert.key in notes]
            if fresh := {key: Acknowledgement(now, notes[key]) for key in keys}:
                # One note may answer several alerts. It is stored first, so that a power cut cannot lose it.
                wall, named = self._table.clock.wall(), senders or {}
                written = {notes[key]: key for key in keys if notes[key]}
                self.messages.receive(
                    Role.GAMEOPS,
                    (
                        Message(f"note-{key}", named.get(key, "GameOps"), Role.GAMEOPS, wall, note)
                        for note, key in written.items()
                    ),
                )
                received = self._answered.received - fresh.keys()
                self._record(AlertAnswers(received, self._answered.acknowledged | fresh))

    def _reset(self) -> None:
        self._by_seq: dict[int, Alert] = {}

    def _record(self, answered: AlertAnswers) -> None:
        self._store.write(answered)
        with self._lock:
            self._answered = answered
            self._by_seq = {
                seq: self._with_stage(alert) if alert.open else alert for seq, alert in self._by_seq.items()
            }
        self._table.changes.notify()

    def _read(self, entry: Entry) -> None:
        outcome = cast(Verdict, self._table.outcome_of(entry))
        for seq in (entry.undoes, *(outcome.retracted or ())):
            if seq in self._by_seq:
                self._by_seq[seq] = replace(self._by_seq[seq], stage="retracted", settled=entry.time)
        if outcome.notices:
            kinds = {notice.kind for notice in outcome.notices}
            quiet = NoticeKind.AMENDMENT in kinds or kinds.issubset(QUIET_NOTICES)
            alert = Alert(
                key=_key(entry.seq, entry.id, entry.time),
                seq=entry.seq,
                at=entry.time,
                call=NoticeKind.STREAK_CALL in kinds and not quiet,
                text=" ".join(notice.text for notice in outcome.notices),
                cause=outcome.summary,
                quiet=quiet,
                runner_at=None if quiet else entry.time + RUNNER_SECONDS,
            )
            self._by_seq[entry.seq] = self._with_stage(alert)

    def _with_stage(self, alert: Alert) -> Alert:
        if answer := self._answered.acknowledged.get(alert.key):
            return replace(alert, stage="acknowledged", note=answer.note, settled=answer.at)
        return replace(alert, stage="received") if alert.key in self._answered.received else alert


def _call(message: Message) -> Alert:
    at = message.at or 0
    cause = f"{message.sender} called"
    return Alert(_key(message.id, at), NO_SEQ, at, True, message.text, cause, runner_at=at + RUNNER_SECONDS)


def _key(*identity: object) -> str:
    """An alert's unique key. A new game or a restored backup reuses seqs, so an old answer could match a seq alone."""
    return hashlib.sha256(msgspec.json.encode(identity)).hexdigest()[:16]
