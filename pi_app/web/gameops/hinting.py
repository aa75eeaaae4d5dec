"""The ghosts' hints."""

from __future__ import annotations

from flask import Blueprint, Response, request

from pi_app.games.attunement import hints
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.zodiac import golden_arcs
from pi_app.web.access import allow, caller
from pi_app.web.gameops import STAFF
from pi_app.web.replies import json_reply, page
from pi_app.web.site import site

blueprint = Blueprint("gameops_hints", __name__)


@blueprint.get("/gameops/hints")
@allow(*STAFF)
def hints_page() -> str:
    return page("Hints", "gameops/hints.js", "gameops/gameops.css", "gameops/hints.css", role=caller().role)


@blueprint.get("/gameops/hints.json")
@allow(*STAFF)
def current_hints() -> Response:
    table = site().table
    state = table.snapshot.state(GAME)
    by = state.character_names.find(typed) if (typed := request.args.get("by")) else None
    return json_reply(
        {
            "by": by,
            "characters": sorted(name for name in state.characters if state.concepts_of(name)),
            "openings": hints.openings(state, by, table.clock.now()),
            "closing": hints.closing(state.board),
            "golden_arcs": golden_arcs(state.board),
            "wheel_started": state.wheel_started,
            "attunements": state.attunements,
            "chart": site().charts.current().chart.version,
        }
    )
