"""The story games' keepsakes, and the list of them. They are public, like the display that has shown every word."""

from __future__ import annotations

import io
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import segno
from flask import Response, abort, render_template, request

from pi_app.games.interface import Role
from pi_app.games.story.context import listed
from pi_app.games.story.keepsake import PAST_GAMES, Keepsake
from pi_app.games.story.state import Tale
from pi_app.games.story.story_game import StoryGame
from pi_app.pdf.maker import PdfMaker
from pi_app.table.table import Table
from pi_app.web.access import Access
from pi_app.web.addresses import address_to_share
from pi_app.web.routing import Tool, download, get

KEEPSAKES_CACHED = 4
STYLES = ["public/story/keepsake.css"]
DISPLAY = "/display"
# A display may have no keyboard or mouse, and another game may be waiting for it.
DISPLAY_RETURNS_SECONDS = 180

TOOL = Tool("Past story games", PAST_GAMES.path, "The chronicle or journal of each game of Atlantis and Horizon.")


@dataclass(frozen=True)
class KeepsakePdf:
    keepsake: Keepsake

    def render(self) -> bytes:
        from pi_app.players.stories.keepsake_pdf import keepsake_pdf

        return keepsake_pdf(self.keepsake)


class PastGame(NamedTuple):
    started: int
    title: str
    players: str
    over: bool
    address: str


@dataclass
class PastGameRoutes:
    table: Table
    access: Access

    @get(PAST_GAMES.path, Role.PUBLIC)
    def past_games(self) -> Response:
        snapshot = self.table.snapshot
        games = (
            PastGame(
                tale.started,
                f"{game.title}, game {tale.number}",
                listed(map(tale.name, sorted(tale.players))),
                game.over(tale.play),
                game.keepsake_path(tale.number),
            )
            for game in self.table.games.values()
            if isinstance(game, StoryGame)
            for tale in snapshot.state(game).tales
        )
        return _page("past-games.html", self.access, title=TOOL.title, games=sorted(games, reverse=True))


class KeepsakeRoutes:
    """One game's keepsakes. Under `prefix`, /3, /3.pdf and /3.svg are game 3's, and `prefix` alone is the latest.

    `host` is the address that the table listens on.
    """

    def __init__(self, table: Table, game: StoryGame[Any, Any], pdfs: PdfMaker, access: Access, host: str) -> None:
        self.prefix = game.keepsake_path()
        self._table = table
        self._game = game
        self._make_pdf = lru_cache(KEEPSAKES_CACHED)(pdfs.make)
        self._access = access
        self._host = host

    @get("", Role.PUBLIC)
    @get("/<int:number>", Role.PUBLIC)
    def keepsake_page(self, number: int | None = None) -> Response:
        state = self._table.snapshot.state(self._game)
        tale = self._tale(state.out or len(state.tales) if number is None else number)
        keepsake, address = self._game.keepsake(tale), self._game.keepsake_path(tale.number)
        return _page(
            "keepsake.html", self._access, title=keepsake.title, keepsake=keepsake, address=address, others=PAST_GAMES
        )

    @get("/<int:number>.pdf", Role.PUBLIC)
    def pdf(self, number: int) -> Response:
        name = f"{self._game.name}-{self._game.keepsake_name}-{number}.pdf"
        document = KeepsakePdf(self._game.keepsake(self._tale(number)))
        return download(name, self._make_pdf(document), "application/pdf", inline=True)

    @get("/<int:number>.svg", Role.PUBLIC)
    def qr_code(self, number: int) -> Response:
        address = address_to_share(request.host_url, self._host, self._access.staff_networks)
        code, picture = segno.make(address + self._game.keepsake_path(self._tale(number).number)), io.BytesIO()
        code.save(picture, kind="svg", light="white", omitsize=True)
        return Response(picture.getvalue(), mimetype="image/svg+xml")

    def _tale(self, number: int) -> Tale[Any]:
        tale = self._table.snapshot.state(self._game).numbered(number)
        if tale is None:
            abort(404, f"No such game of {self._game.title} has been played at this table.")
        return tale


def _page(template: str, access: Access, **data: object) -> Response:
    """A page with a way back: to the page named by `?back=`, or else to the reader's own."""
    asked = request.args.get("back", "")
    signed_in = any(actor.role is not Role.PUBLIC for actor in access.credentials())
    back = asked if re.fullmatch(r"/display|/seat/\d", asked, re.ASCII) else "/" if signed_in else DISPLAY
    on_display, query = asked == DISPLAY, f"?back={back}" if asked == back else ""
    page = render_template(template, styles=STYLES, back=back, query=query, on_display=on_display, **data)
    return Response(page, headers={"Refresh": f"{DISPLAY_RETURNS_SECONDS}; url={DISPLAY}"} if on_display else {})
