"""After the event: its report, the map's history and the exports."""

from __future__ import annotations

import msgspec
from flask import Blueprint, Response, abort

from pi_app.gameops import exports
from pi_app.gameops.account import account
from pi_app.gameops.ledger import Ledger
from pi_app.games.attunement.game import GAME
from pi_app.web.access import allow, caller
from pi_app.web.gameops import STAFF
from pi_app.web.replies import page
from pi_app.web.site import site


def routes(ledger: Ledger) -> Blueprint:
    blueprint = Blueprint("gameops_report", __name__)

    @blueprint.get("/gameops/report")
    @allow(*STAFF)
    def report() -> str:
        book = ledger.book()
        data = {
            "role": caller().role,
            "account": account(book),
            "frames": exports.map_history(book),
            "sheets": list(exports.SHEETS),
            "chart": site().charts.current().chart.version,
        }
        styles = "gameops/gameops.css", "gameops/report.css"
        return page("The event's report", "gameops/report.js", *styles, **msgspec.to_builtins(data))

    @blueprint.get("/gameops/export/report.pdf")
    @allow(*STAFF)
    def as_pdf() -> Response:
        from pi_app.printing.event_report import event_report

        book = ledger.book()
        state, told = book.snapshot.state(GAME), account(book)
        files = site().table.journal.files(*state.board.artwork.digests)
        pdf = event_report(state, files, told.standing, told.figures, told.sections)
        return _download("report.pdf", pdf, "application/pdf")

    @blueprint.get("/gameops/export/event.json")
    @allow(*STAFF)
    def as_json() -> Response:
        return _download("event.json", msgspec.json.encode(exports.record(ledger.book())), "application/json")

    @blueprint.get("/gameops/export/<sheet>.csv")
    @allow(*STAFF)
    def as_csv(sheet: str) -> Response:
        if sheet not in exports.SHEETS:
            abort(404, f"There is no such sheet. Choose from {', '.join(exports.SHEETS)}.")
        return _download(f"{sheet}.csv", exports.sheet(ledger.book(), sheet), "text/csv")

    return blueprint


def _download(name: str, data: bytes, mimetype: str) -> Response:
    return Response(data, mimetype=mimetype, headers={"Content-Disposition": f'attachment; filename="{name}"'})
