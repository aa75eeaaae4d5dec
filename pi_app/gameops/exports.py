"""The event's record, for spreadsheets and for scripts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime, tzinfo

from msgspec import Struct
from msgspec.structs import astuple, fields

from pi_app.base.text import Cell, csv_bytes
from pi_app.gameops.play_record import PlayRecord, Totals
from pi_app.gameops.play_stats import Versioned
from pi_app.games.attunement.board import ELEMENTS
from pi_app.games.attunement.cards import Transfer
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.ledger import Account, accounts
from pi_app.games.attunement.state import ANY_ELEMENT


class MoveRow(Struct, frozen=True):
    """A move, or an adjustment, which has a row here so that the sheet adds up to the totals."""

    seq: int
    table_time: float
    utc: str | None
    character: str | None
    kind: str
    cities: tuple[str, ...]
    concepts: tuple[str, ...]
    result: str
    faults: tuple[str, ...]
    streak: int | None
    drachma: int
    quintessence: int
    on_paper: bool
    local_time: str | None
    ref: str | None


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


class CharacterRow(Struct, frozen=True):
    character: str | None
    id: str
    moves: int
    failures: int
    drachma: int
    credit: int
    air: int
    earth: int
    fire: int
    water: int
    any: int
    skills: tuple[str, ...]


class ChangeRow(Struct, frozen=True):
    """A command that is no move. `credit` was prepaid or, if negative, returned. `refund` is all drachma given back."""

    seq: int
    table_time: float
    utc: str | None
    local_time: str | None
    ref: str | None
    kind: str
    summary: str
    reason: str
    credit: int
    refund: int
    blood: int


class MapChange(Struct, frozen=True):
    """A command's changes to the map: each city's new concept, or None for bare."""

    seq: int
    table_time: float
    summary: str
    cities: dict[str, str | None]


class EventRecord(Versioned, frozen=True):
    """The whole event as amended, as in event.json. Undone commands are left out, so sums agree with the table's."""

    board: str
    seq: int
    wheel_started: bool
    totals: Totals
    cities: list[CityRow]
    moves: list[MoveRow]
    payouts: list[PayoutRow]
    map_history: list[MapChange]
    characters: list[CharacterRow]
    changes: list[ChangeRow]
    owed: tuple[Transfer, ...]
    time_zone: str


SHEETS: dict[str, type[Struct]] = {
    "cities": CityRow,
    "moves": MoveRow,
    "payouts": PayoutRow,
    "characters": CharacterRow,
    "changes": ChangeRow,
}


def record(play: PlayRecord, zone: tzinfo = UTC) -> EventRecord:
    state, payouts = play.snapshot.state(GAME), list(_payout_rows(play))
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
        moves=list(_move_rows(play, zone)),
        payouts=payouts,
        map_history=map_history(play),
        characters=list(_character_rows(play)),
        changes=list(_change_rows(play, zone)),
        owed=state.debts,
        time_zone=str(zone),
    )


def map_history(play: PlayRecord) -> list[MapChange]:
    return [MapChange(line.seq, round(line.at, 1), line.summary, line.cities) for line in play.lines if line.cities]


def sheet(play: PlayRecord, name: str, zone: tzinfo = UTC) -> bytes:
    """One of `SHEETS` as CSV."""
    rows = ([_cell(value) for value in astuple(row)] for row in getattr(record(play, zone), name))
    return csv_bytes((column.name for column in fields(SHEETS[name])), rows)


def _move_rows(play: PlayRecord, zone: tzinfo) -> Iterator[MoveRow]:
    in_order = play.played()
    for line in play.characters:
        if line.kind not in ("move", "adjustment"):
            continue
        played = next(in_order) if line.move else None
        yield MoveRow(
            seq=line.seq,
            table_time=round(line.at, 1),
            utc=_time(line.wall, UTC),
            character=line.character,
            kind=played.move.kind if played else line.kind,
            cities=played.move.cities if played else (),
            concepts=played.move.concepts if played else (),
            result=played.move.result.value if played else "",
            faults=played.faults if played else (),
            streak=played.streak if played else None,
            drachma=line.drachma,
            quintessence=sum(line.quintessence.values()),
            on_paper=bool(played and played.move.quiet),
            local_time=_time(line.wall, zone),
            ref=line.ref,
        )


def _payout_rows(play: PlayRecord) -> Iterator[PayoutRow]:
    for line in play.characters:
        if line.move:
            for payout in line.move.payouts:
                yield PayoutRow(line.seq, line.character, payout.city, payout.element, payout.amount)
        else:
            for element, amount in line.quintessence.items():
                yield PayoutRow(line.seq, line.character, None, element, amount)


def _character_rows(play: PlayRecord) -> Iterator[CharacterRow]:
    state = play.snapshot.state(GAME)
    totals = dict.fromkeys(state.characters, Account()) | accounts(play.characters)
    for name in sorted(totals, key=lambda name: (name is None, name)):
        account, listed = totals[name], state.board.roster.get(name or "")
        air, earth, fire, water, any_element = (account.quintessence.get(each, 0) for each in (*ELEMENTS, ANY_ELEMENT))
        counts = account.moves, account.failures, account.drachma, account.credit, air, earth, fire, water, any_element
        yield CharacterRow(name, listed.id if listed else "", *counts, state.character(name or "").skills)


def _change_rows(play: PlayRecord, zone: tzinfo) -> Iterator[ChangeRow]:
    credit: Counter[tuple[int, float]] = Counter()
    refund, blood = credit.copy(), credit.copy()
    # An inserted command has its amendment's seq, and only their times tell the two apart.
    for each in play.characters:
        credit[each.seq, each.at] += each.credit
        refund[each.seq, each.at] += max(0, each.transfer.drachma)
        blood[each.seq, each.at] += each.blood
    for line in play.lines:
        if line.kind and not line.played:
            key, times = (line.seq, line.at), (round(line.at, 1), _time(line.wall, UTC), _time(line.wall, zone))
            refunded = refund[key] + sum(max(0, transfer.drachma) for transfer in line.settle)
            yield ChangeRow(
                line.seq, *times, line.ref, line.kind, line.summary, line.reason, credit[key], refunded, blood[key]
            )


def _time(wall: float | None, zone: tzinfo) -> str | None:
    return None if wall is None else datetime.fromtimestamp(wall, zone).isoformat(timespec="seconds")


def _cell(value: Cell | tuple[str, ...]) -> Cell:
    return " | ".join(value) if isinstance(value, tuple) else value
