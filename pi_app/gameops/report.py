"""The event's report, as headed tables that a page and a PDF can both lay out."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime, tzinfo

from msgspec import Struct

from pi_app.gameops.play_record import PlayedMove, PlayRecord
from pi_app.gameops.play_stats import NO_MAGISTERIUM, shares
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.ledger import accounts, describe_move
from pi_app.games.attunement.rules import stock
from pi_app.games.attunement.state import State
from pi_app.games.attunement.zodiac import golden_arcs
from pi_app.games.interface import Result

NOBODY = "(no character)"

Row = tuple[str | int, ...]


class ReportSection(Struct, frozen=True):
    """A heading, paragraphs and perhaps a table.

    Each of `passages` is a paragraph's bold opening and the rest of it.
    """

    title: str
    passages: Sequence[tuple[str, str]] = ()
    columns: tuple[str, ...] = ()
    rows: Sequence[Row] = ()


class EventReport(Struct, frozen=True):
    title: str
    standing: str
    figures: list[tuple[str, str]]
    sections: list[ReportSection]


def event_report(play: PlayRecord, zone: tzinfo = UTC, event: str = "") -> EventReport:
    state, totals = play.snapshot.state(GAME), play.totals
    survive = "survive" if state.wheel_started else "would survive"
    wheel = "has started" if state.wheel_started else "has not started, so this account is not final"
    return EventReport(
        title=event or state.board.name,
        standing=f"{_dates(play, zone)}The Wheel of Fire {wheel}. Golden arcs: {len(golden_arcs(state.board))} of 12.",
        figures=[
            (f"cities {survive}", f"{len(state.attunements)} of {len(state.board.cities)}"),
            ("moves", f"{totals.moves:,}"),
            ("quintessence paid", f"{sum(totals.paid.values()):,}"),
            ("drachma taken", f"{totals.drachma:,}"),
            ("longest streak", f"{totals.longest_streak:,}"),
        ],
        sections=[
            ReportSection(f"Cities that {survive}", _survivors(state)),
            _table("Payouts by element", ("Element", "Quintessence"), sorted(totals.paid.items())),
            _table(
                "Payouts by character",
                ("Character", "Moves", "Failed", "Drachma", "Quintessence"),
                _character_rows(play),
            ),
            *([_owed(state)] if state.debts else []),
            _table("Claims", ("City", "Claimed by"), sorted(state.claims.items())),
            _table(
                "The longest streak",
                ("Streak", "Into play", "Character", "Move", "Faults"),
                [_failure(played) for played in longest_run(play)],
                "It was set by a ref's correction." if totals.longest_streak else "No move failed.",
            ),
        ],
    )


def longest_run(play: PlayRecord) -> list[PlayedMove]:
    """The failures that first brought the streak to its highest."""
    run: list[PlayedMove] = []
    longest = play.totals.longest_streak
    for line in play.lines:
        if line.streaks and not line.played:
            run = [played for played in run if played.streak <= line.streaks[-1]]
            if line.streaks[-1] == longest:
                return run
        for played in line.played:
            if played.move.result is Result.SUCCESS:
                run.clear()
            elif played.move.result is Result.FAILURE:
                run.append(played)
                if played.streak == longest:
                    return run
    return []


def _table(title: str, columns: tuple[str, ...], rows: Sequence[Row], empty: str = "None.") -> ReportSection:
    return ReportSection(title, columns=columns, rows=rows) if rows else ReportSection(title, [("", empty)])


def _dates(play: PlayRecord, zone: tzinfo) -> str:
    days = [f"{datetime.fromtimestamp(line.wall, zone):%Y-%m-%d}" for line in play.lines if line.wall is not None]
    return f"Played {' to '.join(dict.fromkeys((days[0], days[-1])))} ({zone}). " if days else ""


def _owed(state: State) -> ReportSection:
    return ReportSection("Still owed", [("", f"{stock.describe(debt, 'is owed', 'owes')}.") for debt in state.debts])


def _survivors(state: State) -> list[tuple[str, str]]:
    named = defaultdict(list)
    for city, concept in sorted(state.attunements.items()):
        named[state.board.cities[city].magisterium or NO_MAGISTERIUM].append(f"{city} ({concept})")
    return [
        (f"{share.name}, {share.attuned} of {share.cities}.", ", ".join(named[share.name])) for share in shares(state)
    ]


def _character_rows(play: PlayRecord) -> list[Row]:
    rows = [
        (name or NOBODY, account.moves, account.failures, account.drachma, sum(account.quintessence.values()))
        for name, account in accounts(play.characters).items()
        if account.moves or account.drachma or account.quintessence
    ]
    return [*sorted(rows, key=lambda row: (-row[-1], row[0]))]


def _failure(played: PlayedMove) -> Row:
    move = played.move
    hours, minutes = divmod(int(move.at // 60), 60)
    faults = ", ".join([*played.faults, *(["made on paper"] if move.quiet else [])])
    return played.streak, f"{hours} h {minutes:02} min", move.by or NOBODY, describe_move(move), faults
