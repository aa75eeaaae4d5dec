"""The API for scripts and pages: commands in; state, history, events and the drawn map out."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache, partial
from typing import Annotated

import msgspec
from flask import Response, abort, request
from msgspec import Meta, Struct

from pi_app.api.history import EntryView, HistoryRow, HistorySearch, Query
from pi_app.api.map import DrawnMap, MapCache
from pi_app.api.search import entered_by, words_to_find
from pi_app.games.attunement.game import GAME
from pi_app.games.interface import Actor, Malformed, Role
from pi_app.games.names import name_key
from pi_app.table import requests
from pi_app.table.event import LiveEvent
from pi_app.table.journal import Journal
from pi_app.table.table import Receipt, Table
from pi_app.web.access import STAFF, caller
from pi_app.web.routing import Asset, body, get, json_reply, ok, post
from pi_app.web.streams import Streams, message


class PhoneTime(Struct):
    """Seconds since 1970. A phone that thinks it is before 2024 or after 2100 has lost the time itself.

    `right` is a ref's word on whether this phone's time is right.
    """

    wall: Annotated[float, Meta(ge=1.7e9, le=4.1e9)]
    right: bool | None = None


class HistoryPage(Struct, frozen=True):
    """`next` is the `before` of the page that follows, and `zone` is the event's time zone."""

    entries: list[HistoryRow]
    more: bool
    next: int | None
    zone: str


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
        phone, clock = body(PhoneTime), self.table.clock
        if phone.right is None:
            clock.hear_phone(phone.wall)
        elif phone.right:
            with self.table.turn():
                last = self.table.journal.last()
                clock.correct(phone.wall, last.time if last else 0)
        else:
            clock.dismiss_doubt()
        self.table.changes.notify()
        last_dated = self.table.journal.last_dated()
        return json_reply({"wall": clock.wall(), "last_entry_wall": last_dated and last_dated.wall})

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


class HistoryRoutes:
    def __init__(self, table: Table, event: LiveEvent) -> None:
        self._table = table
        self._event = event
        self._search = HistorySearch(table)

    @get("/api/history", *STAFF)
    def history(self) -> Response:
        asked, board = request.args.to_dict(), self._table.snapshot.state(GAME).board
        city = asked.get("city", "")
        query = Query(
            game=requests.game_of(asked, self._table.games).name,
            before=_seq(asked.get("before"), "before"),
            words=words_to_find(asked.get("q", "")),
            character=name_key(asked.get("character", "")),
            city=name_key(board.city_names.get(city) or city),
            ref=name_key(asked.get("ref", "")),
            kinds=frozenset(asked.get("kind", "").replace(",", " ").split()),
            earliest=self._time(asked.get("from"), "from"),
            latest=self._time(asked.get("until"), "until"),
            inserted=bool(asked.get("inserted")),
        )
        rows, following = self._search.page(query)
        return json_reply(HistoryPage(rows, following is not None, following, self._event.zone.key))

    @get("/api/history/<int:seq>", *STAFF)
    def entry(self, seq: int) -> Response:
        row = self._search.row(seq) or abort(404, f"The map game has no entry {seq}.")
        return json_reply({"entry": row, "zone": self._event.zone.key})

    @get("/api/history/refs", *STAFF)
    def refs(self) -> Response:
        actors = (msgspec.json.decode(actor, type=Actor) for actor in self._table.journal.actors(GAME.name))
        return json_reply({"refs": sorted({entered_by(actor) for actor in actors if not actor.seat})})

    def _time(self, text: str | None, what: str) -> float | None:
        """A time with no zone is in the event's."""
        if not text:
            return None
        try:
            time = datetime.fromisoformat(text)
            return (time if time.tzinfo else time.replace(tzinfo=self._event.zone)).timestamp()
        except (ValueError, OverflowError) as error:
            raise Malformed("bad_command", f"{what} must be a date and time, such as 2026-06-13T21:30.") from error


class MapRoutes:
    """The map that every page draws on. It shows nothing secret."""

    def __init__(self, maps: MapCache) -> None:
        self._maps = maps
        self._assets = lru_cache(maxsize=1)(_assets)

    @get("/public/chart", Role.PUBLIC)
    def layout(self) -> Response:
        layout, _ = self._assets(self._maps.current())
        return layout.reply()

    @get("/api/chart", *STAFF)
    def staff_layout(self) -> Response:
        return json_reply(self._maps.current().staff_layout)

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
    entries = map(EntryView.of, journal.between(after, until))
    return b"".join(message(msgspec.json.encode(entry), event_id=entry.seq) for entry in entries)
