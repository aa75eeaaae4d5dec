"""The routes that the story games share: what the players keep of each game, as a page and a PDF."""

from __future__ import annotations

import threading
from functools import lru_cache
from typing import Any

from flask import Blueprint, Response, abort, render_template

from pi_app.games.interface import Role
from pi_app.games.story.keepsake import Keepsake
from pi_app.games.story.kit import StoryGame
from pi_app.web.access import allow
from pi_app.web.site import site

LONGEST_WAIT_TO_PRINT = 5
# Anyone may ask for a PDF, so they are made one at a time and cannot crowd out play.
_press = threading.Lock()


def keepsake_routes(game: StoryGame[Any, Any], word: str) -> Blueprint:
    """Below /public/`game`/`word`, serves /3 and /3.pdf for game 3. The address alone gives the latest.

    They are public, like the shared screen that has shown every word in them.
    """
    blueprint = Blueprint(game.name, __name__, url_prefix=f"/public/{game.name}/{word}")

    def keepsake_of(number: int) -> Keepsake:
        tale = site().table.snapshot.state(game).numbered(number)
        if tale is None:
            abort(404, f"No such game of {game.title} has been played at this table.")
        return game.keepsake(tale)

    @blueprint.get("")
    @blueprint.get("/<int:number>")
    @allow(Role.PUBLIC)
    def read(number: int | None = None) -> str:
        shelf = site().table.snapshot.state(game)
        if number is None:
            number = shelf.out or len(shelf.tales)
        keepsake = keepsake_of(number)
        return render_template(
            "keepsake.html",
            title=keepsake.title,
            styles=["public/story/keepsake.css"],
            keepsake=keepsake,
            address=blueprint.url_prefix,
            number=number,
            games=len(shelf.tales),
        )

    @blueprint.get("/<int:number>.pdf")
    @allow(Role.PUBLIC)
    def download(number: int) -> Response:
        keepsake = keepsake_of(number)
        if not _press.acquire(timeout=LONGEST_WAIT_TO_PRINT):
            abort(429, "The table is busy with another PDF. Try again in a moment.")
        try:
            pdf = _printed(keepsake)
        finally:
            _press.release()
        disposition = f'inline; filename="{game.name}-{word}-{number}.pdf"'
        return Response(pdf, mimetype="application/pdf", headers={"Content-Disposition": disposition})

    return blueprint


@lru_cache(maxsize=4)
def _printed(keepsake: Keepsake) -> bytes:
    from pi_app.printing.keepsake import keepsake_pdf

    return keepsake_pdf(keepsake)
