"""The roster: reading a booking sheet, and joining one to the roster of an event that is under way."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from msgspec.structs import replace

from pi_app.boards.sheet import SAVE_AS_UTF8, BadCell, ErrorCollector, Row, UniqueNames, short_list
from pi_app.games.attunement.board import ELEMENTS, Board, RosterEntry
from pi_app.games.names import Names, exact_key, name_key

LONGEST_CELL = 200
# How alike, by difflib's ratio, two names with one id must be to be one character's.
RESPELT = 0.5
SKILLS = Names("element", ELEMENTS, ((f"Apply {element}", element) for element in ELEMENTS))
# A spreadsheet writes a question mark for each letter that its old encoding lacks.
LOST_LETTERS = re.compile(r"\?[\w?]|\ufffd")

Roster = dict[str, RosterEntry]
Booking = tuple[str, RosterEntry]


def read_roster(collector: ErrorCollector, rows: Sequence[Row], concepts: Names) -> Roster:
    """A row with no character's name is passed over with a warning, since people book before they have one."""
    named = [row for row in rows if row["name"] or row["concepts"]]
    if len(named) < len(rows):
        lines = ", ".join([str(row.line) for row in rows if not row["name"]][:20])
        collector.warn(rows[0].file, None, f"Rows with no character's name were passed over: line {lines}.")
    if garbled := [row["name"] for row in named if LOST_LETTERS.search(row["name"])]:
        collector.warn(rows[0].file, None, f"Letters seem to be lost from {short_list(garbled)}. {SAVE_AS_UTF8}")

    names = _called([(row["name"], RosterEntry(id=_id(row))) for row in named])
    roster, used = {}, UniqueNames("Give each an id of its own, or remove one.")
    for row, name in zip(named, names, strict=True):
        with collector.at_row(row):
            row.text("name")
            roster[used.add(row, name)] = _entry(row, concepts)
    return roster


def _id(row: Row) -> str:
    """Some exports write a column of numbers that has a blank in it as 1042.0."""
    return re.sub(r"^(\d+)\.0$", r"\1", row["id"])


def _entry(row: Row, concepts: Names) -> RosterEntry:
    for column in ("id", "blood"):
        if len(row[column]) > LONGEST_CELL:
            raise BadCell(f"The {column} cell has over {LONGEST_CELL} characters. Shorten it.")
    return RosterEntry(
        concepts=row.names("concepts", concepts),
        nation=row["nation"],
        group=row["group"],
        id=_id(row),
        blood=row["blood"],
        elements=row.names("elements", SKILLS),
        master_builder=row.flag("master_builder"),
    )


def _called(bookings: Sequence[Booking]) -> list[str]:
    """What each character is called: with their id, if another has their name."""
    uses = Counter(exact_key(entry.without_id(name)) for name, entry in bookings)
    return [entry.with_id(name) if uses[exact_key(entry.without_id(name))] > 1 else name for name, entry in bookings]


class JoinedRoster(NamedTuple):
    """`renamed` has the new name of each character whose name changes. `absent` are on the roster but not the sheet."""

    roster: Roster
    renamed: dict[str, str]
    absent: list[str]


def join_rosters(
    old: Roster, sent: Board, playing: Collection[str], *, keep_absent: bool, lacking: Collection[str] = ()
) -> JoinedRoster:
    """The roster once `sent` is adopted.

    Those who are `playing` stay whatever it says. So do refs' renamings, and the columns that its sheet is `lacking`.
    """
    sheet = sent.roster
    known = {name: old.get(name, RosterEntry()) for name in (*old, *playing)}
    # Each booking, with what its character has been called until now.
    bookings: list[tuple[str | None, Booking]] = []
    identities = _identities(known, sheet)
    former_names = {name for entry in old.values() for name in entry.formerly}
    for name, entry in sheet.items():
        if was := identities.get(name):
            renamed_by_a_ref = entry.with_id(name) in known[was].formerly
            kept = {field: getattr(known[was], field) for field in ("formerly", *lacking)}
            bookings.append((was, (was if renamed_by_a_ref else name, replace(entry, **kept))))
        elif entry.with_id(name) not in former_names:
            bookings.append((None, (name, entry)))
    found = set(identities.values())
    absent = [name for name in old if name not in found]
    bookings += [(name, (name, old[name])) for name in absent if keep_absent or name in playing]

    roster, renamed = {}, {}
    for (was, (_, entry)), name in zip(bookings, _called([booking for _, booking in bookings]), strict=True):
        # Taking another's name would merge the two.
        called = was if was and name in known else name
        roster[called] = replace(entry, concepts=tuple(each for each in entry.concepts if each in sent.concepts))
        if was and was != called:
            renamed[was] = called
    return JoinedRoster(roster, renamed, [name for name in absent if name not in playing])


def _identities(known: Roster, sheet: Roster) -> dict[str, str]:
    """Who each of the sheet's characters already is, if anyone. The surest signs are tried first."""
    identities: dict[str, str] = {}

    def pair(candidates: Iterable[tuple[str, str | None]]) -> None:
        pairs = [(name, was) for name, was in candidates if was]
        claims = Counter(was for _, was in pairs)
        identities.update((name, was) for name, was in pairs if claims[was] == 1)

    def left() -> tuple[Roster, Roster]:
        taken = set(identities.values())
        return (
            {name: entry for name, entry in known.items() if name not in taken},
            {name: entry for name, entry in sheet.items() if name not in identities},
        )

    by_booking = {entry.with_id(name): name for name, entry in known.items()}
    pair((name, by_booking.get(entry.with_id(name))) for name, entry in sheet.items())

    olds, news = left()
    by_former = {booking: name for name, entry in olds.items() for booking in entry.formerly}
    pair((name, by_former.get(entry.with_id(name))) for name, entry in news.items())

    # The same name with another id is another character, unless the ids are row numbers that have shifted. A
    # spreadsheet also drops an id's leading zeros.
    olds, news = left()
    names, ids = Names("character", olds), {entry.id.lstrip("0") for entry in sheet.values()}
    pair(
        (name, was)
        for name, entry in news.items()
        if (was := names.get(name)) and (not entry.id or not olds[was].id or olds[was].id.lstrip("0") in ids)
    )

    # An id may be the player's, so it counts only where the names are alike too: a spelling has been put right.
    olds, news = left()
    by_id = {entry.id: name for name, entry in olds.items() if entry.id}
    pair(
        (name, was)
        for name, entry in news.items()
        if (was := by_id.get(entry.id)) and _alike(entry.without_id(name), entry.without_id(was))
    )
    return identities


def _alike(one: str, other: str) -> bool:
    return SequenceMatcher(None, name_key(one), name_key(other)).ratio() >= RESPELT


def miscounted(roster: Mapping[str, RosterEntry]) -> list[str]:
    """Those whose concepts are not one for each element that they apply."""
    return [
        name for name, entry in roster.items() if entry.concepts and len(entry.elements) not in (0, len(entry.concepts))
    ]
