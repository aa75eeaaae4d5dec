"""How a table is set up: its flags, and a section of settings.toml for each part."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

import msgspec

from pi_app.boards.sheet import read_text
from pi_app.problem import Problem

FILE = "settings.toml"
T = TypeVar("T")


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

    def section(self, name: str, kind: type[T]) -> T:
        """The `[name]` table of the data folder's settings file. If it is absent, `kind`'s defaults."""
        path = self.data / FILE
        try:
            sections = tomllib.loads(read_text(path)) if path.exists() else {}
            return msgspec.convert(sections.get(name, {}), kind)
        except tomllib.TOMLDecodeError as error:
            raise Problem(f"{path} is not valid TOML: {error}.") from error
        except msgspec.ValidationError as error:
            raise Problem(f"{path}, in [{name}]: {str(error).replace('`$.', '`')}.") from error
