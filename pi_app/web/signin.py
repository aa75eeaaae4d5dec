"""Signing in, by a QR code's link or by a PIN, and out again."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from typing import TypeVar
from urllib.parse import quote

from flask import abort, redirect, request
from msgspec import Struct
from werkzeug.wrappers import Response

from pi_app.games.interface import Role
from pi_app.games.names import tidy_name
from pi_app.web.access import NAME_COOKIE, STAFF, Access, caller
from pi_app.web.keys import HOLDERS, PinLimiter
from pi_app.web.routing import body, get, json_reply, page, post

STAY_SIGNED_IN_SECONDS = 14 * 24 * 3600
# Anyone may send to these routes, so they take little.
LARGEST_BODY = 4096
# A phone holds one pass at a time, in the cookie of this name.
PASS_HOLDER = "player"

R = TypeVar("R", bound=Response)


class Pin(Struct):
    pin: str


class OwnName(Struct):
    name: str | None


@dataclass
class SignInRoutes:
    access: Access
    pin_limiter: PinLimiter
    has_display: bool

    @get("/", Role.PUBLIC)
    def home(self) -> Response:
        held = self.access.credentials()
        if any(actor.role is Role.PLAYER for actor in held) and not any(actor.role in STAFF for actor in held):
            return redirect(_home_of(PASS_HOLDER))
        return redirect(next((_home_of(holder) for holder, actor in HOLDERS.items() if actor in held), "/signin"))

    @get("/signin", Role.PUBLIC)
    def by_link(self) -> Response | str:
        key = request.args.get("key")
        if holder := self.access.keys.holder_of_token(key or ""):
            if HOLDERS[holder].role is not Role.SEAT:
                self._require_staff_network()
            return sign_in(self.access, redirect(_destination(holder)), holder)
        if key and (actors := self.access.actors([key])):
            holder = PASS_HOLDER if any(actor.character for actor in actors) else f"seat{actors.pop().seat}"
            return sign_in(self.access, redirect(_destination(holder)), holder, key)
        error = None if key is None else "That code is not this table's, or is out of date. Ask a ref for another."
        asks_for_a_pin = self.access.on_a_staff_network()
        return page("Sign in", "public/signin.js", error=error, table=self.has_display, pin=asks_for_a_pin)

    @post("/signin", Role.PUBLIC, limit=LARGEST_BODY)
    def by_pin(self) -> Response:
        self._require_staff_network()
        pin, address = body(Pin).pin, request.remote_addr or ""
        if wait := self.pin_limiter.take(address):
            abort(429, f"Too many wrong PINs. Wait {math.ceil(wait / 60)} min, or scan a QR code from a ref's phone.")
        holder = self.access.keys.holder_of_pin(pin)
        if holder is None:
            abort(401, "That PIN is wrong.")
        self.pin_limiter.give_back(address)
        return sign_in(self.access, json_reply({"next": _destination(holder)}), holder)

    @get("/api/name", *STAFF)
    def own_name(self) -> Response:
        return json_reply(OwnName(caller().name))

    @post("/api/name", *STAFF, limit=LARGEST_BODY)
    def give_name(self) -> Response:
        """The server sets the cookie, since an iPhone forgets within days one that a script has set."""
        response = json_reply(OwnName(name := tidy_name(body(OwnName).name or "")))
        response.set_cookie(NAME_COOKIE, quote(name), max_age=STAY_SIGNED_IN_SECONDS, httponly=True, samesite="Lax")
        return response

    @post("/signout", Role.PUBLIC, limit=LARGEST_BODY)
    def sign_out(self) -> Response:
        response = json_reply({"next": "/signin"})
        for holder in (*HOLDERS, PASS_HOLDER):
            response.delete_cookie(self.access.cookie_name(holder))
        response.delete_cookie(NAME_COOKIE)
        return response

    def _require_staff_network(self) -> None:
        if not self.access.on_a_staff_network():
            abort(403, "Refs and GameOps sign in only on their own Wi-Fi. Join it, and try again.")


def sign_in(access: Access, response: R, holder: str, token: str | None = None) -> R:
    # The cookie is the token itself. A signed, dated cookie would fail whenever the Pi's clock jumped.
    response.set_cookie(
        access.cookie_name(holder),
        token or access.keys.tokens[holder],
        max_age=STAY_SIGNED_IN_SECONDS,
        httponly=True,
        samesite="Lax",
        secure=request.is_secure,
    )
    return response


def _home_of(holder: str) -> str:
    seat = HOLDERS[holder].seat if holder in HOLDERS else None
    return f"/seat/{seat}" if seat else f"/{holder}"


def _destination(holder: str) -> str:
    asked = request.args.get("next", "")
    # GameOps may be handed a phone that is at a ref's page, which their PIN does not open.
    if holder == "gameops" and not asked.startswith("/gameops"):
        return _home_of(holder)
    return asked if re.fullmatch(r"(/[\w-]+)+", asked, re.ASCII) else _home_of(holder)
