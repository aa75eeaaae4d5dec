"""Every error as a plain sentence: JSON for scripts, and a page for a browser."""

from __future__ import annotations

from urllib.parse import quote

from flask import Flask, Response, g, redirect, render_template, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge
from werkzeug.wrappers import Response as AnyResponse

from pi_app.games.interface import Refusal, Result, Role
from pi_app.games.ports import NotStored
from pi_app.problem import Problem
from pi_app.web.replies import json_reply, refusal_status
from pi_app.web.site import Site, gate, site


def handle_errors(app: Flask) -> None:
    app.register_error_handler(Refusal, lambda error: _refuse(refusal_status(error.code), error.code, error.error))
    app.register_error_handler(NotStored, lambda error: _refuse(503, "not_stored", str(error)))
    app.register_error_handler(Problem, lambda error: _refuse(422, "problem", str(error)))
    app.register_error_handler(HTTPException, _http_error)


def _refuse(status: int, code: str, error: str) -> Response:
    # A game's refusal carries secrets, such as the streak, so only a ref gets it whole.
    if "caller" in g and g.caller.role is Role.REF and isinstance(gate(), Site):
        return json_reply(site().table.refused(code, error), status)
    return json_reply({"result": Result.REFUSED, "code": code, "error": error}, status)


def _http_error(error: HTTPException) -> AnyResponse:
    status, sentence = error.code or 500, error.description or error.name
    if isinstance(error, RequestEntityTooLarge):
        sentence = f"The request is larger than the limit of {(request.max_content_length or 0) // 1024:,} kB."
    if request.path.startswith("/api/") or "text/html" not in request.headers.get("Accept", ""):
        response = _refuse(status, error.name.lower().replace(" ", "_"), sentence)
        if status == 401:
            response.headers["WWW-Authenticate"] = "Bearer"
        return response
    if status == 401:
        return redirect(f"/signin?next={quote(request.path)}")
    return Response(render_template("error.html", title=error.name, error=sentence), status)
