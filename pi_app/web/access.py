"""Who may use a route. One that does not say, with `allow`, is closed to everyone."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar, cast
from urllib.parse import urlsplit

from flask import abort, current_app, g, request
from werkzeug.exceptions import Forbidden, Unauthorized

from pi_app.games.interface import Actor, Role
from pi_app.web.addresses import is_within
from pi_app.web.site import gate

CSRF_HEADER = "X-Wondertable"
SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
LOOPBACK = ("127.0.0.0/8", "::1")
STRANGER = Actor(Role.PUBLIC)

View = TypeVar("View", bound=Callable[..., object])


def allow(*roles: Role) -> Callable[[View], View]:
    """Open a route to these roles. `Role.SEAT` admits only the seat in the route's `<seat>`, if it has one."""

    def mark(view: View) -> View:
        view.allowed_roles = roles  # type: ignore[attr-defined]
        return view

    return mark


def cookie_name(holder: str) -> str:
    return f"wondertable-{gate().keys.table}-{holder}"


def caller() -> Actor:
    return cast(Actor, g.caller)


def on_a_staff_network() -> bool:
    return not gate().staff or is_within(request.remote_addr or "0.0.0.0", [*LOOPBACK, *gate().staff])


def credentials() -> set[Actor]:
    """Everyone that this request can show itself to be. A bearer token, if there is one, stands alone."""
    if "Authorization" in request.headers:
        scheme, _, token = request.headers["Authorization"].partition(" ")
        tokens = [token.strip()] if scheme.lower() == "bearer" else []
    else:
        tokens = [token for name, token in request.cookies.items() if name.startswith(cookie_name(""))]
    return {actor for actor in gate().keys.actors(tokens) if actor.role is Role.SEAT or on_a_staff_network()}


def admit(roles: tuple[Role, ...]) -> Actor:
    """The caller, under the first of `roles` that they hold."""
    held = credentials()
    seat = (request.view_args or {}).get("seat")
    for role in roles:
        if role is Role.PUBLIC:
            return STRANGER
        for actor in held:
            if actor.role is role and (role is not Role.SEAT or seat in (None, actor.seat)):
                return actor
    raise Forbidden("Your sign-in does not open this.") if held else Unauthorized("Sign in first.")


def guard() -> None:
    if request.routing_exception is not None:
        return
    view = current_app.view_functions[str(request.endpoint)]
    g.caller = admit(getattr(view, "allowed_roles", ()))
    if request.method not in SAFE_METHODS and "Authorization" not in request.headers:
        _require_own_page()


def _require_own_page() -> None:
    """Another site can make a browser send our cookies, but not add a header or hide where it came from."""
    origin = request.headers.get("Origin")
    if CSRF_HEADER not in request.headers or (origin and urlsplit(origin).netloc != request.host):
        abort(403, "This request did not come from the table's own pages.")
