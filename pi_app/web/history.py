"""Searching what has happened."""

from __future__ import annotations

from itertools import islice

from flask import Blueprint, Response, request

from pi_app.games.interface import Role
from pi_app.games.names import name_key
from pi_app.table import requests
from pi_app.table.journal import Entry
from pi_app.table.table import answer_of
from pi_app.web.access import allow
from pi_app.web.api import described, seq_from
from pi_app.web.replies import json_reply
from pi_app.web.site import site

PAGE = 50
MOST_WORDS = 10

blueprint = Blueprint("history", __name__)


@blueprint.get("/api/history")
@allow(Role.REF, Role.GAMEOPS)
def history() -> Response:
    table = site().table
    game, snapshot = requests.game_of(request.args, table.games), table.snapshot
    before = seq_from(request.args.get("before"), "before") or snapshot.seq + 1
    words = [name_key(word) for word in request.args.get("q", "").split()[:MOST_WORDS]]
    matches = (entry for entry in table.journal.before(before, game.name) if _mentions(entry, words))
    found = list(islice(matches, PAGE + 1))
    entries = [described(entry) | {"undone": entry.seq in snapshot.undone} for entry in found[:PAGE]]
    return json_reply({"entries": entries, "more": len(found) > PAGE})


def _mentions(entry: Entry, words: list[str]) -> bool:
    """With no words, only what matters to the play: bookkeeping must be searched for."""
    if not words:
        return bool(entry.undoable or entry.undoes)
    outcome = answer_of(entry)
    text = " ".join(map(name_key, [outcome["summary"], outcome["result"], *outcome.get("cleared", ())]))
    return all(word in text for word in words)
