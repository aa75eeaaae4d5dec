"""/api/messages, on a table and on the console."""

from __future__ import annotations

import uuid
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from flask import Response, request
from msgspec import UNSET, Struct, UnsetType

from pi_app.gameops.messages.copies import ThreadCopies
from pi_app.gameops.messages.thread import LONGEST_MESSAGE, Kind, Message, MessageId, Receipts, TableThread
from pi_app.games.interface import Malformed, Refusal, Role
from pi_app.table.clock import Clock
from pi_app.web.access import STAFF, caller
from pi_app.web.routing import body, get, json_reply, ok, post

UNNAMED = {Role.REF: "A ref", Role.GAMEOPS: "GameOps"}
# The kinds that each role may send, and what each says if it is sent with no words.
KINDS: dict[Role, dict[Kind, str]] = {
    Role.REF: {"text": "", "call": "Please come to the table.", "cancel": "No need to come after all."},
    Role.GAMEOPS: {"text": "", "pause": "Please pause play."},
}


class MessageRequest(Struct, forbid_unknown_fields=True):
    """`answers` is the id of the last message that it answers. Left out, it is the latest.

    On the console, it goes to one `table` or to `all`.
    """

    text: str = ""
    id: MessageId | None = None
    kind: Kind = "text"
    answers: MessageId | UnsetType | None = UNSET
    table: str | None = None
    all: bool = False

    def message(self, wall: float | None) -> Message:
        role, kinds = caller().role, KINDS[caller().role]
        if self.kind not in kinds:
            raise Malformed("bad_kind", f"{UNNAMED[role]} can send only these kinds: {', '.join(kinds)}.")
        text = self.text.strip() or kinds[self.kind]
        if not text:
            raise Malformed("empty_message", "A message needs some words.")
        if len(text) > LONGEST_MESSAGE:
            raise Malformed("too_long", f"A message has at most {LONGEST_MESSAGE} characters. This has {len(text):,}.")
        return Message(self.id or uuid.uuid4().hex, caller_name(), role, wall, text, self.kind)

    def answering(self, latest: str | None) -> str | None:
        if self.answers is not UNSET:
            return self.answers
        return latest if self.kind == "text" else None


class TableReceipts(Receipts, frozen=True, forbid_unknown_fields=True):
    table: str | None = None


def caller_name() -> str:
    return caller().name or UNNAMED[caller().role]


@dataclass
class TableMessageRoutes:
    """The ref's page has routes of its own, so that a browser that is signed in as both speaks there as a ref."""

    messages: TableThread
    clock: Clock

    @get("/api/messages", *STAFF)
    def read(self) -> Response:
        return json_reply(self.messages.thread)

    @post("/api/messages", *STAFF)
    def send(self) -> Response:
        draft = body(MessageRequest)
        answering = draft.answering(self.messages.thread.last_id)
        return json_reply(self.messages.send(draft.message(self.clock.wall()), answering))

    @post("/api/messages/receipts", *STAFF)
    def mark(self) -> Response:
        self.messages.receive(caller().role, receipts=body(TableReceipts))
        return ok()

    @post("/ref/messages", Role.REF)
    def send_as_ref(self) -> Response:
        return self.send()

    @post("/ref/messages/receipts", Role.REF)
    def mark_as_ref(self) -> Response:
        return self.mark()


@dataclass
class ConsoleMessageRoutes:
    """`tables()` gives each table on the page, and whether its release has messages."""

    threads: ThreadCopies
    tables: Callable[[], Mapping[str, bool]]
    clock: Clock

    @get("/api/messages", Role.GAMEOPS)
    def read(self) -> Response:
        return json_reply({"messages": self.threads.messages(self._table(request.args.get("table")))})

    @post("/api/messages", Role.GAMEOPS)
    def send(self) -> Response:
        draft, tables = body(MessageRequest), self.tables()
        message = draft.message(self.clock.now())
        chosen = list(tables) if draft.all else [self._table(draft.table)]
        reached = [table for table in chosen if tables.get(table)]
        if not reached:
            why = f"{', '.join(chosen)} must be upgraded to get messages." if chosen else "No table has been heard yet."
            raise Refusal("no_messages", why)
        self.threads.send(reached, message)
        if not draft.all:
            latest = next((each.id for each in reversed(self.threads.messages(chosen[0])) if each.at is not None), None)
            self.threads.mark(chosen[0], Receipts(answered=draft.answering(latest)))
        return json_reply({"id": message.id, "to": reached, "too_old": sorted(set(chosen) - set(reached))})

    @post("/api/messages/receipts", Role.GAMEOPS)
    def mark(self) -> Response:
        receipts = body(TableReceipts)
        self.threads.mark(self._table(receipts.table), receipts)
        return ok()

    def _table(self, asked: str | None) -> str:
        tables = self.tables()
        if asked is None and len(tables) == 1:
            return next(iter(tables))
        if asked is None or asked not in tables:
            raise Refusal("unknown_table", f"Give a `table`. This console has heard of: {', '.join(tables) or 'none'}.")
        return asked
