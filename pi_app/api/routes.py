"""The API for scripts and pages: commands in; state, history, events and the drawn map out."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice
from typing import Annotated, Any

import msgspec
from flask import Response, abort, request
from msgspec import Meta, Struct

from pi_app.api.map import DrawnMap, MapCache
from pi_app.games.interface import Malformed, Role
from pi_app.games.names import name_key
from pi_app.table import requests
from pi_app.table.journal import Entry, Journal
from pi_app.table.table import Receipt, Table
from pi_app.web.access import STAFF, caller
from pi_app.web.routing import Asset, body, get, json_reply, ok, post
from pi_app.web.streams import Streams, message

HISTORY_PAGE = 50
MOST_WORDS = 10


class PhoneTime(Struct):
    """Seconds since 1970. A phone that thinks it is before 2024 or after 2100 has lost the time itself."""

    wall: Annotated[float, Meta(ge=1.7e9, le=4.1e9)]


class EntryView(Struct, frozen=True):
    """A journal entry as the API gives it."""

    seq: int
    game: str
    id: str
    time: float
    wall: float | None
    actor: msgspec.Raw
    command: msgspec.Raw
    outcome: msgspec.Raw
    undoes: int | None
    undone: bool | msgspec.UnsetType = msgspec.UNSET

    @classmethod
    def of(cls, entry: Entry, **more: Any) -> EntryView:
        actor, command, outcome = map(msgspec.Raw, (entry.actor, entry.command, entry.outcome))
        return cls(
            entry.seq, entry.game, entry.id, entry.time, entry.wall, actor, command, outcome, entry.undoes, **more
        )


class HistoryPage(Struct, frozen=True):
    entries: list[EntryView]
    more: bool


def receipt_reply(receipt: Receipt) -> Response:
    return json_reply(receipt.answer(), receipt.status)


@dataclass
class TableRoutes:
    table: Table
    streams: Streams

    @get("/healthz", Role.PUBLIC)
    def healthz(self) -> Response:
        return ok()

    @post("/api/commands", Role.REF, limit=requests.LARGEST_COMMAND)
    def command(self) -> Response:
        return receipt_reply(self.table.judge(request.get_data(), caller()))

    @get("/api/commands/<path:command_id>", Role.REF)
    def first_outcome(self, command_id: str) -> Response:
        with self.table.turn():
            receipt = self.table.receipt(command_id)
        return receipt_reply(receipt or abort(404, "No command with that id was stored."))

    @post("/api/preview", Role.REF, limit=requests.LARGEST_COMMAND)
    def preview(self) -> Response:
        return receipt_reply(self.table.judge(request.get_data(), caller(), preview=True))

    @post("/ref/clock", Role.REF)
    def tell_the_time(self) -> Response:
        self.table.clock.hear_phone(body(PhoneTime).wall)
        return json_reply({"wall": self.table.clock.wall()})

    @get("/api/state", *STAFF)
    def state(self) -> Response:
        game, snapshot = requests.game_of(request.args, self.table.games), self.table.snapshot
        view = game.ref_view(snapshot.state(game), self.table.clock.now())
        return json_reply(msgspec.to_builtins(view) | {"seq": snapshot.seq})

    @get("/api/events", *STAFF)
    def events(self) -> Response:
        seen, latest = _seq(request.headers.get("Last-Event-ID"), "Last-Event-ID"), self.table.snapshot.seq
        after = latest if seen is None else min(seen, latest)
        return self.streams.entries(after, lambda: self.table.snapshot.seq, partial(_messages, self.table.journal))

    @get("/api/history", *STAFF)
    def history(self) -> Response:
        game, snapshot = requests.game_of(request.args, self.table.games), self.table.snapshot
        before = _seq(request.args.get("before"), "before") or snapshot.seq + 1
        words = [name_key(word) for word in request.args.get("q", "").split()[:MOST_WORDS]]
        matches = (entry for entry in self.table.journal.before(before, game.name) if self._mentions(entry, words))
        found = list(islice(matches, HISTORY_PAGE + 1))
        entries = [EntryView.of(entry, undone=entry.seq in snapshot.undone) for entry in found[:HISTORY_PAGE]]
        return json_reply(HistoryPage(entries, more=len(found) > HISTORY_PAGE))

    def _mentions(self, entry: Entry, words: list[str]) -> bool:
        """With no words, only what matters to the play: bookkeeping must be searched for."""
        if not words:
            return bool(entry.undoable or entry.undoes)
        outcome = self.table.outcome_of(entry)
        text = " ".join(map(name_key, [outcome.summary, outcome.result, *getattr(outcome, "cleared", ())]))
        return all(word in text for word in words)


class MapRoutes:
    """The map that every page draws on. It shows nothing secret."""

    def __init__(self, maps: MapCache) -> None:
        self._maps = maps
        self._assets = lru_cache(maxsize=1)(_assets)

    @get("/public/chart", Role.PUBLIC)
    def layout(self) -> Response:
        layout, _ = self._assets(self._maps.current())
        return layout.reply()

    @get("/public/map.svg", Role.PUBLIC)
    def drawing(self) -> Response:
        _, svg = self._assets(drawn := self._maps.current())
        return svg.reply(immutable=request.args.get("v") == drawn.layout.version)


def _assets(drawn: DrawnMap) -> tuple[Asset, Asset]:
    return Asset(msgspec.json.encode(drawn.layout), "application/json"), Asset(drawn.svg, "image/svg+xml")


def _seq(text: str | None, what: str) -> int | None:
    if not text:
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 18):
        raise Malformed("bad_command", f"{what} must be the seq of an entry, such as 12.")
    return int(text)


@lru_cache(maxsize=8)
def _messages(journal: Journal, after: int, until: int) -> bytes:
    """Streams mostly want the same few entries at the same moment, so they share the work."""
    entries = journal.between(after, until)
    return b"".join(message(msgspec.json.encode(EntryView.of(entry)), event_id=entry.seq) for entry in entries)
