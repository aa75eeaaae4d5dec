"""The public display, and the map that every page draws on. Nothing here needs a sign-in."""

from __future__ import annotations

from functools import partial

from flask import Blueprint, Response

from pi_app.games.interface import Role
from pi_app.web.access import allow
from pi_app.web.replies import json_reply, page
from pi_app.web.site import Site, site

blueprint = Blueprint("display", __name__)


@blueprint.get("/display")
@allow(Role.PUBLIC)
def display() -> str:
    return page("The table", "public/display.js")


@blueprint.get("/public/live")
@allow(Role.PUBLIC)
def live() -> Response:
    return site().streams.live("public", partial(_document, site()))


@blueprint.get("/public/chart")
@allow(Role.PUBLIC)
def chart() -> Response:
    return json_reply(site().charts.current().chart)


@blueprint.get("/public/map.svg")
@allow(Role.PUBLIC)
def map_drawing() -> Response:
    return Response(site().charts.current().svg, mimetype="image/svg+xml")


def _document(site: Site) -> object:
    game, view = site.stage.view()
    return {
        "game": game.name,
        "title": game.title,
        "view": view,
        "chart": site.charts.current().chart.version,
    }
