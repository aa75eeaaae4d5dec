"""The console's copies of the tables' threads, and the messages that it has yet to deliver."""

from __future__ import annotations

import hashlib
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import Struct, field

from pi_app.base.store import JsonStore
from pi_app.gameops.messages.thread import MESSAGES_AT_ONCE, Message, Receipts, Thread, ThreadUpdate, require_own_id
from pi_app.gameops.stores import read_or_set_aside
from pi_app.games.interface import Busy, Role

OUTBOX_FILE, FOLDER = "outbox.json", "threads"
MOST_UNDELIVERED = 1000


class ThreadCopy(Struct, frozen=True):
    """`cursor` is the id of the last message that the table sent, which tells it where to go on from."""

    thread: Thread = Thread()
    cursor: str | None = None


class Outbox(Struct, frozen=True):
    """By table, oldest first. A message stays until it is in the saved copy of that table's thread."""

    messages: dict[str, tuple[Message, ...]] = field(default_factory=dict)


class ThreadReply(Struct, frozen=True):
    """For a table: where the console's copy ends, the oldest messages that it owes, and how far GameOps has read."""

    cursor: str | None = None
    messages: tuple[Message, ...] = ()
    gameops: Receipts = Receipts()


class ThreadCopies:
    """A message is on disk before it is sent. A copy is saved later, since its table can send it again.

    `on_change(table)` is called when there is news for that table.
    """

    def __init__(self, folder: Path, on_change: Callable[[str], None]) -> None:
        self._folder = folder / FOLDER
        self._on_change = on_change
        self._outbox_store = JsonStore(folder / OUTBOX_FILE, Outbox)
        self._outbox = read_or_set_aside(self._outbox_store).messages
        self._copies: dict[str, ThreadCopy] = {}
        self._saved: dict[str, ThreadCopy] = {}
        self._summaries: dict[str, tuple[Thread, int, tuple[Message, ...]]] = {}
        self._lock = threading.RLock()
        self._writing = threading.Lock()

    def messages(self, table: str) -> tuple[Message, ...]:
        """The table's thread, and then whatever it has yet to confirm."""
        with self._lock:
            return (*self._copy(table).thread.messages, *self._undelivered(table))

    def summary(self, table: str) -> tuple[int, tuple[Message, ...]]:
        """A number that changes with `messages`, and those that wait for GameOps. Every overview asks for it."""
        with self._lock:
            thread = self._copy(table).thread
            if table not in self._summaries or self._summaries[table][0] is not thread:
                self._summaries[table] = thread, thread.edition, thread.waiting_for(Role.GAMEOPS)
            _, edition, waiting = self._summaries[table]
            return edition + len(self._undelivered(table)), waiting

    def send(self, tables: Sequence[str], message: Message) -> None:
        """Raises `Refusal` or `NotStored`, and then it goes to none of them."""
        with self._writing:
            outbox = dict(self._outbox)
            for table in tables:
                known = self.messages(table)
                require_own_id(stored := next((each for each in known if each.id == message.id), None), message)
                if len(outbox.get(table, ())) >= MOST_UNDELIVERED:
                    raise Busy("outbox_full", f"{MOST_UNDELIVERED:,} messages are waiting for {table} to come back.")
                if stored is None:
                    outbox[table] = (*outbox.get(table, ()), message)
            self._write_outbox(outbox)
        for table in tables:
            self._on_change(table)

    def mark(self, table: str, receipts: Receipts) -> None:
        with self._lock:
            copy = self._copy(table)
            self._copies[table] = ThreadCopy(copy.thread.marked(Role.GAMEOPS, receipts), copy.cursor)
        self._on_change(table)

    def take(self, table: str, update: ThreadUpdate) -> None:
        """Messages that would leave a gap are ignored. The reply's cursor makes the table send what is missing."""
        with self._lock:
            copy = self._copy(table)
            thread, cursor = copy.thread, copy.cursor
            if update.after is None or thread.find(update.after):
                thread = thread.adding(update.messages)
                cursor = update.messages[-1].id if update.messages else update.after
            thread = thread.marked(Role.REF, update.refs).marked(Role.GAMEOPS, update.gameops)
            self._copies[table] = ThreadCopy(thread, cursor)

    def reply(self, table: str) -> ThreadReply:
        with self._lock:
            copy = self._copy(table)
            owed = self._undelivered(table)[:MESSAGES_AT_ONCE]
            return ThreadReply(copy.cursor, owed, copy.thread.receipts(Role.GAMEOPS))

    def save(self) -> None:
        """Raises `NotStored`. Only one thread may call it."""
        with self._lock:
            changed = {table: copy for table, copy in self._copies.items() if copy != self._saved[table]}
        for table, copy in changed.items():
            self._store_of(table).write(copy)
            self._saved[table] = copy
        with self._writing:
            outbox = {
                table: _missing_from(self._saved.get(table, ThreadCopy()).thread, messages)
                for table, messages in self._outbox.items()
            }
            self._write_outbox({table: messages for table, messages in outbox.items() if messages})

    def _write_outbox(self, outbox: dict[str, tuple[Message, ...]]) -> None:
        if outbox != self._outbox:
            self._outbox_store.write(Outbox(outbox))
            self._outbox = outbox

    def _undelivered(self, table: str) -> tuple[Message, ...]:
        return _missing_from(self._copy(table).thread, self._outbox.get(table, ()))

    def _copy(self, table: str) -> ThreadCopy:
        if table not in self._copies:
            self._copies[table] = self._saved[table] = read_or_set_aside(self._store_of(table))
        return self._copies[table]

    def _store_of(self, table: str) -> JsonStore[ThreadCopy]:
        # A table's name comes from a topic, so it may not do as a file's.
        return JsonStore(self._folder / f"{hashlib.sha256(table.encode()).hexdigest()[:16]}.json", ThreadCopy)


def _missing_from(thread: Thread, messages: tuple[Message, ...]) -> tuple[Message, ...]:
    known = {message.id for message in thread.messages} if messages else set()
    return tuple(message for message in messages if message.id not in known)
