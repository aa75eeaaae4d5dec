"""The seat boxes."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pi_app.seats.boxes import Boxes
from pi_app.seats.discovery import system_ports
from pi_app.seats.report import health
from pi_app.web.boxes import TOOL, routes

if TYPE_CHECKING:
    from pi_app.service.service import Service

SEARCH_USB = "auto"


def attach(service: Service) -> None:
    asked, changes = service.settings.seats, service.table.changes
    boxes = Boxes(
        port=partial(service.site.seats.port, via="box"),
        announce=changes.ring,
        named=[path for path in asked if path != SEARCH_USB],
        list_ports=(service.hardware.serial_ports or system_ports) if SEARCH_USB in asked else None,
    )
    service.app.register_blueprint(routes(boxes))
    service.site.tools.append(TOOL)
    service.site.health.append(partial(health, boxes))
    if asked:
        service.run_in_background("seat boxes", partial(boxes.run, changes))
