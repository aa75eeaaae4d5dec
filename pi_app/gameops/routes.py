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
from pi_app.gameops.messages.routes import caller_name
from pi_app.gameops.messages.thread import LONGEST_MESSAGE
from pi_app.gameops.monitor import MOST_OPEN_ALERTS, Monitor
from pi_app.gameops.pictures import PictureName
from pi_app.gameops.play_record import PlayRecorder
from pi_app.gameops.presence import PageReport, Presence, Viewer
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

LONGEST_DEED_HOLDER = 200
# A phone that is locked or in a pocket stops reporting, but its ref is still on shift.
ON_SHIFT_SECONDS = 10 * 60
MIMETYPES: dict[PictureName, str] = {
    "layout.json": "application/json",
    "map.svg": "image/svg+xml",
    "camera.jpg": "image/jpeg",
}

TOOLS = (
    Tool(
        "Hints for the ghosts", "/gameops/hints", "Moves that would succeed now, and how to close the Wheel", "gameops"
    ),
    Tool("GameOps's page", "/gameops", "What GameOps sees, and where their alerts are pushed", "gameops"),
    Tool("The event's report", "/gameops/report", "Survivors, payouts, a replay of the map, and exports", "gameops"),
)


class TableChoice(Struct, forbid_unknown_fields=True):
    table: str


class AlertChoice(TableChoice):
    keys: Annotated[list[str], Meta(max_length=MOST_OPEN_ALERTS)]


class AlertAnswer(AlertChoice):
    note: Note = ""


class DeedTick(TableChoice):
    city: str
    given_to: Annotated[str, Meta(max_length=LONGEST_DEED_HOLDER)] | None


class NewTarget(Struct, forbid_unknown_fields=True):
    url: str


class TargetChoice(Struct, forbid_unknown_fields=True):
    id: str | None = None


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
    own_broker: bool = False

    @get("/gameops", *STAFF)
    def gameops_page(self) -> str:
        return page(
            "GameOps",
            "gameops/watch.js",
            "gameops/gameops.css",
            "gameops/watch.css",
            role=caller().role,
            name=caller().name,
            console=isinstance(self.monitor, Console),
            ownBroker=self.own_broker,
            longestNote=LONGEST_NOTE,
            longestMessage=LONGEST_MESSAGE,
        )

    @get("/gameops/live", *STAFF)
    def live(self) -> Response:
        return self.streams.live("gameops", self.monitor.overview)

    @get("/gameops/detail", *STAFF)
    def detail(self) -> Response:
        return json_reply(self.monitor.detail(self._asked_table()))

    @get("/gameops/pictures/<name>", *STAFF)
    def picture(self, name: PictureName) -> Response:
        """The page puts the map's edition in the address, so that it crosses the broker only once."""
        mimetype = MIMETYPES.get(name) or abort(404, f"The pictures are {', '.join(MIMETYPES)}.")
        caching = {"Cache-Control": "private, max-age=3600"} if "edition" in request.args else {}
        return Response(self.monitor.picture(self._asked_table(), name), mimetype=mimetype, headers=caching)

    @post("/gameops/watching", Role.GAMEOPS)
    def watching(self) -> Response:
        report = body(PageReport)
        self.monitor.watchers.report(report.page, [Viewer(caller_name(), report.audible)], report.seconds)
        return ok()

    @post("/gameops/deeds", Role.GAMEOPS)
    def tick_deed(self) -> Response:
        tick = body(DeedTick)
        self.monitor.tick_deed(tick.table, tick.city, tick.given_to)
        return ok()

    @post("/gameops/receive", Role.GAMEOPS)
    def receive(self) -> Response:
        chosen = body(AlertChoice)
        self.monitor.receive(chosen.table, chosen.keys)
        return ok()

    @post("/gameops/acknowledge", Role.GAMEOPS)
    def acknowledge(self) -> Response:
        answer = body(AlertAnswer)
        self.monitor.acknowledge(answer.table, dict.fromkeys(answer.keys, answer.note.strip()), caller_name())
        return ok()

    @get("/metrics", *STAFF)
    def metrics(self) -> Response:
        from pi_app.gameops.metrics import exposition

        return Response(exposition(self.monitor), content_type="text/plain; version=0.0.4; charset=utf-8")

    def _asked_table(self) -> str:
        asked = request.args.get("table")
        name = next((status.name for status in self.monitor.overview().tables if asked in (status.name, None)), None)
        return name or abort(404, "No such table has been heard.")


@dataclass
class ShiftRoutes:
    refs: Presence

    @post("/ref/present", Role.REF)
    def present(self) -> Response:
        self.refs.report(body(PageReport).page, [Viewer(caller_name())], ON_SHIFT_SECONDS)
        return ok()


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

    @get("/gameops/push", *STAFF)
    def targets(self) -> Response:
        targets = [
            {"id": target.digest, "removable": target.removable, **msgspec.structs.asdict(target.health())}
            for target in self.push.targets
        ]
        return json_reply({"targets": targets, "everything": self.push.everything})

    @post("/gameops/push", *STAFF)
    def add_target(self) -> Response:
        self.push.add(body(NewTarget).url)
        return self.targets()

    @post("/gameops/push/remove", *STAFF)
    def remove_target(self) -> Response:
        self.push.remove(body(TargetChoice).id or "")
        return self.targets()

    @post("/gameops/test-push", *STAFF)
    def test_push(self) -> Response:
        if not self.push.targets:
            raise Refusal("no_push", "There is nowhere to push to. Add a target on this page, or with --alert.")
        if not self._testing.acquire(blocking=False):
            raise Busy("too_many_requests", "A test is already on its way.")
        try:
            return json_reply(self.push.test(body(TargetChoice).id if request.get_data() else None))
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
    recorder: PlayRecorder
    maps: MapCache
    pdfs: PdfMaker
    event: LiveEvent

    @get("/gameops/report", *STAFF)
    def report_page(self) -> str:
        play = self.recorder.snapshot()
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
        play = self.recorder.snapshot()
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
            msgspec.json.encode(exports.record(self.recorder.snapshot(), self.event.zone)),
            "application/json",
        )

    @get("/gameops/export/<sheet>.csv", *STAFF)
    def as_csv(self, sheet: str) -> Response:
        if sheet not in exports.SHEETS:
            abort(404, f"There is no such sheet. Choose from {', '.join(exports.SHEETS)}.")
        return download(f"{sheet}.csv", exports.sheet(self.recorder.snapshot(), sheet, self.event.zone), "text/csv")
