"""The event's record, for spreadsheets and for scripts."""

from __future__ import annotations

import csv
import io
from collections import Counter
from datetime import UTC, datetime

from msgspec import Struct
from msgspec.structs import astuple, fields

from pi_app.gameops.ledger import Book, Played, Totals
from pi_app.gameops.stored import Versioned
from pi_app.games.attunement.game import GAME

# A spreadsheet runs a cell that starts with one of these, or with its full-width twin.
FORMULA_SIGNS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")


class MoveRow(Struct, frozen=True):
    seq: int
    table_time: float
    utc: str | None
    character: str | None
    kind: str
    cities: tuple[str, ...]
    concepts: tuple[str, ...]
    result: str
    faults: tuple[str, ...]
    streak: int
    drachma: int
    quintessence: int
    on_paper: bool


class PayoutRow(Struct, frozen=True):
    seq: int
    character: str | None
    city: str | None
    element: str
    amount: int


class CityRow(Struct, frozen=True):
    city: str
    magisterium: str | None
    element: str
    concept: str | None
    quintessence: int
    claimed_by: str | None


class Frame(Struct, frozen=True):
    """A command's changes to the map: each city's new concept, or None for bare."""

    seq: int
    table_time: float
    summary: str
    cities: dict[str, str | None]


class Record(Versioned, frozen=True):
    """What was undone is left out, so sums agree with the table's."""

    board: str
    seq: int
    wheel_started: bool
    totals: Totals
    cities: list[CityRow]
    moves: list[MoveRow]
    payouts: list[PayoutRow]
    map_history: list[Frame]


SHEETS: dict[str, type[Struct]] = {"cities": CityRow, "moves": MoveRow, "payouts": PayoutRow}


def record(book: Book) -> Record:
    state = book.snapshot.state(GAME)
    payouts = [
        PayoutRow(played.move.seq, played.move.by, payout.city, payout.element, payout.amount)
        for played in book.played()
        for payout in played.move.payouts
    ]
    paid: Counter[str | None] = Counter()
    for payout in payouts:
        paid[payout.city] += payout.amount
    return Record(
        board=state.board.name,
        seq=book.snapshot.seq,
        wheel_started=state.wheel_started,
        totals=book.totals,
        cities=[
            CityRow(
                name, city.magisterium, city.element, state.attunements.get(name), paid[name], state.claims.get(name)
            )
            for name, city in sorted(state.board.cities.items())
        ],
        moves=[_move_row(played) for played in book.played()],
        payouts=payouts,
        map_history=map_history(book),
    )


def map_history(book: Book) -> list[Frame]:
    return [Frame(line.seq, round(line.at, 1), line.summary, line.cities) for line in book.lines if line.cities]


def sheet(book: Book, name: str) -> bytes:
    """One of `SHEETS` as CSV. Excel needs the byte order mark to read it as UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(column.name for column in fields(SHEETS[name]))
    writer.writerows(map(_cell, astuple(row)) for row in getattr(record(book), name))
    return text.getvalue().encode("utf-8-sig")


def _move_row(played: Played) -> MoveRow:
    move = played.move
    return MoveRow(
        seq=move.seq,
        table_time=round(move.at, 1),
        utc=None if played.wall is None else datetime.fromtimestamp(played.wall, UTC).isoformat(timespec="seconds"),
        character=move.by,
        kind=move.kind,
        cities=move.cities,
        concepts=move.concepts,
        result=move.result.value,
        faults=played.faults,
        streak=played.streak,
        drachma=move.cost,
        quintessence=sum(payout.amount for payout in move.payouts),
        on_paper=move.quiet,
    )


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        value = " | ".join(value)
    return _inert(value) if isinstance(value, str) else value


def _inert(text: str) -> str:
    """Where the separator is a semicolon, one in the text starts a new cell, quotes or no quotes."""
    return ";".join(
        f"'{part}" if part.lstrip(' \t\r\n"').startswith(FORMULA_SIGNS) else part for part in text.split(";")
    )
