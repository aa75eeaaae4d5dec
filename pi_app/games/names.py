"""Names as people type them: case, accents, hyphens and spacing do not count."""

from __future__ import annotations

import difflib
import unicodedata
from collections.abc import Iterable

from pi_app.games.interface import Refusal

LONGEST_NAME = 80


def name_key(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).casefold()
    return "".join(filter(str.isalnum, letters)) or "".join(letters.split())


def tidy_name(name: str) -> str:
    """A newly typed name, on one line with single spaces."""
    printable = "".join(" " if unicodedata.category(letter) == "Cc" else letter for letter in name)
    tidy = " ".join(printable.split())
    if not 0 < len(tidy) <= LONGEST_NAME:
        raise Refusal("bad_name", f"A name needs 1 to {LONGEST_NAME} characters.")
    return tidy


class Names:
    """The known names of one kind of thing, such as "city"."""

    def __init__(self, kind: str, names: Iterable[str], aliases: Iterable[tuple[str, str]] = ()) -> None:
        self._kind = kind
        self._names = {name_key(alias): name for alias, name in aliases}
        self._names.update((name_key(name), name) for name in names)

    def get(self, typed: str) -> str | None:
        return self._names.get(name_key(typed))

    def find(self, typed: str) -> str:
        """The proper spelling, or a refusal that suggests the nearest."""
        if name := self.get(typed):
            return name
        shown = typed[:LONGEST_NAME]
        nearest = difflib.get_close_matches(name_key(shown), self._names, n=1)
        if nearest:
            hint = f"Did you mean {self._names[nearest[0]]}?"
        elif 0 < len(known := dict.fromkeys(self._names.values())) <= 16:
            hint = f"Choose from {', '.join(known)}."
        else:
            hint = "Check the spelling."
        raise Refusal(f"unknown_{self._kind.lower()}", f'There is no {self._kind} called "{shown}". {hint}')
