"""The API for scripts: commands in, state and events out."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, Any

import msgspec
from flask import Blueprint, Response, abort, request
from msgspec import Meta, Struct

from pi_app.games.interface import Refusal, Role
from pi_app.table import requests
from pi_app.table.journal import Entry, Journal
from pi_app.web.access import allow, caller
from pi_app.web.replies import body, json_reply, outcome_reply
from pi_app.web.site import Site, site
from pi_app.web.streams import message

ENTRIES_AT_ONCE = 100

blueprint = Blueprint("api", __name__)


class PhoneTime(Struct):
    """Seconds since 1970. A phone that thinks it is before 2024 or after 2100 has lost the time itself."""

    wall: Annotated[float, Meta(ge=1.7e9, le=4.1e9)]


@blueprint.get("/healthz")
@allow(Role.PUBLIC)
def healthz() -> Response:
    return json_reply({"ok": True})


@blueprint.post("/api/commands")
@allow(Role.REF)
def command() -> Response:
    return outcome_reply(site().table.answer(request.get_data(), caller()))


@blueprint.get("/api/commands/<path:command_id>")
@allow(Role.REF)
def first_outcome(command_id: str) -> Response:
    with site().table.turn():
        answer = site().table.first_answer(command_id)
    if answer is None:
        abort(404, "No command with that id was stored.")
    return json_reply(answer)


@blueprint.post("/api/preview")
@allow(Role.REF)
def preview() -> Response:
    return outcome_reply(site().table.answer(request.get_data(), caller(), preview=True))


@blueprint.post("/ref/clock")
@allow(Role.REF)
def tell_the_time() -> Response:
    site().table.clock.hear_phone(body(PhoneTime).wall)
    return json_reply({"wall": site().table.clock.wall()})


@blueprint.get("/api/state")
@allow(Role.REF, Role.GAMEOPS)
def state() -> Response:
    table = site().table
    game, snapshot = requests.game_of(request.args, table.games), table.snapshot
    view = game.ref_view(snapshot.state(game), table.clock.now())
    return json_reply(msgspec.to_builtins(view) | {"seq": snapshot.seq})


@blueprint.get("/api/events")
@allow(Role.REF, Role.GAMEOPS)
def events() -> Response:
    seen = seq_from(request.headers.get("Last-Event-ID"), "Last-Event-ID")
    latest = site().table.snapshot.seq
    return site().streams.respond(_entries(site(), latest if seen is None else min(seen, latest)))


def seq_from(text: str | None, what: str) -> int | None:
    if not text:
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 18):
        raise Refusal("bad_command", f"{what} must be the seq of an entry, such as 12.")
    return int(text)


def described(entry: Entry) -> dict[str, Any]:
    """An entry as the API gives it."""
    fields = {"seq": entry.seq, "game": entry.game, "id": entry.id, "time": entry.time, "wall": entry.wall}
    stored = {"actor": entry.actor, "command": entry.command, "outcome": entry.outcome}
    return fields | {key: msgspec.Raw(text) for key, text in stored.items()} | {"undoes": entry.undoes}


def _entries(site: Site, seen: int) -> Iterator[bytes]:
    for _ in site.streams.ticks():
        latest = site.table.snapshot.seq
        if latest == seen:
            yield b": beat\n\n"
        while seen < latest:
            until = min(latest, seen + ENTRIES_AT_ONCE)
            yield _messages(site.table.journal, seen, until)
            seen = until


@lru_cache(maxsize=8)
def _messages(journal: Journal, after: int, until: int) -> bytes:
    """Streams mostly want the same few entries at the same moment, so they share the work."""
    entries = journal.between(after, until)
    return b"".join(message(msgspec.json.encode(described(entry)), event_id=entry.seq) for entry in entries)
