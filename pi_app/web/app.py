"""The Flask application that features add their routes to: sign-in, scripts and styles, errors and headers."""

from __future__ import annotations

import mimetypes
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from urllib.parse import quote

from flask import Flask, Response, abort, g, redirect, render_template, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge
from werkzeug.wrappers import Response as AnyResponse

from pi_app.base.errors import NotStored, Problem
from pi_app.base.files import digest_of
from pi_app.games.interface import Refusal, Result, Role
from pi_app.web.access import STAFF, Access
from pi_app.web.keys import PinLimiter
from pi_app.web.routing import COMPRESSIBLE, Asset, compress, get, json_reply, register
from pi_app.web.signin import SignInRoutes

PACKAGE = Path(__file__).parents[1]
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; font-src 'self' data:; media-src 'self' data:; "
        "style-src 'self' 'unsafe-inline'; frame-ancestors 'self'; base-uri 'none'; form-action 'self'"
    ),
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
WORTH_COMPRESSING = 4096

RefusalForRefs = Callable[[str, str], object]
"""The reply that a ref gets for an error's code and sentence."""


def create_app(access: Access, now: Callable[[], float], refusal_for_refs: RefusalForRefs | None = None) -> Flask:
    """Give `refusal_for_refs` if there is a table behind it. The console and the rescue page have none."""
    app = Flask(__name__, static_folder=None)
    app.extensions["access"] = access
    app.before_request(access.check)
    app.after_request(_finish)
    _handle_errors(app, refusal_for_refs)
    static = StaticRoutes()
    app.jinja_env.globals["static"] = f"/static/{static.version}"
    register(app, static)
    register(app, SignInRoutes(access, PinLimiter(now), has_display=refusal_for_refs is not None))
    return app


@cache
def static_files() -> dict[str, Asset]:
    """Every feature's static/ folder, laid over the others as one tree, by paths that begin with the audience."""
    files: dict[str, Asset] = {}
    for folder in sorted(PACKAGE.rglob("static")):
        for file in sorted(folder.rglob("*.*")):
            path = file.relative_to(folder).as_posix()
            assert path not in files, f"two features have static/{path}"
            files[path] = Asset(file.read_bytes(), mimetypes.guess_type(file)[0] or "application/octet-stream")
    return files


class StaticRoutes:
    """A ref's scripts name the faults and the rules, so they are as secret as the data.

    Pages put `version` in the address. A phone then keeps each file until an upgrade changes any of them.
    """

    def __init__(self) -> None:
        self._files = static_files()
        self.version = "v" + digest_of(b"".join(file.data for file in self._files.values()))[:10]

    @get("/static/public/<path:path>", Role.PUBLIC)
    @get("/static/v<version>/public/<path:path>", Role.PUBLIC)
    def public(self, path: str, version: str = "") -> Response:
        return self._reply(f"public/{path}", version)

    @get("/static/seat/<path:path>", Role.SEAT, Role.REF)
    @get("/static/v<version>/seat/<path:path>", Role.SEAT, Role.REF)
    def seat(self, path: str, version: str = "") -> Response:
        return self._reply(f"seat/{path}", version)

    @get("/static/gameops/<path:path>", *STAFF)
    @get("/static/v<version>/gameops/<path:path>", *STAFF)
    def gameops(self, path: str, version: str = "") -> Response:
        return self._reply(f"gameops/{path}", version)

    @get("/static/ref/<path:path>", Role.REF)
    @get("/static/v<version>/ref/<path:path>", Role.REF)
    def ref(self, path: str, version: str = "") -> Response:
        return self._reply(f"ref/{path}", version)

    def _reply(self, path: str, version: str) -> Response:
        file = self._files.get(path) or abort(404)
        return file.reply(immutable=f"v{version}" == self.version)


def _finish(response: Response) -> Response:
    own = set(response.headers.keys())
    response.headers.extend((name, value) for name, value in HEADERS.items() if name not in own)
    large = response.status_code == 200 and (response.content_length or 0) >= WORTH_COMPRESSING
    compressible = response.mimetype in COMPRESSIBLE and not response.content_encoding
    if large and compressible and request.accept_encodings["gzip"]:
        response.set_data(compress(response.get_data()))
        response.headers.update({"Content-Encoding": "gzip", "Vary": "Accept-Encoding"})
    return response


def _handle_errors(app: Flask, refusal_for_refs: RefusalForRefs | None) -> None:
    """Every error becomes a plain sentence: in JSON for a script, and on a page for a browser."""

    def refuse(status: int, code: str, error: str) -> Response:
        # A game's refusal carries secrets, such as the streak, so only a ref gets it whole.
        if refusal_for_refs and "caller" in g and g.caller.role is Role.REF:
            return json_reply(refusal_for_refs(code, error), status)
        return json_reply({"result": Result.REFUSED, "code": code, "error": error}, status)

    app.register_error_handler(Refusal, lambda error: refuse(error.status, error.code, error.error))
    app.register_error_handler(NotStored, lambda error: refuse(503, "not_stored", str(error)))
    app.register_error_handler(Problem, lambda error: refuse(422, "problem", str(error)))
    app.register_error_handler(HTTPException, partial(_http_error, refuse))


def _http_error(refuse: Callable[[int, str, str], Response], error: HTTPException) -> AnyResponse:
    status, sentence = error.code or 500, error.description or error.name
    if isinstance(error, RequestEntityTooLarge):
        sentence = f"The request is larger than the limit of {(request.max_content_length or 0) // 1024:,} kB."
    if request.path.startswith("/api/") or "text/html" not in request.headers.get("Accept", ""):
        response = refuse(status, error.name.lower().replace(" ", "_"), sentence)
        if status == 401:
            response.headers["WWW-Authenticate"] = "Bearer"
        return response
    if status == 401:
        return redirect(f"/signin?next={quote(request.path)}")
    return Response(render_template("error.html", title=error.name, error=sentence), status)
