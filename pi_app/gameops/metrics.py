"""A monitor's tables in Prometheus's text format."""

from __future__ import annotations

from collections.abc import Iterator

from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.metrics_core import GaugeMetricFamily
from prometheus_client.registry import Collector

from pi_app.gameops.monitor import Monitor, TableDetail, TableStatus

# An undo lowers the totals, so even they are gauges. Each has a `table` label, and any named here.
GAUGES = {
    "up": ("1 while the table is being heard, and 0 when it is lost.",),
    "streak": ("Failures in a row, as last heard.",),
    "open_alerts": ("Alerts that nobody has acknowledged.",),
    "device_trouble": ("1 for a device in use that is in trouble.", "device"),
    "longest_streak": ("The highest that the streak has been.",),
    "moves": ("Paid moves in force.",),
    "failures": ("Failed moves in force.",),
    "drachma_taken": ("What the moves in force cost.",),
    "quintessence_paid": ("What the moves in force paid.", "element"),
    "cities_attuned": ("Attuned cities.", "magisterium"),
    "golden_arcs": ("Golden arcs of the Wheel's twelve.",),
}

Sample = tuple[str, int, *tuple[str, ...]]


class TableCollector(Collector):
    def __init__(self, monitor: Monitor) -> None:
        self._monitor = monitor

    def collect(self) -> list[GaugeMetricFamily]:
        families = {
            name: GaugeMetricFamily(f"wondertable_{name}", meaning, labels=["table", *labels])
            for name, (meaning, *labels) in GAUGES.items()
        }
        for table in self._monitor.overview().tables:
            for name, value, *labels in _samples(table, self._monitor.detail(table.name)):
                families[name].add_metric([table.name, *labels], value)
        return list(families.values())


def exposition(monitor: Monitor) -> bytes:
    registry = CollectorRegistry()
    registry.register(TableCollector(monitor))
    return generate_latest(registry)


def _samples(table: TableStatus, detail: TableDetail) -> Iterator[Sample]:
    yield "up", not table.lost
    if summary := detail.summary:
        yield "streak", summary.streak
        yield "open_alerts", summary.unlisted + sum(alert.open for alert in summary.alerts)
        devices = {device.name: device.status for device in summary.health if device.status != "absent"}
        yield from (("device_trouble", status == "trouble", name) for name, status in devices.items())
    if play_stats := detail.play_stats:
        totals = play_stats.totals
        yield "longest_streak", totals.longest_streak
        yield "moves", totals.moves
        yield "failures", totals.failures
        yield "drachma_taken", totals.drachma
        yield from (("quintessence_paid", amount, element) for element, amount in totals.paid.items())
        yield from (("cities_attuned", share.attuned, share.name) for share in play_stats.magisteria)
        yield "golden_arcs", len(play_stats.golden_arcs)
