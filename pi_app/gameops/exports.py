"""The event's record, for spreadsheets and for scripts."""

from __future__ import annotations

from collections import Counter
from datetime import UTC, datetime

from msgspec import Struct
from msgspec.structs import astuple, fields

from pi_app.base.text import Cell, csv_bytes
from pi_app.gameops.ledger import LedgerSnapshot, PlayedMove, Totals
from pi_app.gameops.play_stats import Versioned
from pi_app.games.attunement.game import GAME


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


class MapChange(Struct, frozen=True):
    """A command's changes to the map: each city's new concept, or None for bare."""

    seq: int
    table_time: float
    summary: str
    cities: dict[str, str | None]


class EventRecord(Versioned, frozen=True):
    """The whole event, as in event.json. Undone commands are left out, so sums agree with the table's."""

    board: str
    seq: int
    wheel_started: bool
    totals: Totals
    cities: list[CityRow]
    moves: list[MoveRow]
    payouts: list[PayoutRow]
    map_history: list[MapChange]


SHEETS: dict[str, type[Struct]] = {"cities": CityRow, "moves": MoveRow, "payouts": PayoutRow}


def record(play: LedgerSnapshot) -> EventRecord:
    state = play.snapshot.state(GAME)
    payouts = [
        PayoutRow(played.move.seq, played.move.by, payout.city, payout.element, payout.amount)
        for played in play.played()
        for payout in played.move.payouts
    ]
    paid: Counter[str | None] = Counter()
    for payout in payouts:
        paid[payout.city] += payout.amount
    return EventRecord(
        board=state.board.name,
        seq=play.snapshot.seq,
        wheel_started=state.wheel_started,
        totals=play.totals,
        cities=[
            CityRow(
                name, city.magisterium, city.element, state.attunements.get(name), paid[name], state.claims.get(name)
            )
            for name, city in sorted(state.board.cities.items())
        ],
        moves=[_move_row(played) for played in play.played()],
        payouts=payouts,
        map_history=map_history(play),
    )


def map_history(play: LedgerSnapshot) -> list[MapChange]:
    return [MapChange(line.seq, round(line.at, 1), line.summary, line.cities) for line in play.lines if line.cities]


def sheet(play: LedgerSnapshot, name: str) -> bytes:
    """One of `SHEETS` as CSV."""
    rows = ([_cell(value) for value in astuple(row)] for row in getattr(record(play), name))
    return csv_bytes((column.name for column in fields(SHEETS[name])), rows)


def _move_row(played: PlayedMove) -> MoveRow:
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


def _cell(value: Cell | tuple[str, ...]) -> Cell:
    return " | ".join(value) if isinstance(value, tuple) else value
