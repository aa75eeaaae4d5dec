"""The one way to declare routes, and the requests and replies that they share.

A feature's routes are the methods of a class, which is given what it needs through its constructor:

    @dataclass
    class FogRoutes:
        machine: FogMachine

        @post("/ref/fog", Role.REF)
        def puff(self) -> Response:
            return json_reply(self.machine.puff(body(Puff).seconds))

    register(app, FogRoutes(machine))
"""

from __future__ import annotations

import gzip
import inspect
from collections.abc import Callable
from functools import cached_property
from typing import Literal, TypeVar

import msgspec
from flask import Blueprint, Flask, Response, render_template, request
from msgspec import Struct

from pi_app.base.files import digest_of
from pi_app.games.interface import Malformed, Role
from pi_app.web.access import LARGEST_BODY, View, allow

COMPRESSIBLE = ("text/css", "text/javascript", "application/json", "image/svg+xml")
FOR_A_YEAR = f"private, max-age={365 * 24 * 3600}"

T = TypeVar("T")


class Tool(Struct, frozen=True):
    """A page that the ref's page links to, from one `section` of More."""

    title: str
    href: str
    purpose: str
    section: Literal["play", "gameops", "rules", "devices", "setup"] = "devices"


def get(path: str, *roles: Role) -> Callable[[View], View]:
    return _route("GET", path, roles, 0)


def post(path: str, *roles: Role, limit: int = LARGEST_BODY) -> Callable[[View], View]:
    """A body of more than `limit` bytes is refused before it is read."""
    return _route("POST", path, roles, limit)


def _route(method: str, path: str, roles: tuple[Role, ...], limit: int) -> Callable[[View], View]:
    def mark(view: View) -> View:
        vars(view).setdefault("rules", []).append((method, path))
        return allow(*roles, limit=limit)(view)

    return mark


def register(app: Flask, routes: object, prefix: str = "") -> None:
    """Serve the methods of `routes` that `get` and `post` have marked, with the templates beside their module."""
    kind = type(routes)
    blueprint = Blueprint(kind.__name__ + prefix, kind.__module__, template_folder="templates", url_prefix=prefix)
    for name, function in inspect.getmembers(kind, inspect.isfunction):
        for method, path in getattr(function, "rules", ()):
            blueprint.add_url_rule(path, name, getattr(routes, name), methods=[method])
    app.register_blueprint(blueprint)


def body(kind: type[T]) -> T:
    """The request's JSON as `kind`, or a refusal that says what is wrong with it."""
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Malformed("bad_json", f"The request is malformed. {error}.") from error


def json_reply(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, mimetype="application/json")


def ok() -> Response:
    return json_reply({"ok": True})


def download(name: str, data: bytes, mimetype: str, *, inline: bool = False) -> Response:
    response = Response(data, mimetype=mimetype)
    response.headers.set("Content-Disposition", "inline" if inline else "attachment", filename=name)
    return response


def page(title: str, script: str, *styles: str, **data: object) -> str:
    """A page drawn by `script`. Paths are below static/, and `data` reaches the script as `pageData`."""
    return render_template("page.html", title=title, script=script, styles=styles, data=msgspec.to_builtins(data))


def compress(data: bytes) -> bytes:
    return gzip.compress(data, compresslevel=5, mtime=0)


class Asset:
    """A reply that many phones ask for. It is compressed once, and they may keep it."""

    def __init__(self, data: bytes, mimetype: str) -> None:
        self.data = data
        self.mimetype = mimetype
        self._etag = digest_of(data)[:16]

    @cached_property
    def _compressed(self) -> bytes:
        return compress(self.data)

    def reply(self, *, immutable: bool = False) -> Response:
        """It is `immutable` if the address names its version. Otherwise a phone asks whether its copy still holds."""
        caching = f"{FOR_A_YEAR}, immutable" if immutable else "private, no-cache"
        response = Response(
            self.data, mimetype=self.mimetype, headers={"Cache-Control": caching, "Vary": "Accept-Encoding"}
        )
        if self.mimetype in COMPRESSIBLE and request.accept_encodings["gzip"]:
            response.set_data(self._compressed)
            response.content_encoding = "gzip"
        response.set_etag(self._etag, weak=True)
        response.make_conditional(request)
        return response
