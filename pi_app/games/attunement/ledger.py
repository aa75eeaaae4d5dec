"""Each character's ledger: all that they paid, were paid and were given, worked out from the commands in force."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pi_app.games.attunement.cards import Transfer, by_element, net
from pi_app.games.attunement.commands import OpenChannels
from pi_app.games.attunement.events import (
    Adjusted,
    BoostSet,
    CharacterRenamed,
    CharacterSet,
    CityClaimed,
    DebtChanged,
    MoveMade,
)
from pi_app.games.attunement.state import Character, Move
from pi_app.games.interface import Command, Result, Step
from pi_app.games.names import Names, tidy_name

LineKind = Literal["move", "credit", "adjustment", "debt", "casting", "channels", "skills", "boost", "claim", "rename"]


class LedgerLine(Struct, frozen=True):
    """One command's effect on one character, or on nobody in particular. `text` and `move` may hold secrets.

    `drachma` is what it cost them, and `credit` the change in what they have prepaid. `quintessence` is what they
    earned, and `blood` what they gave. `owed` is the change in what has yet to be handed over.
    """

    seq: int
    at: float
    wall: float | None
    ref: str | None
    kind: LineKind
    character: str | None
    text: str
    drachma: int = 0
    credit: int = 0
    quintessence: dict[str, int] = {}
    blood: int = 0
    owed: Transfer | None = None
    move: Move | None = None

    @property
    def transfer(self) -> Transfer:
        return Transfer(self.character, -self.drachma - self.credit, self.quintessence)


class Account(Struct, frozen=True):
    """The sums of some lines, whether they have been handed over or are still owed."""

    moves: int = 0
    failures: int = 0
    drachma: int = 0
    credit: int = 0
    quintessence: dict[str, int] = {}
    blood: int = 0

    def plus(self, line: LedgerLine) -> Account:
        quintessence = Counter(self.quintessence)
        quintessence.update(line.quintessence)
        return Account(
            moves=self.moves + (line.move is not None),
            failures=self.failures + (line.move is not None and line.move.result is Result.FAILURE),
            drachma=self.drachma + line.drachma,
            credit=self.credit + line.credit,
            quintessence={element: amount for element, amount in sorted(quintessence.items()) if amount},
            blood=self.blood + line.blood,
        )


def accounts(lines: Iterable[LedgerLine]) -> dict[str | None, Account]:
    totals: dict[str | None, Account] = {}
    for line in lines:
        totals[line.character] = totals.get(line.character, Account()).plus(line)
    return totals


def caster_of(command: Command | None, names: Names) -> str | None:
    """Who gave blood for a command, if anyone did."""
    return names.get(command.caster) or tidy_name(command.caster) if isinstance(command, OpenChannels) else None


class _Page(Struct, frozen=True):
    """One command's lines, the characters as they were before it, and any name that it changed."""

    seq: int
    characters: Mapping[str, Character]
    lines: list[LedgerLine]
    renamed: CharacterRenamed | None


class Ledger:
    """Give it the commands in the order of play. `characters` are as they stood before the first."""

    def __init__(self, characters: Mapping[str, Character], steps: Iterable[Step] = ()) -> None:
        self._characters = characters
        self._pages: list[_Page] = []
        for step in steps:
            self.add(step)

    def add(self, step: Step) -> None:
        """What undo passes over has no lines."""
        if not step.undoable:
            return
        before = self._characters
        renamed = next((event for event in step.events if isinstance(event, CharacterRenamed)), None)
        if changed := {event.name: event.character for event in step.events if isinstance(event, CharacterSet)}:
            self._characters = {**before, **changed}
        if renamed and renamed.old in self._characters:
            kept = {name: each for name, each in self._characters.items() if name != renamed.old}
            self._characters = {renamed.new: self._characters[renamed.old], **kept}
        # A merge moves credit and skills between two records of one character, whose lines are joined anyway.
        lines = [*_event_lines(step), *(() if renamed else _character_lines(step, before, changed))]
        if lines or changed:
            self._pages.append(_Page(step.seq, before, lines, renamed))

    def take_back(self, seq: int) -> None:
        """Only the latest command that can be undone ever is, and no other kind has lines."""
        if self._pages and self._pages[-1].seq == seq:
            self._characters = self._pages.pop().characters

    def lines(self) -> list[LedgerLine]:
        """In the order of play, each under the name that its character has now."""
        if not any(page.renamed for page in self._pages):
            return [line for page in self._pages for line in page.lines]
        lines, names = [], dict[str | None, str]()
        for page in reversed(self._pages):
            for line in reversed(page.lines):
                lines.append(replace(line, character=names[line.character]) if line.character in names else line)
            if page.renamed:
                names[page.renamed.old] = names.get(page.renamed.new, page.renamed.new)
        return lines[::-1]

    def difference_from(self, other: Ledger) -> tuple[tuple[Transfer, ...], dict[str, int]]:
        """What must change hands to get from `other` to this, and the blood to take from each caster."""
        lines = self.lines()
        # Coins went to people and not to names, so the other's lines are read under this ledger's names.
        renames = {page.seq: page.renamed for page in self._pages if page.renamed}
        former = Ledger({})
        former._pages = [replace(page, renamed=renames.get(page.seq)) for page in other._pages]
        blood: Counter[str] = Counter()
        for sign, some in ((1, lines), (-1, former_lines := former.lines())):
            for line in some:
                if line.blood and line.character:
                    blood[line.character] += sign * line.blood
        transfers = net([*(line.transfer for line in lines), *(-line.transfer for line in former_lines)])
        return transfers, {name: taken for name, taken in blood.items() if taken}


def _event_lines(step: Step) -> Iterator[LedgerLine]:
    line, summary = partial(LedgerLine, step.seq, step.time, step.wall, step.actor.name), step.outcome.summary
    for event in step.events:
        match event:
            case MoveMade(move):
                yield line("move", move.by, describe_move(move), move.cost, 0, by_element(move.payouts), move=move)
            case Adjusted(transfer, reason):
                yield line("adjustment", transfer.character, reason, -transfer.drachma, 0, transfer.quintessence)
            case DebtChanged(change):
                yield line("debt", change.character, summary, owed=change)
            case BoostSet(boost) if boost.character:
                yield line("boost", boost.character, summary)
            case CityClaimed(_, by):
                yield line("claim", by, summary)
            case CharacterRenamed(_, new):
                yield line("rename", new, summary)


def _character_lines(
    step: Step, before: Mapping[str, Character], changed: Mapping[str, Character]
) -> Iterator[LedgerLine]:
    line, summary = partial(LedgerLine, step.seq, step.time, step.wall, step.actor.name), step.outcome.summary
    cast = isinstance(step.command, OpenChannels) and bool(changed)
    if cast:
        yield line("casting", caster_of(step.command, Names("character", before)), summary, blood=1)
    for name, now in changed.items():
        was = before.get(name, Character())
        if now.credit != was.credit:
            text = "Paid from credit" if any(isinstance(event, MoveMade) for event in step.events) else summary
            yield line("credit", name, text, credit=now.credit - was.credit)
        if cast:
            yield line("channels", name, f"{summary}: {', '.join(now.channelled or ())}")
        elif now.skills != was.skills:
            yield line("skills", name, summary)


def describe_move(move: Move) -> str:
    if move.kind == "attune":
        return f"{move.cities[0]} to {move.concepts[0]}"
    if move.kind == "road":
        return f"Road between {move.cities[0]} and {move.cities[1]}"
    return f"Oscillation of {len(move.cities)} from {move.cities[0]} to {move.cities[-1]}"
