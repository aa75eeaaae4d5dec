"""settings.toml: one section for each part, checked with messages that name the key."""

from __future__ import annotations

import difflib
import tomllib
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from pi_app.base.errors import Problem
from pi_app.base.files import write_durably
from pi_app.boards.sheet import read_text

FILE = "settings.toml"
T = TypeVar("T")
Values = dict[str, dict[str, Any]]


class SettingsFile:
    """Reads, checks and edits settings.toml. `sections` gives the type of every section that it may have.

    Before an edit is saved, `require_usable(section, key, values)` may raise `Problem` for any value that it changes.
    """

    def __init__(
        self,
        data: Path,
        sections: Mapping[str, type[Struct]] | None = None,
        require_usable: Callable[[str, str, Values], None] = lambda section, key, values: None,
    ) -> None:
        self._require_usable = require_usable
        self.path = data / FILE
        self._sections = sections or {}

    def section(self, name: str, kind: type[T]) -> T:
        """One section. If it is absent, `kind`'s defaults."""
        return self._convert(self._parse(self.text()), name, kind)

    def values(self) -> Values:
        """Every setting, defaults included. Raises `Problem` if any is wrong."""
        return self._check(self.text())

    def unusable_sections(self) -> dict[str, str]:
        """What is wrong with each section that is wrong. Raises `Problem` if the file is not TOML."""
        given, wrong = self._parse(self.text()), {}
        for name in given:
            try:
                self._convert(given, name, self._kind(name))
            except Problem as problem:
                wrong[name] = str(problem)
        return wrong

    def salvage_section(self, name: str) -> dict[str, Any]:
        """A section's keys, from a file that may not parse. Lines that are not valid TOML are skipped."""
        kept = ""
        with suppress(Problem):
            for line in self.text().splitlines():
                with suppress(tomllib.TOMLDecodeError):
                    tomllib.loads(longer := f"{kept}{line}\n")
                    kept = longer
            kept = self.text() if self._parse(self.text()) else kept
        section = tomllib.loads(kept).get(name)
        return section if isinstance(section, dict) else {}

    def text(self) -> str:
        return read_text(self.path) if self.path.exists() else ""

    def text_to_edit(self) -> str:
        """The file's text, or "" if it is not text at all, so that it can still be replaced from the page."""
        with suppress(Problem):
            return self.text()
        return ""

    def change(self, changes: Values) -> None:
        """Set some keys, keeping the file's comments and its other keys."""
        import tomlkit

        self._parse(text := self.text())
        document = tomlkit.parse(text)
        for name, values in changes.items():
            document.setdefault(name, {}).update(values)
        self.rewrite(tomlkit.dumps(document))

    def rewrite(self, text: str) -> None:
        values = self._check(text)
        for name, section in values.items():
            was = msgspec.to_builtins(self._sections[name]()) | msgspec.to_builtins(self.salvage_section(name))
            for key, value in section.items():
                if msgspec.json.encode(value) != msgspec.json.encode(was.get(key)):
                    self._require_usable(name, key, values)
        try:
            write_durably(self.path, text.encode())
        except OSError as error:
            raise Problem(f"{self.path} could not be saved: {error.strerror}.") from error

    def _parse(self, text: str) -> dict[str, Any]:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise Problem(f"{self.path} is not valid TOML: {error}.") from error

    def _check(self, text: str) -> Values:
        given = self._parse(text)
        for name in given:
            self._kind(name)
        return {name: msgspec.to_builtins(self._convert(given, name, kind)) for name, kind in self._sections.items()}

    def _kind(self, name: str) -> type[Struct]:
        if name in self._sections:
            return self._sections[name]
        known = ", ".join(f"[{each}]" for each in difflib.get_close_matches(name, self._sections) or self._sections)
        raise Problem(f"{self.path} has `{name}`, which is not a section. Every key goes under one of {known}.")

    def _convert(self, given: dict[str, Any], name: str, kind: type[T]) -> T:
        try:
            return msgspec.convert(given.get(name, {}), kind)
        except msgspec.ValidationError as error:
            cause = str(error).replace("- at `$.", "for `").replace("Object contains unknown field", "There is no key")
            raise Problem(f"{self.path}, under [{name}]: {cause}.") from error
