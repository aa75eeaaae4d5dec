"""The button that tests the push targets."""

from __future__ import annotations

import threading

from flask import Blueprint, Response, abort

from pi_app.gameops.push import Push
from pi_app.games.interface import Refusal
from pi_app.web.access import allow
from pi_app.web.gameops import STAFF
from pi_app.web.replies import json_reply


def routes(push: Push) -> Blueprint:
    blueprint = Blueprint("gameops_push", __name__)
    testing = threading.Lock()

    @blueprint.post("/gameops/test-push")
    @allow(*STAFF)
    def test_push() -> Response:
        if not push.targets:
            raise Refusal("no_push", "There is nowhere to push to. Give a URL in the settings, or with --alert.")
        if not testing.acquire(blocking=False):
            abort(429, "A test is already on its way.")
        try:
            return json_reply(push.test())
        finally:
            testing.release()

    return blueprint
