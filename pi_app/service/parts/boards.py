"""The ref's pages for changing the board and tracing a new one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pi_app.boards.tracing.easel import Easel
from pi_app.web.board_offers import Offers
from pi_app.web.boards import board_routes
from pi_app.web.site import Tool
from pi_app.web.tracing import TracingRoutes

if TYPE_CHECKING:
    from pi_app.service.service import Service


def attach(service: Service) -> None:
    offers = Offers(service.table)
    service.app.register_blueprint(board_routes(offers))
    service.app.register_blueprint(TracingRoutes(Easel(service.settings.data / "tracing"), offers).blueprint())
    service.site.tools.append(
        Tool("Board", "/ref/board", "Trace your own map, change the roster or texts, or download")
    )
