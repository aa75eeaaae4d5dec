"""How a table is set up. A flag overrides the same key under [table] in settings.toml."""

from __future__ import annotations

import ipaddress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct

from pi_app.gameops.broker import BrokerSettings
from pi_app.gameops.push import GameOpsSettings
from pi_app.lights.controls import LightSettings
from pi_app.maintenance.scheduler import BackupSettings
from pi_app.maintenance.settings_file import SettingsFile
from pi_app.panel.pins import PanelSettings
from pi_app.vision.settings import CameraSettings

T = TypeVar("T")


class TableSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The `[table]` section. An empty text is none, and `board` is relative to the data folder."""

    host: str = "0.0.0.0"
    port: Annotated[int, Meta(ge=0, le=65535)] = 8080
    board: str = ""
    camera: str = ""
    seats: tuple[str, ...] = ()
    lights: str = ""
    alerts: tuple[str, ...] = ()
    staff_networks: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for network in self.staff_networks:
            try:
                ipaddress.ip_network(network, strict=False)
            except ValueError:
                raise ValueError(f'`staff_networks` has "{network}", but a network looks like 10.42.0.0/24') from None


SECTIONS: dict[str, type[Struct]] = {
    "table": TableSettings,
    "camera": CameraSettings,
    "lights": LightSettings,
    "panel": PanelSettings,
    "gameops": GameOpsSettings,
    "broker": BrokerSettings,
    "backups": BackupSettings,
}


@dataclass(frozen=True)
class Settings:
    data: Path
    board: Path | None = None
    host: str = "127.0.0.1"
    port: int = 0
    camera: str | None = None
    seats: tuple[str, ...] = ()
    lights: str | None = None
    alerts: tuple[str, ...] = field(default=(), repr=False)
    ref_token: str | None = field(default=None, repr=False)
    staff_networks: tuple[str, ...] = ()

    @classmethod
    def of(cls, data: Path, table: TableSettings, flags: dict[str, Any]) -> Settings:
        stored: dict[str, Any] = {
            "host": table.host,
            "port": table.port,
            "board": data / table.board if table.board else None,
            "camera": table.camera or None,
            "seats": table.seats,
            "lights": table.lights or None,
            "alerts": table.alerts,
            "staff_networks": table.staff_networks,
        }
        given = {name: value for name, value in flags.items() if value not in (None, ())}
        return cls(data, **(stored | given))

    @property
    def file(self) -> SettingsFile:
        return SettingsFile(self.data, SECTIONS)

    def section(self, name: str, kind: type[T]) -> T:
        return self.file.section(name, kind)
