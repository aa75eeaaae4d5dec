"""The checklist's page, and the practice game's page and guard."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from flask import Flask, Response, abort, g, request
from msgspec import Struct

from pi_app.base.errors import Problem
from pi_app.games.interface import Role, Stale
from pi_app.setup import checklist, practice
from pi_app.setup.checklist import Checklist, Step, StepId
from pi_app.setup.drill import Drill
from pi_app.table.event import EventDetails, LiveEvent, time_zones
from pi_app.table.table import Table
from pi_app.web.access import CSRF_HEADER, SAFE_METHODS
from pi_app.web.routing import Tool, body, get, json_reply, page, post
from pi_app.web.streams import Streams, message

CHECKLIST = Tool("Set up the event", "/ref/setup", "A checklist from an empty table to a ready one", "setup")
PRACTICE = Tool("Practice", "/ref/practice", "A game that does not count, with a drill for a new ref", "setup")
TOOLS = (CHECKLIST, PRACTICE)
STYLE = "ref/setup/setup.css"

# What these make or change outlasts a practice, so it must come from the real game.
REAL_GAME_ONLY = (
    "/ref/setup", "/api/setup", "/ref/board", "/ref/print", "/ref/care", "/ref/forecast", "/api/forecast",
    "/gameops/report", "/gameops/export", "/metrics", "/gameops/push", "/gameops/test-push", "/ref/console",
    "/ref/seat-keys",
)  # fmt: skip
# These mean the same in either game, and a page with no stream does not know when the game has changed.
EITHER_GAME = ("/signin", "/signout")
# The header's value in a request that is meant for the practice game.
FOR_PRACTICE = "practice"


class SetupDocument(Struct, frozen=True):
    event: EventDetails
    steps: list[Step]
    ready: bool


class Skip(Struct, forbid_unknown_fields=True):
    step: StepId
    skipped: bool = True


@dataclass
class ChecklistRoutes:
    checklist: Checklist
    event: LiveEvent
    streams: Streams

    @get(CHECKLIST.href, Role.REF)
    def checklist_page(self) -> str:
        return page(CHECKLIST.title, "ref/setup/checklist.js", STYLE, zones=time_zones())

    @get("/api/setup", Role.REF)
    def steps(self) -> Response:
        return json_reply(self._document())

    @get("/api/setup/live", Role.REF)
    def live(self) -> Response:
        return self.streams.live("setup", self._document)

    @post("/api/setup/event", Role.REF)
    def name_event(self) -> Response:
        details = body(EventDetails)
        self.event.set(details.name, details.time_zone)
        return self.steps()

    @post("/api/setup/skip", Role.REF)
    def skip(self) -> Response:
        asked = body(Skip)
        self.checklist.skip(asked.step, skipped=asked.skipped)
        return self.steps()

    def note_milestones(self, response: Response) -> Response:
        """Give it to `after_request`. Signing in and downloading leave no trace in the journal."""
        if response.status_code != 200 or "caller" not in g:
            return response
        if g.caller.role is Role.GAMEOPS:
            self.checklist.reach(checklist.GAMEOPS_SIGNED_IN)
        elif g.caller.role in (Role.SEAT, Role.PLAYER) and request.path.startswith(("/seat/", "/api/seats/")):
            self.checklist.reach(checklist.SEAT_SIGNED_IN)
        elif request.path == "/api/backup.zip":
            self.checklist.reach(checklist.BACKUP_DOWNLOADED)
        elif request.path.startswith("/ref/print/") and response.mimetype == "application/pdf":
            self.checklist.note_printed(Path(request.path).stem)
        return response

    def _document(self) -> SetupDocument:
        steps = self.checklist.steps()
        return SetupDocument(self.event.details, steps, all(step.status != "todo" for step in steps))


@dataclass
class PracticeRoutes:
    """Only a practice game has a `drill`. `restart` is None on a table that nothing would start again."""

    table: Table
    data: Path
    drill: Drill | None
    restart: Callable[[Path | None], None] | None
    streams: Streams

    @get(PRACTICE.href, Role.REF)
    def practice_page(self) -> str:
        return page(PRACTICE.title, "ref/setup/practice.js", STYLE)

    @get("/api/practice", Role.REF)
    def exercises(self) -> Response:
        return json_reply(self._document())

    @get("/api/practice/live", Role.REF)
    def live(self) -> Response:
        return self.streams.live("practice", self._document)

    @post("/api/practice/start", Role.REF)
    def start(self) -> Response:
        if self.drill:
            raise Stale("practice", "A practice game is already on. End it to start another.")
        response = self._restarting()
        practice.require_a_lull(self.table)
        practice.prepare(self.data, self.table)
        return response

    @post("/api/practice/end", Role.REF)
    def end(self) -> Response:
        if not self.drill:
            raise Stale("practice_over", "There is no practice game to end.")
        return self._restarting()

    def guard(self, app: Flask) -> None:
        """Keep the two games apart, and in practice mark every page and stream."""
        app.before_request(self._refuse_the_other_game)
        if self.drill:
            app.jinja_env.globals["practice"] = True
            app.after_request(_mark_stream)

    def is_open(self, path: str) -> bool:
        return not (self.drill and path.startswith(REAL_GAME_ONLY))

    def _refuse_the_other_game(self) -> None:
        if not self.is_open(request.path):
            abort(409, "This belongs to the real game. End the practice first, under More, Practice.")
        if request.method in SAFE_METHODS or request.path in EITHER_GAME:
            return
        for_practice = request.headers.get(CSRF_HEADER) == FOR_PRACTICE
        if self.drill and not for_practice:
            raise Stale("practice", "A practice game is on, so nothing was entered in the real one.")
        if for_practice and not self.drill:
            raise Stale("practice_over", "The practice is over, and this is the real game. Nothing was entered.")

    def _restarting(self) -> Response:
        if (restart := self.restart) is None:
            raise Problem("Practice needs a table that was started by `wondertable serve`.")
        response = json_reply({"restarting": True})
        response.call_on_close(lambda: restart(None))
        return response

    def _document(self) -> dict[str, object]:
        return {"practice": bool(self.drill), "drill": self.drill.exercises() if self.drill else []}


def _mark_stream(response: Response) -> Response:
    """The mark comes before the first document, so that no page shows one game's as the other's."""
    if response.mimetype == "text/event-stream":
        response.response = iter([message(b"true", event="practice") + b"".join(response.iter_encoded())])
    return response
