"""The seat boxes."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pi_app.seats.boxes import Boxes

if TYPE_CHECKING:
    from pi_app.service.service import Service


def attach(service: Service) -> None:
    boxes = Boxes(partial(service.site.seats.port, via="box"), service.settings.seats)
    if service.settings.seats:
        service.run_in_background("seat boxes", partial(boxes.run, service.table.changes))
