"""JSON in and out, and pages."""

from __future__ import annotations

from typing import TypeVar

import msgspec
from flask import Response, render_template, request

from pi_app.games.interface import Refusal, Result
from pi_app.table.table import Answer

T = TypeVar("T")

MALFORMED = {"bad_json", "bad_command", "bad_text", "unknown_command", "unknown_game", "no_such_option"}
STALE = {"stale_screen", "stale_undo", "price_changed", "proposal_gone", "proposal_changed", "chore_gone"}


def json_reply(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, mimetype="application/json")


def outcome_reply(answer: Answer) -> Response:
    if answer["result"] != Result.REFUSED:
        return json_reply(answer)
    return json_reply(answer, refusal_status(answer["code"]))


def refusal_status(code: str) -> int:
    return 400 if code in MALFORMED else 409 if code in STALE else 422


def body(kind: type[T]) -> T:
    """The request's JSON as `kind`, or a refusal that says what is wrong with it."""
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal("bad_json", f"The request is malformed. {error}.") from error


def page(title: str, script: str, *styles: str, **data: object) -> str:
    """A page drawn by `script`. Paths are below static/, and `data` reaches the script as `pageData`."""
    return render_template("page.html", title=title, script=script, styles=styles, data=data)
