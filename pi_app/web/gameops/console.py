"""The console's application: the table's sign-in and GameOps page, with no table behind them."""

from __future__ import annotations

from flask import Flask, Response

from pi_app.gameops.console import Console
from pi_app.games.interface import Role
from pi_app.web.access import allow
from pi_app.web.app import guarded_app
from pi_app.web.gameops import watching
from pi_app.web.replies import body, json_reply
from pi_app.web.site import Gate


def console_app(console: Console, gate: Gate) -> Flask:
    app = guarded_app(gate)
    app.register_blueprint(watching.routes(console, console=True))

    @app.get("/healthz")
    @allow(Role.PUBLIC)
    def healthz() -> Response:
        return json_reply({"ok": True})

    @app.post("/gameops/forget")
    @allow(Role.GAMEOPS)
    def forget() -> Response:
        console.forget(body(watching.Named).table)
        return json_reply({"ok": True})

    return app
