"""Names as people type them, in any script.

Case, hyphens and spacing never count. An accent counts only where it tells two known names apart, so "Zoe" finds
"Zoë", and "Åsa" and "Asa" can both play. A mark that makes another letter, as in カ and ガ, always counts.
"""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from anyascii import anyascii

from pi_app.games.interface import Refusal

LONGEST_NAME = 80
# Choosing from more names than this is no help to someone who has mistyped one.
MOST_SUGGESTED = 16
# Marks that people leave out when they type: the accents of Latin and Greek letters, the stress mark, the dots of
# Russian's yo, and the vowel points of Hebrew and Arabic. search.js drops the same ones.
OPTIONAL_MARKS = re.compile(
    r"(?<=[a-z\u00df-\u02af\u0370-\u03ff])[\u0300-\u036f]+|\u0301(?<![\u0433\u043a].)|(?<=\u0435)\u0308"
    r"|[\u0591-\u05c7\u064b-\u0652\u0670]"
)
# Latin letters that have no plain letter within them, such as ł, ø and æ.
SPECIAL_LATIN = re.compile(r"[\u00df-\u02bf]")
VARIATION_SELECTORS = re.compile(r"[\ufe00-\ufe0f\U000e0100-\U000e01ef]")


@lru_cache(maxsize=8192)
def _keys(name: str) -> tuple[str, str, str]:
    """The name with all its marks, without the optional ones, and with its Latin letters in ASCII too."""
    letters = VARIATION_SELECTORS.sub("", unicodedata.normalize("NFKD", name).casefold())
    if not any(map(str.isalnum, letters)):
        return (symbols := "".join(letters.split())), symbols, symbols
    exact = "".join(letter for letter in letters if letter.isalnum() or unicodedata.category(letter)[0] == "M")
    unaccented = OPTIONAL_MARKS.sub("", exact)
    plain = SPECIAL_LATIN.sub(lambda letter: "".join(filter(str.isalnum, anyascii(letter[0]))).lower(), unaccented)
    return exact, unaccented, plain or unaccented


def exact_key(name: str) -> str:
    """Names with the same key cannot be told apart, so only one may have it."""
    return _keys(name)[0]


def unaccented_key(name: str) -> str:
    return _keys(name)[1]


def name_key(name: str) -> str:
    """The most forgiving key, for searching and sorting. Two different names may share it."""
    return _keys(name)[-1]


def tidy_name(name: str) -> str:
    """A newly typed name, on one line with single spaces."""
    printable = "".join(" " if unicodedata.category(letter) == "Cc" else letter for letter in name)
    tidy = " ".join(printable.split())
    if not 0 < len(tidy) <= LONGEST_NAME:
        raise Refusal("bad_name", f"A name needs 1 to {LONGEST_NAME} characters.")
    return tidy


class Names:
    """The known names of one kind of thing, such as "city". A name comes before another's alias."""

    def __init__(self, kind: str, names: Iterable[str], aliases: Iterable[tuple[str, str]] = ()) -> None:
        self._kind = kind
        self._names = {name: name for name in names}
        self._by_key = [
            by_alias | by_name for by_alias, by_name in zip(_index(aliases), _index(self._names.items()), strict=True)
        ]

    def get(self, typed: str) -> str | None:
        """The proper spelling, unless no name or several fit."""
        fitting = self._fitting(typed)
        return fitting[0] if len(fitting) == 1 else None

    def match(self, typed: str) -> str | None:
        """The proper spelling, or None for a new name. It is refused if several fit."""
        if len(fitting := self._fitting(typed)) > 1:
            choices = " or ".join(fitting[:MOST_SUGGESTED])
            raise Refusal("ambiguous_name", f'"{typed[:LONGEST_NAME]}" could be {choices}. Say which.')
        return fitting[0] if fitting else None

    def find(self, typed: str) -> str:
        """The proper spelling, or a refusal that suggests the nearest."""
        if name := self.match(typed):
            return name
        shown, plainest = typed[:LONGEST_NAME], self._by_key[-1]
        if nearest := difflib.get_close_matches(name_key(shown), plainest, n=1):
            hint = f"Did you mean {plainest[nearest[0]][0]}?"
        elif 0 < len(self._names) <= MOST_SUGGESTED:
            hint = f"Choose from {', '.join(self._names)}."
        else:
            hint = "Check the spelling."
        raise Refusal(f"unknown_{self._kind.lower()}", f'There is no {self._kind} called "{shown}". {hint}')

    def _fitting(self, typed: str) -> list[str]:
        if typed in self._names:
            return [self._names[typed]]
        return next((index[key] for index, key in zip(self._by_key, _keys(typed), strict=True) if key in index), [])


def _index(spellings: Iterable[tuple[str, str]]) -> list[dict[str, list[str]]]:
    """The names that have each key, for each of the three kinds of key."""
    indexes: list[dict[str, list[str]]] = [{}, {}, {}]
    for spelling, name in spellings:
        for index, key in zip(indexes, _keys(spelling), strict=True):
            if name not in (names := index.setdefault(key, [])):
                names.append(name)
    return indexes
