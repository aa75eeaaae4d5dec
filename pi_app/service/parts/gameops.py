"""GameOps: their pages, and the ways that alerts reach them."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from pi_app.gameops.alerts import Alerts
from pi_app.gameops.broker import Broker, BrokerSettings
from pi_app.gameops.push import Push
from pi_app.gameops.uplink import Uplink
from pi_app.gameops.watch import OwnTable
from pi_app.web.gameops import hinting, pushing, reporting, watching
from pi_app.web.site import Tool

if TYPE_CHECKING:
    from pi_app.service.service import Service

TOOLS = (
    Tool("Hints for the ghosts", "/gameops/hints", "Moves that would succeed now, and how to close the Wheel."),
    Tool("GameOps's page", "/gameops", "What GameOps sees, and a test of their push alerts."),
    Tool("The event's report", "/gameops/report", "Survivors, payouts, a replay of the map, and exports."),
)


class GameOpsSettings(Struct, frozen=True, forbid_unknown_fields=True):
    push: Literal["calls", "all"] = "calls"


def attach(service: Service) -> None:
    settings, site = service.settings, service.site
    broker = settings.section("broker", BrokerSettings)
    alerts = Alerts(service.table, settings.data)
    own = OwnTable(broker.user or "Wonder Table", service.table, alerts, site.health)
    everything = settings.section("gameops", GameOpsSettings).push == "all"
    push = Push(own, settings.alerts, settings.data, everything=everything)

    site.reports["alerts"] = alerts.on_cards
    site.tools += TOOLS
    site.health.append(alerts.health)
    pages = watching.routes(own, console=False), pushing.routes(push), reporting.routes(own.ledger), hinting.blueprint
    for blueprint in pages:
        service.app.register_blueprint(blueprint)

    for target in push.targets:
        site.health.append(target.health)
        service.run_in_background(target.name, partial(push.run, target))

    if broker != BrokerSettings():
        uplink = Uplink(own, Broker(broker, settings.data), site.keys.table)
        site.health.append(uplink.health)
        uplink.start()
        service.cleanup.callback(uplink.stop)
        service.run_in_background("uplink", uplink.run)
