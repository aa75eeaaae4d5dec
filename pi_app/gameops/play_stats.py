"""The figures that GameOps sees of one table's play. They cross the broker as JSON, so no field may be renamed."""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Sequence
from itertools import islice

import msgspec
from msgspec import Struct

from pi_app.gameops.deeds import trade_changes
from pi_app.gameops.play_record import PlayedCommand, PlayRecord, Totals
from pi_app.games.attunement.board import Wonder
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.ledger import describe_move
from pi_app.games.attunement.state import State
from pi_app.games.attunement.zodiac import golden_arcs

FORMAT = 1
RECENT_MOVES = 12
MOST_BARS = 120
NO_MAGISTERIUM, NO_MAGISTERIUM_COLOUR = "No Magisterium", "#a9aebb"


class Versioned(Struct, frozen=True, kw_only=True):
    """A message or an export, which a program of another release may read."""

    format: int = FORMAT


class StreakBar(Struct, frozen=True, array_like=True):
    """One bar of the streak chart, from table time `at`: the streak's highest value in it, and its last."""

    at: float
    peak: int
    last: int


class StreakChart(Struct, frozen=True):
    seconds_per_bar: int
    bars: tuple[StreakBar, ...]


class RecentMove(Struct, frozen=True):
    at: float
    by: str | None
    what: str
    result: str
    faults: tuple[str, ...]
    cost: int
    paid: int


class MagisteriumShare(Struct, frozen=True):
    """How much of a Magisterium is attuned."""

    name: str
    colour: str
    attuned: int
    cities: int


class PlayStats(Versioned, frozen=True):
    """The streak chart, recent moves, totals and the state of the map. Its MQTT topic is "bulletin"."""

    chart: StreakChart
    recent: tuple[RecentMove, ...]
    totals: Totals
    magisteria: tuple[MagisteriumShare, ...]
    wonders: dict[str, Wonder]
    golden_arcs: tuple[str, ...]
    wheel_started: bool
    attunements: dict[str, str] = {}
    trade_changes: tuple[str, ...] = ()
    # It changes when the map's picture may have. Release 0.1.0 sends no map.
    map_edition: int | None = None


def play_stats(play: PlayRecord) -> PlayStats:
    state = play.snapshot.state(GAME)
    newest_first = (played for line in reversed(play.lines) for played in reversed(line.played))
    return PlayStats(
        chart=streak_chart(play.lines),
        recent=tuple(
            RecentMove(
                at=played.move.at,
                by=played.move.by,
                what=describe_move(played.move),
                result=played.move.result,
                faults=played.faults,
                cost=played.move.cost,
                paid=sum(payout.amount for payout in played.move.payouts),
            )
            for played in islice(newest_first, RECENT_MOVES)
        ),
        totals=play.totals,
        magisteria=shares(state),
        wonders=state.board.wonders,
        golden_arcs=golden_arcs(state.board),
        wheel_started=state.wheel_started,
        attunements=state.attunements,
        trade_changes=trade_changes(state),
        map_edition=zlib.crc32(msgspec.json.encode((state.board, state.claims))),
    )


def streak_chart(lines: Sequence[PlayedCommand]) -> StreakChart:
    """Bars widen as the event goes on. Each keeps its peak, so no run of failures is averaged away."""
    lines = [line for line in lines if line.streaks]
    width = 1
    while lines and lines[-1].at - lines[0].at >= width * MOST_BARS:
        width *= 2
    bars: dict[int, StreakBar] = {}
    for line in lines:
        slot = int((line.at - lines[0].at) // width)
        peak = max(bars[slot].peak if slot in bars else 0, *line.streaks)
        bars[slot] = StreakBar(round(lines[0].at + slot * width, 1), peak, line.streaks[-1])
    return StreakChart(width, tuple(bars.values()))


def shares(state: State) -> tuple[MagisteriumShare, ...]:
    board = state.board
    cities = Counter(city.magisterium for city in board.cities.values())
    attuned = Counter(board.cities[city].magisterium for city in state.attunements)
    colours: dict[str | None, str] = {name: each.colour for name, each in board.magisteria.items()}
    return tuple(
        MagisteriumShare(name or NO_MAGISTERIUM, colour, attuned[name], cities[name])
        for name, colour in (colours | {None: NO_MAGISTERIUM_COLOUR}).items()
        if cities[name]
    )
