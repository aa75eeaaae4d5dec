"""Reads a board's TOML files, and reports each mistake by line and in a writer's words."""

from __future__ import annotations

import difflib
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar, get_args

import msgspec
from msgspec import Struct, inspect

from pi_app.boards.sheet import ErrorCollector, FileError, InvalidFiles, decode_text, read_bytes

S = TypeVar("S", bound=Struct)
Keys = tuple[str, ...]

KEY = r"""(?:[\w-]+|"[^"\n]*"|'[^'\n]*')"""
DOTTED_KEY = rf"{KEY}(?:[ \t]*\.[ \t]*{KEY})*"
# Long strings are matched only to be passed over, since a line within one may look like a key.
STATEMENT = re.compile(
    r"(?P<long>\"{3}|'{3})(?s:.*?)(?P=long)"
    rf"|^[ \t]*(?:\[+[ \t]*(?P<table>{DOTTED_KEY})|(?P<key>{DOTTED_KEY})[ \t]*=)",
    re.MULTILINE,
)
CURLY_QUOTES = "“”„‘’"  # noqa: RUF001


@dataclass(frozen=True)
class TomlFile:
    name: str
    text: str
    values: dict[str, Any]

    @classmethod
    def read(cls, path: Path, collector: ErrorCollector) -> TomlFile:
        """Raises `InvalidFiles`."""
        text = re.sub("\r\n?", "\n", decode_text(path.name, read_bytes(path), collector))
        try:
            return cls(path.name, text, tomllib.loads(text))
        except (ValueError, RecursionError) as error:
            raise InvalidFiles([_syntax_error(path.name, text, str(error))]) from error

    def error(self, keys: Keys, cause: str) -> FileError:
        """An error at the line that sets a key or, failing that, the table that holds it."""
        lines = dict(self._statements())
        line = next((lines[keys[:depth]] for depth in range(len(keys), 0, -1) if keys[:depth] in lines), None)
        return FileError(self.name, line, cause)

    def unknown_keys(self, kind: type[Struct]) -> list[FileError]:
        """Keys that `kind` has no place for, each with the nearest that it has."""
        return [self.error(keys, cause) for keys, cause in _unknown_keys(self.values, kind, ())]

    def convert(self, kind: type[S], *, allow_unknown: bool = False) -> S:
        """Raises `InvalidFiles`, with every key that is wrong."""
        errors = [self.error(keys, cause) for keys, cause in _wrong_values(self.values, kind, ())]
        errors += [] if allow_unknown else self.unknown_keys(kind)
        if errors:
            raise InvalidFiles(sorted(errors, key=lambda error: error.line or 0))
        return msgspec.convert(self.values, kind, strict=False)

    def _statements(self) -> Iterator[tuple[Keys, int]]:
        table: Keys = ()
        line, counted = 1, 0
        for match in STATEMENT.finditer(self.text):
            line, counted = line + self.text.count("\n", counted, match.start()), match.start()
            keys = tuple(key.strip("\"'") for key in re.findall(KEY, match["table"] or match["key"] or ""))
            if match["table"]:
                yield (table := keys), line
            elif match["key"]:
                yield table + keys, line


def _syntax_error(file: str, text: str, message: str) -> FileError:
    at = re.search(r"\(at line (\d+)", message)
    line = int(at[1]) if at else text.rstrip("\n").count("\n") + 1
    if "overwrite" in message or "twice" in message:
        cause = "This is already set further up. Remove one of the two."
    elif any(quote in text.split("\n")[line - 1] for quote in CURLY_QUOTES):
        cause = 'The line cannot be read. Put straight quotes (") around a text: a word processor curls them.'
    elif "\N{NO-BREAK SPACE}" in text.split("\n")[line - 1].partition('"')[0]:
        cause = "The line has a no-break space, as pasted text may. Type its spaces again."
    else:
        cause = (
            'The line cannot be read. Write name = 3 or name = "a text", on one line, with \\" for a quote within '
            "a text, and quotes around a name that has spaces."
        )
    return FileError(file, line, cause)


def _table_kind(kind: Any) -> type[Struct] | None:
    structs = (each for each in (kind, *get_args(kind)) if isinstance(each, type) and issubclass(each, Struct))
    return next(structs, None)


def _unknown_keys(values: Mapping[str, Any], kind: type[Struct], at: Keys) -> Iterator[tuple[Keys, str]]:
    fields = {field.encode_name: field.type for field in msgspec.structs.fields(kind)}
    for key, value in values.items():
        if key not in fields:
            nearest = difflib.get_close_matches(key[:80].lower(), fields, n=1)
            hint = f"Did you mean {nearest[0]}?" if nearest else f"Choose from {', '.join(fields)}."
            yield (*at, key), f'There is nothing called "{key[:80]}" {f"in [{at[-1]}]" if at else "here"}. {hint}'
        elif (table := _table_kind(fields[key])) and isinstance(value, dict):
            yield from _unknown_keys(value, table, (*at, key))


def _wrong_values(values: Mapping[str, Any], kind: type[Struct], at: Keys) -> Iterator[tuple[Keys, str]]:
    for field in msgspec.structs.fields(kind):
        if field.encode_name in values:
            yield from _wrong_value(values[field.encode_name], field.type, (*at, field.encode_name))
        elif field.required:
            yield at, f"{field.encode_name} is missing. It must be {_expected(inspect.type_info(field.type))}."


def _wrong_value(value: object, kind: Any, keys: Keys) -> Iterator[tuple[Keys, str]]:
    info = inspect.type_info(kind)
    if isinstance(value, dict) and (table := _table_kind(kind)):
        yield from _wrong_values(value, table, keys)
    elif isinstance(value, dict) and isinstance(info, inspect.DictType):
        for key, each in value.items():
            yield from _wrong_value(each, get_args(kind)[1], (*keys, key))
    else:
        try:
            msgspec.convert(value, kind, strict=False)
        except msgspec.ValidationError:
            yield keys, f"{keys[-1]} must be {_expected(info)}."


def _expected(kind: inspect.Type) -> str:
    match kind:
        case inspect.UnionType(types=types):
            return _either([_expected(each) for each in types if not isinstance(each, inspect.NoneType)])
        case inspect.BoolType():
            return "true or false"
        case inspect.IntType() | inspect.FloatType():
            number = "a whole number" if isinstance(kind, inspect.IntType) else "a number"
            least = f"above {kind.gt:g}, up" if kind.gt is not None else f"from {kind.ge or 0:g}"
            return number if kind.le is None else f"{number} {least} to {kind.le:,.0f}"
        case inspect.StrType(max_length=longest):
            return "a text in quotes" + (f", of up to {longest:,} characters" if longest else "")
        case inspect.LiteralType(values=values):
            return _either([f'"{each}"' for each in values])
        case inspect.VarTupleType(item_type=item) | inspect.TupleType(item_types=(item, *_)):
            return f"a list in square brackets, in which each is {_expected(item)}"
    return "a heading in square brackets, with its own lines below it"


def _either(choices: Sequence[str]) -> str:
    return " or ".join(filter(None, [", ".join(choices[:-1]), choices[-1]]))
