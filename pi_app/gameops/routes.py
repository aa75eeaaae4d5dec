"""The pages and routes for GameOps. Refs may look at them all, but cannot answer in GameOps's place."""

from __future__ import annotations

import threading
from dataclasses import dataclass, field
from typing import Annotated

import msgspec
from flask import Response, abort, request
from msgspec import Meta, Struct

from pi_app.api.map import MapCache
from pi_app.gameops import exports
from pi_app.gameops.alerts import LONGEST_NOTE, Note
from pi_app.gameops.console import Console
from pi_app.gameops.ledger import Ledger
from pi_app.gameops.monitor import MOST_OPEN_ALERTS, Monitor
from pi_app.gameops.push import PushNotifier
from pi_app.gameops.report import EventReport, event_report
from pi_app.games.attunement import hints
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.state import State
from pi_app.games.attunement.zodiac import golden_arcs
from pi_app.games.interface import Busy, Refusal, Role
from pi_app.pdf.maker import PdfMaker
from pi_app.table.event import LiveEvent
from pi_app.table.table import Table
from pi_app.web.access import STAFF, caller
from pi_app.web.routing import Tool, body, download, get, json_reply, ok, page, post
from pi_app.web.streams import Streams

TOOLS = (
    Tool("Hints for the ghosts", "/gameops/hints", "Moves that would succeed now, and how to close the Wheel."),
    Tool("GameOps's page", "/gameops", "What GameOps sees, and a test of their push alerts."),
    Tool("The event's report", "/gameops/report", "Survivors, payouts, a replay of the map, and exports."),
)


class TableChoice(Struct, forbid_unknown_fields=True):
    table: str


class AlertChoice(TableChoice):
    keys: Annotated[list[str], Meta(max_length=MOST_OPEN_ALERTS)]


class AlertAnswer(AlertChoice):
    note: Note = ""


class HintsDocument(Struct, frozen=True):
    """What the hints page shows. `openings` are for the character `by`, or for anyone. `chart` is the map's version."""

    by: str | None
    characters: list[str]
    openings: list[hints.Opening]
    closing: hints.Closing
    golden_arcs: tuple[str, ...]
    wheel_started: bool
    attunements: dict[str, str]
    chart: str


@dataclass
class MonitorRoutes:
    """The GameOps page, which is the same on a table as on the console."""

    monitor: Monitor
    streams: Streams

    @get("/gameops", *STAFF)
    def gameops_page(self) -> str:
        data = {"role": caller().role, "console": isinstance(self.monitor, Console), "longestNote": LONGEST_NOTE}
        return page("GameOps", "gameops/watch.js", "gameops/gameops.css", "gameops/watch.css", **data)

    @get("/gameops/live", *STAFF)
    def live(self) -> Response:
        return self.streams.live("gameops", self.monitor.overview)

    @get("/gameops/detail", *STAFF)
    def detail(self) -> Response:
        asked = request.args.get("table")
        name = next((status.name for status in self.monitor.overview().tables if asked in (status.name, None)), None)
        return json_reply(self.monitor.detail(name or abort(404, "No such table has been heard.")))

    @post("/gameops/receive", Role.GAMEOPS)
    def receive(self) -> Response:
        chosen = body(AlertChoice)
        self.monitor.receive(chosen.table, chosen.keys)
        return ok()

    @post("/gameops/acknowledge", Role.GAMEOPS)
    def acknowledge(self) -> Response:
        answer = body(AlertAnswer)
        self.monitor.acknowledge(answer.table, dict.fromkeys(answer.keys, answer.note.strip()))
        return ok()

    @get("/metrics", *STAFF)
    def metrics(self) -> Response:
        from pi_app.gameops.metrics import exposition

        return Response(exposition(self.monitor), content_type="text/plain; version=0.0.4; charset=utf-8")


@dataclass
class ConsoleRoutes:
    console: Console

    @get("/healthz", Role.PUBLIC)
    def healthz(self) -> Response:
        return ok()

    @post("/gameops/forget", Role.GAMEOPS)
    def forget(self) -> Response:
        self.console.forget(body(TableChoice).table)
        return ok()


@dataclass
class PushRoutes:
    push: PushNotifier
    _testing: threading.Lock = field(default_factory=threading.Lock, init=False)

    @post("/gameops/test-push", *STAFF)
    def test_push(self) -> Response:
        if not self.push.targets:
            raise Refusal("no_push", "There is nowhere to push to. Give a URL in the settings, or with --alert.")
        if not self._testing.acquire(blocking=False):
            raise Busy("too_many_requests", "A test is already on its way.")
        try:
            return json_reply(self.push.test())
        finally:
            self._testing.release()


@dataclass
class HintRoutes:
    table: Table
    maps: MapCache

    @get("/gameops/hints", *STAFF)
    def hints_page(self) -> str:
        return page("Hints", "gameops/hints.js", "gameops/gameops.css", "gameops/hints.css", role=caller().role)

    @get("/gameops/hints.json", *STAFF)
    def current_hints(self) -> Response:
        state = self.table.snapshot.state(GAME)
        by = state.character_names.find(typed) if (typed := request.args.get("by")) else None
        document = HintsDocument(
            by=by,
            characters=sorted(name for name in state.characters if state.concepts_of(name)),
            openings=hints.openings(state, by, self.table.clock.now()),
            closing=hints.closing(state.board),
            golden_arcs=golden_arcs(state.board),
            wheel_started=state.wheel_started,
            attunements=state.attunements,
            chart=self.maps.version(),
        )
        return json_reply(document)


@dataclass(frozen=True)
class ReportPdf:
    """The job that renders the report's PDF. `files` has the board's artwork."""

    report: EventReport
    state: State
    files: dict[str, bytes]

    def render(self) -> bytes:
        from pi_app.gameops.report_pdf import report_pdf

        return report_pdf(self.report, self.state, self.files)


@dataclass
class ReportRoutes:
    """After the event: its report, the map's history and the exports."""

    table: Table
    ledger: Ledger
    maps: MapCache
    pdfs: PdfMaker
    event: LiveEvent

    @get("/gameops/report", *STAFF)
    def report_page(self) -> str:
        play = self.ledger.snapshot()
        return page(
            "The event's report",
            "gameops/report.js",
            "gameops/gameops.css",
            "gameops/report.css",
            role=caller().role,
            account=event_report(play, self.event.zone, self.event.name),
            frames=exports.map_history(play),
            sheets=list(exports.SHEETS),
            chart=self.maps.version(),
        )

    @get("/gameops/export/report.pdf", *STAFF)
    def as_pdf(self) -> Response:
        play = self.ledger.snapshot()
        state = play.snapshot.state(GAME)
        job = ReportPdf(
            event_report(play, self.event.zone, self.event.name),
            state,
            self.table.journal.files(*state.board.artwork.digests),
        )
        return download("report.pdf", self.pdfs.make(job), "application/pdf")

    @get("/gameops/export/event.json", *STAFF)
    def as_json(self) -> Response:
        return download(
            "event.json",
            msgspec.json.encode(exports.record(self.ledger.snapshot(), self.event.zone)),
            "application/json",
        )

    @get("/gameops/export/<sheet>.csv", *STAFF)
    def as_csv(self, sheet: str) -> Response:
        if sheet not in exports.SHEETS:
            abort(404, f"There is no such sheet. Choose from {', '.join(exports.SHEETS)}.")
        return download(f"{sheet}.csv", exports.sheet(self.ledger.snapshot(), sheet, self.event.zone), "text/csv")
