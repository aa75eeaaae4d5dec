"""A thread of messages, and the table's own copy, which is the one that gives them their order.

A thread only grows, and a message only goes from new to seen to answered. So two copies are merged by adding what
is missing, and anything may be delivered twice.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from pi_app.base.store import JsonStore
from pi_app.gameops.stores import read_or_set_aside
from pi_app.games.interface import Role, Stale
from pi_app.table.table import Table

FILE = "messages.json"
LONGEST_MESSAGE = 500
# The file is rewritten for each message. At this size that still takes only milliseconds.
MOST_MESSAGES = 5000
# At four bytes a character, this many fill a sixth of an MQTT packet.
MESSAGES_AT_ONCE = 20

MessageId = Annotated[str, Meta(min_length=1, max_length=100)]
Kind = Literal["text", "pause", "call", "cancel"]
"""GameOps may ask for a `pause`. A ref may `call` them, which raises an alert, and `cancel` the call."""


class Message(Struct, frozen=True):
    """It is `seen` once a page on the other side has shown it, and `answered` once someone there has tapped or replied.

    `wall` is when it was sent, if the sender knew the date. `at` is the table time at which the table stored it, so
    it is None while the message waits at the console.
    """

    id: MessageId
    sender: str = field(name="from")
    role: Role
    wall: float | None
    text: Annotated[str, Meta(max_length=LONGEST_MESSAGE)]
    kind: Kind = "text"
    seen: bool = False
    answered: bool = False
    at: float | None = None


class Receipts(Struct, frozen=True):
    """The ids of the last message that one side has `seen`, and of the last that it has `answered`."""

    seen: MessageId | None = None
    answered: MessageId | None = None


class ThreadUpdate(Struct, frozen=True):
    """For a copy of a thread: the messages `after` one that it has, or from the first, and each side's receipts."""

    after: str | None = None
    messages: tuple[Message, ...] = ()
    refs: Receipts = Receipts()
    gameops: Receipts = Receipts()


class Thread(Struct, frozen=True):
    messages: tuple[Message, ...] = ()

    def find(self, message_id: str | None) -> Message | None:
        index = self._index(message_id)
        return None if index is None else self.messages[index]

    def adding(self, messages: Iterable[Message]) -> Thread:
        """With those that it lacks at its end. Beyond `MOST_MESSAGES`, the oldest go."""
        fresh = {message.id: message for message in messages if self._index(message.id) is None}
        return Thread((*self.messages, *fresh.values())[-MOST_MESSAGES:]) if fresh else self

    def marked(self, reader: Role, receipts: Receipts) -> Thread:
        """With the other side's messages marked, up to those that `receipts` names."""
        answered = self._count_through(receipts.answered)
        seen = max(answered, self._count_through(receipts.seen))
        changed = {
            index: replace(message, seen=True, answered=index < answered)
            for index, message in enumerate(self.messages[:seen])
            if message.role is not reader and not message.answered and (index < answered or not message.seen)
        }
        return Thread(tuple(changed.get(index, each) for index, each in enumerate(self.messages))) if changed else self

    def receipts(self, reader: Role) -> Receipts:
        def last(wanted: Callable[[Message], bool]) -> str | None:
            return next((each.id for each in reversed(self.messages) if each.role is not reader and wanted(each)), None)

        return Receipts(last(lambda message: message.seen), last(lambda message: message.answered))

    def waiting_for(self, reader: Role) -> tuple[Message, ...]:
        """The latest that `reader` has yet to answer. A call is answered as an alert, so it need only be seen."""
        waiting = [
            message
            for message in self.messages
            if message.role is not reader
            and not (message.seen if message.kind in ("call", "cancel") else message.answered)
        ]
        return tuple(waiting[-MESSAGES_AT_ONCE:])

    def update_after(self, message_id: str | None) -> ThreadUpdate:
        """A copy that names a message unknown here, as after a restore, is sent the thread from its start."""
        known = self._count_through(message_id)
        messages = self.messages[known : known + MESSAGES_AT_ONCE]
        return ThreadUpdate(
            message_id if known else None, messages, self.receipts(Role.REF), self.receipts(Role.GAMEOPS)
        )

    @property
    def last_id(self) -> str | None:
        return self.messages[-1].id if self.messages else None

    @property
    def edition(self) -> int:
        """It changes whenever the thread does."""
        return hash((self.last_id, self.receipts(Role.REF), self.receipts(Role.GAMEOPS))) % 2**32

    def _count_through(self, message_id: str | None) -> int:
        index = self._index(message_id)
        return 0 if index is None else index + 1

    def _index(self, message_id: str | None) -> int | None:
        indexes = reversed(range(len(self.messages) if message_id else 0))
        return next((index for index in indexes if self.messages[index].id == message_id), None)


def require_own_id(stored: Message | None, message: Message) -> None:
    """A repeat of a message is harmless, but the other side's message under the same id would swallow it."""
    if stored and stored.role is not message.role:
        raise Stale("id_taken", "The other side has sent a message with that id. Send yours with another.")


class TableThread:
    """The thread in a table's data folder. `thread` is only ever what is on disk. Changing it may raise `NotStored`."""

    def __init__(self, table: Table, folder: Path) -> None:
        self._table = table
        self._store = JsonStore(folder / FILE, Thread)
        self._writing = threading.Lock()
        self.thread = read_or_set_aside(self._store)

    def send(self, message: Message, answering: str | None = None) -> Message:
        """Store a message, unless it is a repeat, and mark the other side's as answered up to `answering`."""
        with self._writing:
            require_own_id(stored := self.thread.find(message.id), message)
            if stored:
                return stored
            message = replace(message, at=self._table.clock.now())
            self._commit(self.thread.adding([message]).marked(message.role, Receipts(answered=answering)))
            return message

    def receive(self, side: Role, messages: Iterable[Message] = (), receipts: Receipts | None = None) -> None:
        """Take in one side's messages and receipts, any of which may have come before."""
        with self._writing:
            stamped = [replace(message, role=side, at=self._table.clock.now()) for message in messages]
            self._commit(self.thread.adding(stamped).marked(side, receipts or Receipts()))

    def waits_for_refs(self) -> bool:
        newest = next((message for message in reversed(self.thread.messages) if message.role is Role.GAMEOPS), None)
        return newest is not None and not newest.answered

    def _commit(self, thread: Thread) -> None:
        if thread is not self.thread:
            self._store.write(thread)
            self.thread = thread
            self._table.changes.notify()
