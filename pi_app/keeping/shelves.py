"""Folders of backups. They are numbered, not dated, because the Pi may not know the date."""

from __future__ import annotations

import re
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from msgspec import Struct

from pi_app.keeping.backup import SCRATCH, read_manifest
from pi_app.problem import Problem

NUMBERED = re.compile(r"(\d{4,})\.zip")


class Shelved(Struct, frozen=True):
    id: str
    place: str
    commands: int
    wall: float | None


@dataclass(frozen=True)
class Shelf:
    """`key` names it in ids, and `place` names it for a ref."""

    key: str
    place: str
    folder: Path

    def backups(self) -> list[Path]:
        """Newest first."""
        numbered = [path for path in self.folder.glob("*.zip") if NUMBERED.fullmatch(path.name)]
        return sorted(numbered, key=lambda path: int(path.stem), reverse=True)

    def next_path(self) -> Path:
        return self.folder / f"{max((int(path.stem) for path in self.backups()), default=0) + 1:04}.zip"

    def keep_only(self, count: int) -> None:
        for path in self.backups()[count:]:
            path.unlink()

    def sweep(self) -> None:
        """Remove what a power cut or a pulled stick left of a half-made backup. Call it while none is being made."""
        for scratch in self.folder.glob(f"{SCRATCH}*"):
            shutil.rmtree(scratch, ignore_errors=True)

    def size(self) -> int:
        """In bytes. A file that is deleted meanwhile counts for nothing."""
        total = 0
        for path in self.folder.rglob("*"):
            with suppress(OSError):
                total += path.stat().st_size
        return total

    def id_of(self, backup: Path) -> str:
        return f"{self.key}-{backup.stem}"

    def listed(self) -> list[Shelved]:
        found = []
        for path in self.backups():
            with suppress(Problem):
                manifest = read_manifest(path)
                found.append(Shelved(self.id_of(path), self.place, manifest.commands, manifest.wall))
        return found


def past_events(data: Path) -> Shelf:
    return Shelf("event", "Past event", data / "events")


def on_card(data: Path) -> Shelf:
    return Shelf("card", "On the Pi", data / "backups")
