"""How a table is set up. A flag overrides the same key under [table] in settings.toml."""

from __future__ import annotations

import ipaddress
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct, ValidationError, convert

from pi_app.base.errors import Problem
from pi_app.base.health import Health
from pi_app.gameops.broker import Broker, BrokerSettings
from pi_app.gameops.push import GameOpsSettings, PushTarget
from pi_app.lights.controls import LightSettings
from pi_app.maintenance.scheduler import BackupSettings
from pi_app.maintenance.settings_file import SettingsFile, Values
from pi_app.panel.pins import PanelSettings
from pi_app.table.data_folder import port_in_use
from pi_app.vision.settings import CameraSettings
from pi_app.web.server import listen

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
    """`unusable` says what is wrong with each section of the file that is being ignored, or with `lights`."""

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
    unusable: Mapping[str, str] = field(default_factory=dict)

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

    @classmethod
    def usable(cls, data: Path, flags: dict[str, Any]) -> Settings:
        """A mistake in one part's settings costs only that part. Raises `Problem` for one in where to listen."""
        file = SettingsFile(data, SECTIONS)
        unusable = file.unusable_sections()
        try:
            table = convert(_without_mistyped_devices(file.salvage_section("table")), TableSettings)
        except ValidationError:
            raise Problem(unusable["table"]) from None
        # The link to the console reports its own, since a ref can mend it by joining while the table runs.
        unusable.pop("broker", None)
        settings = cls.of(data, table, flags)
        if settings.lights and not flags.get("lights"):
            try:
                _require_lights(settings.lights)
            except Problem as problem:
                unusable["lights"] = str(problem)
        # The defaults might draw more than the supply can give.
        return replace(settings, lights=None if "lights" in unusable else settings.lights, unusable=unusable)

    @property
    def file(self) -> SettingsFile:
        return SettingsFile(self.data, SECTIONS, self._require_usable)

    def section(self, name: str, kind: type[T]) -> T:
        return kind() if name in self.unusable else self.file.section(name, kind)

    def health(self) -> Health:
        fix = "The table runs without that. Mend it under Checks, backups and settings."
        return Health("Settings", "trouble", " ".join([*self.unusable.values(), fix]))

    def _require_usable(self, section: str, key: str, values: Values) -> None:
        table = values["table"]
        match section, key:
            case "table", "lights" if table["lights"]:
                _require_lights(table["lights"])
            case "table", "alerts":
                for number, url in enumerate(table["alerts"], start=1):
                    PushTarget(url, number).require_usable()
            case "table", "host" | "port":
                # The table's own port is free by the time that it restarts.
                listen(table["host"], 0 if table["port"] == port_in_use(self.data) else table["port"]).close()
            case "broker", _ if (broker := convert(values["broker"], BrokerSettings)) != BrokerSettings():
                Broker(broker, self.data)


def _without_mistyped_devices(table: dict[str, Any]) -> dict[str, Any]:
    """The `[table]` section, less such slips as one alert's URL with no brackets around it."""
    kept = dict(table)
    for key in table.keys() & {"camera", "seats", "lights", "alerts"}:
        try:
            convert({key: table[key]}, TableSettings)
        except ValidationError:
            del kept[key]
    return kept


def _require_lights(target: str) -> None:
    from pi_app.lights.drivers import driver_for

    driver_for(target, LightSettings().order)
