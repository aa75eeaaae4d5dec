"""The forecast's page, which sets the table's rules beside a trial set."""

from __future__ import annotations

from dataclasses import dataclass

from flask import Response
from msgspec import Struct

from pi_app.forecast.process import Forecaster, Job, Status
from pi_app.forecast.runs import MOST_MOVES, MOST_PLAYERS, MOST_RUNS, Scenario
from pi_app.games.attunement.commands import SetHouseRules
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.house_rules import HouseRules
from pi_app.games.attunement.rules.changes import changed_rules
from pi_app.games.interface import Role
from pi_app.table.table import Table
from pi_app.web.routing import Tool, body, get, json_reply, page, post
from pi_app.web.streams import Streams

TOOL = Tool("Forecast", "/ref/forecast", "What to stock, and how the rules could be abused", "rules")
PROGRESS_SECONDS = 0.3


class ForecastRequest(Struct, forbid_unknown_fields=True):
    """`trial` has the rules that differ from the table's. With it, the forecast is made for both sets."""

    scenario: Scenario = Scenario()
    trial: SetHouseRules | None = None


class ForecastDocument(Struct, frozen=True):
    """`rules` are the table's as they are now, which may differ from those of the last forecast."""

    rules: HouseRules
    status: Status


@dataclass
class ForecastRoutes:
    table: Table
    forecaster: Forecaster
    streams: Streams

    @get(TOOL.href, Role.REF)
    def forecast_page(self) -> str:
        usual = Scenario(players=Scenario().players_on(self.table.snapshot.state(GAME)))
        most = {"players": MOST_PLAYERS, "moves": MOST_MOVES, "runs": MOST_RUNS}
        return page(TOOL.title, "ref/forecast/page.js", "ref/forecast/forecast.css", usual=usual, most=most)

    @get("/api/forecast", Role.REF)
    def latest(self) -> Response:
        return json_reply(self._document())

    @get("/api/forecast/live", Role.REF)
    def live(self) -> Response:
        return self.streams.live("forecast", self._document, stale_in=PROGRESS_SECONDS)

    @post("/api/forecast", Role.REF)
    def start(self) -> Response:
        asked, state = body(ForecastRequest), self.table.snapshot.state(GAME)
        trial = changed_rules(state.house_rules, asked.trial) if asked.trial else state.house_rules
        rule_sets = [state.house_rules] if trial == state.house_rules else [state.house_rules, trial]
        self.forecaster.start(Job(state.board, rule_sets, asked.scenario))
        return self.latest()

    @post("/api/forecast/stop", Role.REF)
    def stop(self) -> Response:
        self.forecaster.stop()
        return self.latest()

    def _document(self) -> ForecastDocument:
        return ForecastDocument(self.table.snapshot.state(GAME).house_rules, self.forecaster.status())
