"""The Flask application: its routes, its static files by audience, and its headers."""

from __future__ import annotations

import gzip
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from flask import Flask, Response, request, send_from_directory

from pi_app.games.interface import Role
from pi_app.table.requests import LARGEST_COMMAND
from pi_app.web import api, codes, display, history, seat, signin
from pi_app.web.access import allow, guard
from pi_app.web.errors import handle_errors
from pi_app.web.site import Gate, Site

STATIC = Path(__file__).with_name("static")
# A ref's scripts name the faults and the rules, so they are as secret as the data.
AUDIENCES = {
    "public": (Role.PUBLIC,),
    "seat": (Role.SEAT, Role.REF),
    "gameops": (Role.GAMEOPS, Role.REF),
    "ref": (Role.REF,),
}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; font-src 'self' data:; "
        "style-src 'self' 'unsafe-inline'; frame-ancestors 'self'; base-uri 'none'; form-action 'self'"
    ),
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
COMPRESSIBLE = ("text/css", "text/javascript", "application/json", "image/svg+xml")
WORTH_COMPRESSING = 4096


def create_app(site: Site) -> Flask:
    app = guarded_app(site)
    for module in (api, codes, display, history, seat):
        app.register_blueprint(module.blueprint)
    for game in site.table.games:
        if find_spec(name := f"pi_app.web.games.{game}"):
            app.register_blueprint(import_module(name).blueprint)
    return app


def guarded_app(gate: Gate) -> Flask:
    """Sign-in, static files and errors, with no routes to a table."""
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_COMMAND
    app.extensions["wondertable"] = gate
    app.before_request(guard)
    app.after_request(_finish)
    handle_errors(app)
    for audience, roles in AUDIENCES.items():
        serve_files(app, audience, STATIC / audience, *roles)
    app.register_blueprint(signin.blueprint)
    return app


def serve_files(app: Flask, name: str, folder: Path, *roles: Role) -> None:
    """Serve a folder at /static/`name`/ to these roles."""

    @allow(*roles)
    def send(path: str) -> Response:
        response = send_from_directory(folder, path)
        response.direct_passthrough = False
        response.headers["Cache-Control"] = "private, no-cache"
        return response

    app.add_url_rule(f"/static/{name}/<path:path>", f"static_{name}", send)


def _finish(response: Response) -> Response:
    own = set(response.headers.keys())
    response.headers.extend((name, value) for name, value in HEADERS.items() if name not in own)
    large = response.status_code == 200 and (response.content_length or 0) >= WORTH_COMPRESSING
    if large and response.mimetype in COMPRESSIBLE and request.accept_encodings["gzip"]:
        response.set_data(gzip.compress(response.get_data(), compresslevel=5))
        response.headers.update({"Content-Encoding": "gzip", "Vary": "Accept-Encoding"})
    return response
