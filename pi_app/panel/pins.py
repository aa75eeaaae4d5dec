"""Where the panel is wired, by BCM number. hardware/lights/panel.yml draws the same pins."""

from __future__ import annotations

from msgspec import Struct

BUTTONS = {"confirm": 17, "undo": 27, "shutdown": 22}
STREAK_LAMPS = (5, 6, 13, 19, 16, 26, 20)
READY_LAMP = 23
HEALTH_LAMP = 21
BUZZER = 24


class PanelSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The `[panel]` section. A panel that is not `enabled` leaves every pin alone."""

    enabled: bool = True
    buzzer: bool = True
