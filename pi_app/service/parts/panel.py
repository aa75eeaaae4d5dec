"""The ref's panel: on a Pi's own pins, or on a simulator's."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING

from pi_app.health import Health
from pi_app.panel import pi
from pi_app.panel.keeper import Keeper
from pi_app.panel.pins import PanelSettings
from pi_app.ref_desk import PanelDesk

if TYPE_CHECKING:
    from pi_app.panel.panel import Panel
    from pi_app.service.service import Service

log = logging.getLogger(__name__)


def attach(service: Service) -> None:
    settings = service.settings.section("panel", PanelSettings)
    if not settings.enabled or (service.hardware.pins is None and not pi.is_pi()):
        why = "This computer has no GPIO header." if settings.enabled else "It is turned off in settings.toml."
        service.site.health.append(lambda: Health("Panel", "absent", why))
        return
    keeper = Keeper(partial(_open_panel, service, settings), service.table.changes, partial(_all_is_well, service))
    service.site.health.append(keeper.health)
    service.run_in_background("panel", keeper.run)


@contextmanager
def _open_panel(service: Service, settings: PanelSettings) -> Iterator[Panel]:
    from pi_app.panel.panel import Panel

    with ExitStack() as opened:
        # Only the Pi's own pins may ever reach the Pi's own power.
        if service.hardware.pins is None:
            pins, power_off = opened.enter_context(closing(pi.header_pins())), pi.power_off
        else:
            pins, power_off = service.hardware.pins, service.hardware.power_off or _stay_on
        desk = PanelDesk(service.table, service.site.desk)
        yield opened.enter_context(closing(Panel(pins, desk, power_off, buzzer=settings.buzzer)))


def _stay_on() -> None:
    log.info("A real panel would now shut the Pi down.")


def _all_is_well(service: Service) -> bool:
    return not service.table.trouble and all(check().status != "trouble" for check in service.site.health)
