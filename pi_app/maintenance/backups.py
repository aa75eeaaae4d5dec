"""Backups, and the folders that hold them.

A backup is one zip with the journal, the settings, the keys and whatever the devices have learned. Backups are
numbered, not dated, because the Pi may not know the date.
"""

from __future__ import annotations

import io
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

import msgspec
from msgspec import Struct

from pi_app.base.errors import Problem
from pi_app.base.files import write_durably
from pi_app.table.data_folder import JOURNAL, game_of, require_every_entry
from pi_app.table.event import read_details
from pi_app.table.journal import Journal

FORMAT = 2
MANIFEST = "backup.json"
# Release 0.1.0 drafted each backup in a folder with this prefix.
TEMP_PREFIX = ".half-made-"
LARGEST_UNPACKED = 1024**3
# The data folder's small files, by their paths within it. Photos and half-traced maps are left out.
INCLUDED_FILES = re.compile(r"(?!tracing/)([\w-]+/)?[\w-][\w.-]*\.(json|toml|crt|pem)", re.ASCII)


NUMBERED = re.compile(r"(\d{4,})\.zip")


class Manifest(Struct, frozen=True):
    """A backup's description: its count of commands, and the `wall` time of the last one that had a date.

    `game` is the same in every backup of one game, and is 0 where that is not known. `event` is its event's name.
    """

    commands: int = 0
    wall: float | None = None
    format: int = FORMAT
    game: int = 0
    event: str = ""


def make_backup(data: Path) -> tuple[Manifest, bytes]:
    """Back up a data folder in memory, even while its table runs. A damaged game never displaces a whole one."""
    if not (data / JOURNAL).exists():
        raise Problem(f"There is no game in {data} to back up. Check --data.")
    require_every_entry(data)
    with closing(Journal.copy_of(data / JOURNAL)) as journal:
        journal.verify()
        return pack(data, journal)


def small_files(data: Path) -> list[str]:
    """The names of all that a backup holds beside the journal."""
    names = (path.relative_to(data).as_posix() for path in (*data.glob("*"), *data.glob("*/*")))
    return sorted(filter(INCLUDED_FILES.fullmatch, names))


def pack(data: Path, journal: Journal) -> tuple[Manifest, bytes]:
    last, dated = journal.last(), journal.last_dated()
    manifest = Manifest(
        last.seq if last else 0, dated.wall if dated else None, game=game_of(journal), event=read_details(data).name
    )
    try:
        with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.writestr(zipfile.ZipInfo(MANIFEST), msgspec.json.encode(manifest))
            archive.writestr(zipfile.ZipInfo(JOURNAL), journal.serialize(), zipfile.ZIP_DEFLATED)
            for name in small_files(data):
                archive.write(data / name, name)
    except OSError as error:
        raise Problem(f"{error.filename} could not be read for the backup: {error.strerror}.") from error
    return manifest, packed.getvalue()


def write_backup(data: Path, destination: Path) -> Manifest:
    """`destination` is written atomically."""
    manifest, packed = make_backup(data)
    try:
        write_durably(destination, packed)
    except OSError as error:
        raise Problem(f"{destination} could not be written: {error.strerror}.") from error
    return manifest


def read_manifest(backup: Path) -> Manifest:
    with _opened(backup) as (_, _, manifest):
        return manifest


def unpack(backup: Path | IO[bytes], folder: Path) -> None:
    with _opened(backup) as (archive, members, _):
        for name in {JOURNAL, *filter(INCLUDED_FILES.fullmatch, members)} - {MANIFEST}:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with archive.open(members[name]) as packed, (folder / name).open("wb") as file:
                shutil.copyfileobj(packed, file)
            (folder / name).chmod(0o600)


def _members(archive: zipfile.ZipFile) -> dict[str, str]:
    """The zip's own name for each file of the backup, which a file manager may have put inside a folder."""
    paths = {PurePosixPath(name.replace("\\", "/")): name for name in archive.namelist()}
    roots = [path.parent for path in paths if path.name == MANIFEST and path.with_name(JOURNAL) in paths]
    if len(roots) > 1:
        raise Problem("That zip holds more than one backup. Zip the one to restore by itself.")
    return {
        str(path.relative_to(root)): name for root in roots for path, name in paths.items() if path.is_relative_to(root)
    }


@contextmanager
def _opened(backup: Path | IO[bytes]) -> Iterator[tuple[zipfile.ZipFile, dict[str, str], Manifest]]:
    try:
        with zipfile.ZipFile(backup) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                raise Problem(f"That backup unpacks to more than the limit of {LARGEST_UNPACKED // 2**30} GB.")
            members = _members(archive)
            with archive.open(members[MANIFEST]) as file:
                manifest = msgspec.json.decode(file.read(4096), type=Manifest)
            if manifest.format > FORMAT:
                raise Problem(f"That backup has format {manifest.format}. Upgrade Wonder Table to open it.")
            yield archive, members, manifest
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, ValueError, msgspec.DecodeError) as error:
        raise Problem("That is not a whole Wonder Table backup. Choose the zip as the table made it.") from error
    except OSError as error:
        raise Problem(f"That backup could not be unpacked: {error.strerror}.") from error


class BackupListing(Struct, frozen=True):
    id: str
    place: str
    commands: int
    wall: float | None
    game: int
    event: str


@dataclass(frozen=True)
class BackupFolder:
    """A folder of numbered backups. `key` names it in ids, and `place` names it for a ref."""

    key: str
    place: str
    folder: Path

    def backups(self) -> list[Path]:
        """The backups in the folder, newest first."""
        numbered = [path for path in self.folder.glob("*.zip") if NUMBERED.fullmatch(path.name)]
        return sorted(numbered, key=lambda path: int(path.stem), reverse=True)

    def next_path(self) -> Path:
        return self.folder / f"{max((int(path.stem) for path in self.backups()), default=0) + 1:04}.zip"

    def keep_only(self, count: int) -> None:
        for path in self.backups()[count:]:
            path.unlink()

    def remove_partial_backups(self) -> None:
        """Remove what a power cut or a pulled stick left of a half-made backup. Call it while none is being made."""
        for scratch in self.folder.glob(f"{TEMP_PREFIX}*"):
            shutil.rmtree(scratch, ignore_errors=True)
        for draft in self.folder.glob(".*.zip.*"):
            draft.unlink()

    def size(self) -> int:
        """The folder's size in bytes, skipping any file that is deleted meanwhile."""
        total = 0
        for path in self.folder.rglob("*"):
            with suppress(OSError):
                total += path.stat().st_size
        return total

    def id_of(self, backup: Path) -> str:
        return f"{self.key}-{backup.stem}"

    def listed(self) -> list[BackupListing]:
        found = []
        for path in self.backups():
            with suppress(Problem):
                manifest = read_manifest(path)
                found.append(
                    BackupListing(
                        self.id_of(path), self.place, manifest.commands, manifest.wall, manifest.game, manifest.event
                    )
                )
        return found


def past_events(data: Path) -> BackupFolder:
    return BackupFolder("event", "Past event", data / "events")


def on_card(data: Path) -> BackupFolder:
    return BackupFolder("card", "On the Pi", data / "backups")
