"""GameOps: their page, and the ways that alerts reach them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pi_app.gameops.alerts import Alerts

if TYPE_CHECKING:
    from pi_app.service.service import Service


def attach(service: Service) -> None:
    service.site.reports["alerts"] = Alerts(service.table, service.settings.data).on_cards
