"""Who may use a route, and how much they may send it. A route that does not say is closed to everyone."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar, cast
from urllib.parse import unquote, urlsplit

from flask import abort, current_app, g, request
from msgspec.structs import replace
from werkzeug.exceptions import Forbidden, RequestEntityTooLarge, Unauthorized

from pi_app.games.interface import Actor, Role
from pi_app.games.names import LONGEST_NAME
from pi_app.web.addresses import is_within
from pi_app.web.keys import Keys, PlayerKeyCheck

CSRF_HEADER = "X-Wondertable"
# A ref or GameOps gives a name once on each phone, and a script may send one. Both are percent-encoded.
NAME_COOKIE, NAME_HEADER = "wondertable_name", "X-Wondertable-Name"
SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
LOOPBACK = ("127.0.0.0/8", "::1")
STRANGER = Actor(Role.PUBLIC)
STAFF = (Role.GAMEOPS, Role.REF)
LARGEST_BODY = 256 * 1024
LARGEST_UPLOAD = 40 * 1024 * 1024

View = TypeVar("View", bound=Callable[..., object])


class Policy(NamedTuple):
    """`Role.SEAT` admits only the seat in the route's `<seat>`, if it has one. `limit` is in bytes of body."""

    roles: tuple[Role, ...] = ()
    limit: int = LARGEST_BODY


@dataclass(frozen=True)
class Access:
    """If `staff_networks` lists any, refs and GameOps are let in only from those and from this computer.

    Only a running table has `player_keys`.
    """

    keys: Keys
    staff_networks: tuple[str, ...] = ()
    player_keys: PlayerKeyCheck | None = None

    def cookie_name(self, holder: str) -> str:
        return f"wondertable-{self.keys.table}-{holder}"

    def on_a_staff_network(self) -> bool:
        networks = self.staff_networks
        return not networks or is_within(request.remote_addr or "0.0.0.0", [*LOOPBACK, *networks])

    def credentials(self) -> set[Actor]:
        """Everyone that this request can show itself to be."""
        return {actor for actor in self.actors(self._tokens()) if actor.role not in STAFF or self.on_a_staff_network()}

    def actors(self, tokens: Sequence[str]) -> set[Actor]:
        players = self.player_keys
        return self.keys.actors(tokens).union(*(map(players.actors, tokens) if players else ()))

    def standing_check(self) -> Callable[[], bool]:
        """A test of whether the caller is still who they were let in as. It can be run after the request has ended."""
        tokens, actor = self._tokens(), caller()
        return lambda: actor.role not in (Role.SEAT, Role.PLAYER) or actor in self.actors(tokens)

    def _tokens(self) -> list[str]:
        """A bearer token, if there is one, stands alone."""
        if "Authorization" in request.headers:
            scheme, _, token = request.headers["Authorization"].partition(" ")
            return [token.strip()] if scheme.lower() == "bearer" else []
        return [token for name, token in request.cookies.items() if name.startswith(self.cookie_name(""))]

    def check(self) -> None:
        """The one access check, for pages, files and streams alike. It reads no body and does no I/O."""
        held = self.credentials()
        g.audience = _audience(held)
        if request.routing_exception is not None:
            return
        policy: Policy = getattr(current_app.view_functions[str(request.endpoint)], "policy", Policy())
        g.caller = _named(_admit(held, policy.roles))
        if request.method in SAFE_METHODS:
            return
        if "Authorization" not in request.headers:
            _require_own_page()
        request.max_content_length = policy.limit
        if (request.content_length or 0) > policy.limit:
            raise RequestEntityTooLarge


def allow(*roles: Role, limit: int = LARGEST_BODY) -> Callable[[View], View]:
    """Open a view to these roles. `routing.get` and `routing.post` call it."""

    def mark(view: View) -> View:
        view.policy = Policy(roles, limit)  # type: ignore[attr-defined]
        return view

    return mark


def caller() -> Actor:
    """The caller, under the first of the route's roles that they hold."""
    return cast(Actor, g.caller)


def still_admitted() -> Callable[[], bool]:
    """For a stream, which must end when its caller's sitting or pass does."""
    access: Access = current_app.extensions["access"]
    return access.standing_check()


def audience() -> str:
    """The caller's best claim on threads and streams, whatever the route: "staff", "seat" or "public"."""
    return cast(str, g.audience)


def _audience(held: set[Actor]) -> str:
    roles = {actor.role for actor in held}
    return "staff" if roles.intersection(STAFF) else "seat" if Role.SEAT in roles else "public"


def _admit(held: set[Actor], roles: tuple[Role, ...]) -> Actor:
    seat = (request.view_args or {}).get("seat")
    for role in roles:
        if role is Role.PUBLIC:
            return STRANGER
        # Of two keys to one seat, the pass says more.
        for actor in sorted(held, key=lambda each: each.character is None):
            if actor.role is role and (role is not Role.SEAT or seat in (None, actor.seat)):
                return actor
    if Role.SEAT in roles and seat and any(actor.role is Role.PLAYER for actor in held):
        raise Forbidden(f"You are not at seat {seat}.")
    raise Forbidden("Your sign-in does not open this.") if held else Unauthorized("Sign in first.")


def _named(actor: Actor) -> Actor:
    if actor.role not in STAFF:
        return actor
    typed = unquote(request.headers.get(NAME_HEADER) or request.cookies.get(NAME_COOKIE, ""))
    name = " ".join("".join(letter if letter.isprintable() else " " for letter in typed).split())
    return replace(actor, name=name[:LONGEST_NAME] or None)


def _require_own_page() -> None:
    """Another site can make a browser send our cookies, but not add a header or hide where it came from."""
    origin = request.headers.get("Origin")
    if CSRF_HEADER not in request.headers or (origin and urlsplit(origin).netloc != request.host):
        abort(403, "This request did not come from the table's own pages.")
