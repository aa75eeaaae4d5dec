"""The QR codes with which a ref signs others in."""

from __future__ import annotations

from urllib.parse import urlsplit

import segno
from flask import Blueprint, Response, abort, request

from pi_app.games.interface import Role
from pi_app.web.access import allow
from pi_app.web.addresses import base_url, players_url
from pi_app.web.keys import HOLDERS
from pi_app.web.replies import json_reply
from pi_app.web.site import site

blueprint = Blueprint("codes", __name__)


@blueprint.get("/ref/codes/<holder>")
@allow(Role.REF)
def code(holder: str) -> Response:
    keys = site().keys
    if holder != "display" and holder not in HOLDERS:
        abort(404, f"Codes are for display, {', '.join(HOLDERS)}.")
    address = address_for(players=holder not in keys.pins)
    link = address + ("/display" if holder == "display" else keys.sign_in_path(holder))
    picture = segno.make(link, error="m").svg_data_uri(light="white", omitsize=True)
    return json_reply({"address": address, "link": link, "picture": picture, "pin": keys.pins.get(holder)})


def address_for(*, players: bool) -> str:
    """The address that this ref uses, unless players cannot reach it or it means something only on this computer."""
    asked = urlsplit(request.host_url)
    if players and (address := players_url(asked.port or 80, site().staff)):
        return address
    if asked.hostname in ("localhost", "127.0.0.1", "::1") and asked.port:
        return base_url(site().host, asked.port)
    return request.host_url.rstrip("/")
