"""An uploaded board: loose files or a zip, holding a whole board or a few files that change the current one."""

from __future__ import annotations

import io
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from pi_app.boards.artwork import SETTINGS
from pi_app.boards.folder import BoardFolder, read_board
from pi_app.boards.sheet import FileError, InvalidFiles
from pi_app.boards.writing import board_files, write_folder

LARGEST_UPLOAD = 36 * 1024 * 1024
MOST_FILES = 100
LONGEST_FILE_NAME = 200
SHEETS = frozenset(
    f"{name}.csv" for name in ("cities", "routes", "wonders", "links", "concepts", "magisteria", "roster")
)
BOARD_FILES = SHEETS | {SETTINGS, "texts.toml"}
MAP_FILE_ENDINGS = (SETTINGS, "cities.csv", "routes.csv", ".jpg", ".jpeg", ".png", ".webp", ".json")


@dataclass(frozen=True)
class BoardUpload:
    """Files by their lower-case names, with no folders."""

    files: Mapping[str, bytes]

    @classmethod
    def unpack(cls, uploads: Iterable[tuple[str, bytes]]) -> BoardUpload:
        """From (name, contents) pairs, any of which may be a zip. Raises `InvalidFiles`."""
        files: dict[str, bytes] = {}
        for count, (path, data) in enumerate((each for upload in uploads for each in _unzipped(*upload)), 1):
            name = _base_name(path)
            if name in files and files[name] != data:
                raise _invalid(name, "There are two files of this name. Send one board at a time.")
            files[name] = data
            if count > MOST_FILES or sum(map(len, files.values())) > LARGEST_UPLOAD:
                raise _too_large(name)
        if not files.keys() & BOARD_FILES:
            cause = f"None of these is a board's file. They are named {', '.join(sorted(BOARD_FILES))}."
            raise _invalid(next(iter(files), "The upload"), cause)
        return cls(files)

    @property
    def whole(self) -> bool:
        return {SETTINGS, "cities.csv"} <= self.files.keys()

    @property
    def same_map(self) -> bool:
        """Whether the upload leaves the physical map unchanged, so that nothing need be reprinted."""
        return not any(name.endswith(MAP_FILE_ENDINGS) for name in self.files)

    @property
    def unread(self) -> list[str]:
        """Spreadsheets that were sent under a name that no board uses."""
        return sorted(name for name in self.files.keys() - SHEETS if name.endswith((".csv", ".xlsx", ".xls", ".ods")))

    def read(self, current: BoardFolder) -> BoardFolder:
        """The board that it holds, or else `current` with these files in place of its own. Raises `InvalidFiles`."""
        with tempfile.TemporaryDirectory(prefix="wondertable-") as scratch:
            write_folder(Path(scratch), self.files if self.whole else {**board_files(current), **self.files})
            return read_board(Path(scratch))


def zipped(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in sorted(files):
            archive.writestr(name, files[name])
    return data.getvalue()


def _unzipped(name: str, data: bytes) -> Iterator[tuple[str, bytes]]:
    if not name.lower().endswith(".zip"):
        yield from [(name, data)] * _is_real_file(name)
        return
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [each for each in archive.infolist() if not each.is_dir() and _is_real_file(each.filename)]
            if len(members) > MOST_FILES or sum(each.file_size for each in members) > LARGEST_UPLOAD:
                raise _too_large(name)
            for member in members:
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise NotImplementedError
                with archive.open(member) as file:
                    yield member.filename, file.read(member.file_size)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise _invalid(name, "This zip is damaged, locked or of a rare kind. Send its files loose.") from error


def _base_name(path: str) -> str:
    return PurePosixPath(path.replace("\\", "/")).name.lower()


def _is_real_file(path: str) -> bool:
    """False for the hidden and lock files that macOS and spreadsheets leave beside the real ones."""
    name = _base_name(path)
    return 0 < len(name.encode()) <= LONGEST_FILE_NAME and name.isprintable() and not name.startswith((".", "~$"))


def _too_large(name: str) -> InvalidFiles:
    return _invalid(name, f"A board may have {MOST_FILES} files and {LARGEST_UPLOAD // 2**20} MB in all. Send less.")


def _invalid(name: str, cause: str) -> InvalidFiles:
    return InvalidFiles([FileError(name, None, cause)])
