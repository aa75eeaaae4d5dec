"""The ref's page for the printable kit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pi_app.printing.press import Press
from pi_app.web.printing import printing_routes
from pi_app.web.site import Tool

if TYPE_CHECKING:
    from pi_app.service.service import Service


def attach(service: Service) -> None:
    service.app.register_blueprint(printing_routes(Press()))
    service.site.tools.append(Tool("Print", "/ref/print", "The map, stickers, skill slips, seat cards and your crib"))
