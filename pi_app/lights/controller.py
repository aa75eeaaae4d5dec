"""The lights as a whole: the show for pages and, if the table has one, the string of LEDs."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from pi_app.base.health import Health
from pi_app.base.threads import ChangeSignal
from pi_app.games.ports import RoomPort
from pi_app.lights.controls import Controls, LedGeometry, LightSettings
from pi_app.lights.mask import LedMask, MappingSignal

if TYPE_CHECKING:
    from pi_app.lights.scene import Pixels
    from pi_app.lights.show import PageFrames, Show
    from pi_app.lights.strip import LedStrip

NO_LEDS = "No LEDs are set up. Name them in the settings, or with --lights."


class LitRoom(RoomPort, Protocol):
    """What the lights know of the table."""

    def geometry(self) -> LedGeometry:
        """Returns the same object until another board is adopted, so callers can cache by identity."""

    def wonders(self) -> list[str]: ...


class CameraLink(NamedTuple):
    """What the LEDs share with the camera. `capture` returns its next frame, in the pixels of the board's picture."""

    mask: LedMask
    mapping: MappingSignal
    capture: Callable[[], Pixels | None]


class LightController:
    """Owns the show and the LED string. `target` is "spi", a ddp:// address, or None for no LEDs.

    `spi` makes a stand-in for the Pi's own bus. NumPy is slow to load, so a table with no LEDs makes no show until a
    page asks for one.
    """

    def __init__(
        self,
        target: str | None,
        settings: LightSettings,
        data: Path,
        room: LitRoom,
        changes: ChangeSignal,
        camera: CameraLink,
        spi: Callable[[], Any] | None = None,
    ) -> None:
        self.room = room
        self.changes = changes
        self.controls = Controls(data)
        self._started_at = room.now()
        self.strip: LedStrip | None = None
        if target is not None:
            from pi_app.lights.drivers import driver_for
            from pi_app.lights.safety import PowerSupply
            from pi_app.lights.strip import LedStrip

            driver = driver_for(target, settings.order, spi)
            self.strip = LedStrip(self._show, self.controls, PowerSupply(settings), driver, *camera)

    @cached_property
    def page_frames(self) -> PageFrames:
        from pi_app.lights.show import PageFrames

        return PageFrames(self._show)

    def health(self) -> Health:
        return self.strip.health() if self.strip else Health("Lights", "absent", NO_LEDS)

    @cached_property
    def _show(self) -> Show:
        from pi_app.lights.show import Show

        return Show(self.room, self.changes, self.room.geometry, self.controls, self._started_at)
