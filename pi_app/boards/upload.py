"""An uploaded board: loose files or a zip, holding a whole board or a few files that change the current one."""

from __future__ import annotations

import io
import re
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from pi_app.boards.artwork import SETTINGS
from pi_app.boards.folder import SHEET_ENDINGS, TEXTS, TOML_FILES, BoardFolder, FolderReader, is_litter
from pi_app.boards.headings import CITIES, ROSTER, SHEETS, HeadedTab, SheetChoice, SheetMatch, sheets_in
from pi_app.boards.rules_file import RULES
from pi_app.boards.sheet import LARGEST_FILE, ErrorCollector, InvalidFiles, invalid
from pi_app.boards.tabs import Tab, read_tabs
from pi_app.boards.writing import board_files, write_folder
from pi_app.games.attunement.house_rules import HouseRules

LARGEST_UPLOAD = 36 * 1024 * 1024
MOST_FILES = 100
# Each file of no known name is opened to see what it is, and a workbook takes a process.
MOST_RECOGNISED = 10
LONGEST_FILE_NAME = 200
# What browsers and file managers add to the name of a second copy.
COPY_SUFFIX = re.compile(r"([ _-]*copy)?[ _-]*(\(\d+\)|\d*)$")
NOT_SHEETS = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".json", ".toml", ".pdf")
TOML_HEADINGS = {
    TEXTS: re.compile(rb"\[(concepts|faults)\]"),
    RULES: re.compile(rf"\[ladder\]|\b({'|'.join(HouseRules.__struct_fields__)}) *=".encode()),
}


@dataclass(frozen=True)
class BoardUpload:
    """Files by their lower-case names, with no folders, and which of them holds each sheet."""

    files: Mapping[str, bytes]
    sheets: Mapping[str, SheetChoice] = field(default_factory=dict)

    @classmethod
    def unpack(
        cls, uploads: Iterable[tuple[str, bytes]], chosen: Mapping[str, SheetChoice] | None = None
    ) -> BoardUpload:
        """From (name, contents) pairs, any of which may be a zip, and what a ref has `chosen`.

        Raises `InvalidFiles`."""
        files: dict[str, bytes] = {}
        for count, (path, data) in enumerate((each for upload in uploads for each in _unzipped(*upload)), 1):
            name = _base_name(path)
            if name in files and files[name] != data:
                raise invalid(name, "There are two files of this name. Send one board at a time.")
            files[name] = data
            if count > MOST_FILES or sum(map(len, files.values())) > LARGEST_UPLOAD:
                raise _too_large(name)
        for name in sorted(files):
            if (proper := _toml_name(name, files[name])) and proper not in files:
                files[proper] = files.pop(name)
        sheets = _find_sheets(files, chosen or {})
        if not sheets and not files.keys() & TOML_FILES:
            cause = (
                f"None of these is a board's file: {', '.join(TOML_FILES)}, or a sheet with the headings of the "
                f"{', '.join(SHEETS)}. If it is a roster, send it as one, and choose its columns."
            )
            raise invalid(next(iter(files), "The upload"), cause)
        return cls(files, sheets)

    @property
    def whole(self) -> bool:
        return SETTINGS in self.files and (CITIES.name in self.sheets or "cities.csv" in self.files)

    def read(self, current: BoardFolder | None) -> BoardFolder:
        """The board that it holds, or else `current` with these files in place of its own. Raises `InvalidFiles`."""
        return self.read_with_matches(current)[0]

    def read_with_matches(self, current: BoardFolder | None) -> tuple[BoardFolder, list[SheetMatch]]:
        """Even a whole board leaves the roster and the house rules as they are, unless it has its own."""
        present = board_files(current) if current else {}
        kept = {
            name: data
            for name, data in present.items()
            if name.removesuffix(".csv") not in self.sheets
            and (not self.whole or name in (RULES, f"{ROSTER.name}.csv"))
        }
        with tempfile.TemporaryDirectory(prefix="wondertable-") as scratch:
            write_folder(Path(scratch), {**kept, **self.files})
            reader = FolderReader(Path(scratch), self.sheets, current.files if current else ())
            return reader.read(), [match for match in reader.matches if match.sheet in self.sheets]

    def matches(self) -> list[SheetMatch]:
        """How each sheet's columns are taken, whether or not its rows can be read. Raises `InvalidFiles`."""
        sent = ((sheet, str(choice.file), choice) for sheet, choice in self.sheets.items())
        opened = ((sheet, file, _tabs(file, self.files[file]), choice) for sheet, file, choice in sent)
        return [HeadedTab.find(SHEETS[sheet], tabs, choice).match(file, tabs) for sheet, file, tabs, choice in opened]


def _stem(name: str) -> str:
    """A name without its ending, or what marks it as a copy, such as " (1)"."""
    return COPY_SUFFIX.sub("", name.partition(".")[0])


def _toml_name(name: str, data: bytes) -> str | None:
    """What a TOML file of another name should be called, going by that name or its headings."""
    if name in TOML_FILES or not name.endswith((".toml", ".toml.txt")):
        return None
    if (proper := f"{_stem(name)}.toml") in TOML_FILES:
        return proper
    return next((proper for proper, headings in TOML_HEADINGS.items() if headings.search(data[:LARGEST_FILE])), None)


def _find_sheets(files: Mapping[str, bytes], chosen: Mapping[str, SheetChoice]) -> dict[str, SheetChoice]:
    """A sheet is the file that the ref chose, or that has its name, or a copy's name, or else its headings."""
    found = {
        sheet: replace(choice, file=file)
        for sheet, choice in chosen.items()
        if sheet in SHEETS and (file := _base_name(choice.file or "")) in files
    }
    lone = len(files) == 1
    unclaimed = [
        name
        for name in files
        if name not in (*TOML_FILES, *(choice.file for choice in found.values()))
        and (name.endswith((*SHEET_ENDINGS, ".txt")) or (lone and not name.endswith(NOT_SHEETS)))
    ]
    proper = [sheet + ending for ending in SHEET_ENDINGS for sheet in SHEETS if sheet + ending in unclaimed]
    for name in (*proper, *unclaimed):
        if _stem(name) in SHEETS:
            found.setdefault(_stem(name), SheetChoice(name))
    for name in [name for name in unclaimed if _stem(name) not in SHEETS][:MOST_RECOGNISED]:
        # Among several files, one that cannot be read is only left out, with a warning.
        with nullcontext() if lone else suppress(InvalidFiles):
            for sheet, tab in sheets_in(_tabs(name, files[name]), lone=lone).items():
                found.setdefault(sheet, SheetChoice(name, tab))
    return found


def _tabs(name: str, data: bytes) -> list[Tab]:
    if len(data) > LARGEST_FILE:
        raise invalid(name, f"The file is larger than the limit of {LARGEST_FILE // 2**20} MB.")
    return read_tabs(name, data, ErrorCollector())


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
        raise invalid(name, "This zip is damaged, locked or of a rare kind. Send its files loose.") from error


def _base_name(path: str) -> str:
    return PurePosixPath(path.replace("\\", "/")).name.lower()


def _is_real_file(path: str) -> bool:
    name = _base_name(path)
    return 0 < len(name.encode()) <= LONGEST_FILE_NAME and name.isprintable() and not is_litter(name)


def _too_large(name: str) -> InvalidFiles:
    return invalid(name, f"A board may have {MOST_FILES} files and {LARGEST_UPLOAD // 2**20} MB in all. Send less.")
