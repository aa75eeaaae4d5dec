"""Signing in, by a QR code's link or by a PIN, and out again."""

from __future__ import annotations

import math
import re
from typing import TypeVar

from flask import Blueprint, abort, redirect, request
from msgspec import Struct
from werkzeug.wrappers import Response

from pi_app.games.interface import Role
from pi_app.web.access import allow, cookie_name, credentials, on_a_staff_network
from pi_app.web.keys import HOLDERS
from pi_app.web.replies import body, json_reply, page
from pi_app.web.site import Site, gate

STAY_SIGNED_IN_SECONDS = 14 * 24 * 3600

R = TypeVar("R", bound=Response)

blueprint = Blueprint("signin", __name__)


class Pin(Struct):
    pin: str


def home_of(holder: str) -> str:
    seat = HOLDERS[holder].seat
    return f"/seat/{seat}" if seat else f"/{holder}"


@blueprint.get("/")
@allow(Role.PUBLIC)
def front_door() -> Response:
    held = credentials()
    return redirect(next((home_of(holder) for holder, actor in HOLDERS.items() if actor in held), "/signin"))


@blueprint.get("/signin")
@allow(Role.PUBLIC)
def by_link() -> Response | str:
    key = request.args.get("key")
    if holder := gate().keys.holder_of_token(key or ""):
        if HOLDERS[holder].role is not Role.SEAT:
            _require_staff_network()
        return sign_in(redirect(_destination(holder)), holder)
    error = None if key is None else "That code is not this table's, or is out of date. Ask a ref for another."
    return page("Sign in", "public/signin.js", error=error, table=isinstance(gate(), Site), pin=on_a_staff_network())


@blueprint.post("/signin")
@allow(Role.PUBLIC)
def by_pin() -> Response:
    _require_staff_network()
    pin, address, tries = body(Pin).pin, request.remote_addr or "", gate().pin_tries
    if wait := tries.take(address):
        abort(
            429,
            f"Too many wrong PINs. Wait {math.ceil(wait / 60)} min, or scan a QR code from a ref's phone.",
        )
    holder = gate().keys.holder_of_pin(pin)
    if holder is None:
        abort(401, "That PIN is wrong.")
    tries.give_back(address)
    return sign_in(json_reply({"next": _destination(holder)}), holder)


@blueprint.post("/signout")
@allow(Role.PUBLIC)
def sign_out() -> Response:
    response = json_reply({"next": "/signin"})
    for holder in HOLDERS:
        response.delete_cookie(cookie_name(holder))
    return response


def _require_staff_network() -> None:
    if not on_a_staff_network():
        abort(403, "Refs and GameOps sign in only on their own Wi-Fi. Join it, and try again.")


def _destination(holder: str) -> str:
    asked = request.args.get("next", "")
    return asked if re.fullmatch(r"(/[\w-]+)+", asked, re.ASCII) else home_of(holder)


def sign_in(response: R, holder: str, token: str | None = None) -> R:
    # The cookie is the token itself. A signed, dated cookie would fail whenever the Pi's clock jumped.
    response.set_cookie(
        cookie_name(holder),
        token or gate().keys.tokens[holder],
        max_age=STAY_SIGNED_IN_SECONDS,
        httponly=True,
        samesite="Lax",
        secure=request.is_secure,
    )
    return response
