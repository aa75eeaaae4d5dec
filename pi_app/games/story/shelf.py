"""Every tale that a story game has told, and the events that change who is at it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from pi_app.games.interface import Event

PlayT = TypeVar("PlayT")


class Player(Struct, frozen=True):
    """`since` is the seq at which they sat down."""

    seat: int
    name: str
    since: int
    present: bool = True


class Words(Struct, frozen=True):
    """What was typed for a label, if anything, and whose the labelled thing is."""

    text: str = ""
    seat: int | None = None


class Tale(Struct, Generic[PlayT], frozen=True):
    """One game, from its start to its end. `box` is the seat that is being passed round."""

    number: int
    play: PlayT
    players: dict[int, Player]
    words: dict[str, Words]
    box: int | None = None

    @property
    def present(self) -> tuple[int, ...]:
        return tuple(sorted(seat for seat, player in self.players.items() if player.present))

    def name(self, seat: int) -> str:
        return self.players[seat].name if seat in self.players else plain_name(seat)

    def say(self, label: str) -> str:
        return self.words.get(label, Words()).text or label


class LastMove(Struct, frozen=True):
    """What an undo would take back, and the seat that has asked for one."""

    tale: int
    seq: int
    summary: str
    asked_by: int | None = None


class Shelf(Struct, Generic[PlayT], frozen=True):
    """`out` is the number of the tale on the table, and `out_since` the seq at which it came out."""

    tales: tuple[Tale[PlayT], ...] = ()
    out: int | None = None
    out_since: int = 0
    gathering: tuple[int, ...] = ()
    gathered_at: int = 0
    last_move: LastMove | None = None

    @property
    def tale(self) -> Tale[PlayT] | None:
        return None if self.out is None else self.numbered(self.out)

    @property
    def undoable(self) -> LastMove | None:
        """Undo never reaches into a tale that is not on the table."""
        return self.last_move if self.last_move and self.last_move.tale == self.out else None

    def numbered(self, number: int) -> Tale[PlayT] | None:
        return self.tales[number - 1] if 0 < number <= len(self.tales) else None

    def holding(self, tale: Tale[PlayT]) -> Shelf[PlayT]:
        return replace(self, tales=(*self.tales[: tale.number - 1], tale, *self.tales[tale.number :]))


def plain_name(seat: int) -> str:
    return f"Player {seat}"


def next_label(labels: Iterable[str], kind: str) -> str:
    count = sum(label.rpartition(" ")[0] == kind for label in labels)
    return f"{kind} {count + 1}"


class PlayEvent(Event, Generic[PlayT], frozen=True):
    """An event of a game's own. It happens in the tale that is on the table."""

    def apply(self, play: PlayT) -> PlayT:
        raise NotImplementedError


class ShelfEvent(Event, frozen=True):
    def apply(self, shelf: Shelf[Any]) -> Shelf[Any]:
        raise NotImplementedError


class TaleEvent(ShelfEvent, frozen=True):
    """It names its tale, so that it falls away if the start of that tale is undone."""

    tale: int

    def apply(self, shelf: Shelf[Any]) -> Shelf[Any]:
        tale = shelf.numbered(self.tale)
        return shelf if tale is None else shelf.holding(self.change(tale))

    def change(self, tale: Tale[Any]) -> Tale[Any]:
        raise NotImplementedError


class Started(Event, frozen=True, tag="started"):
    seq: int

    def apply(self, shelf: Shelf[PlayT], blank: PlayT) -> Shelf[PlayT]:
        tale = Tale(len(shelf.tales) + 1, blank, {}, {})
        return replace(shelf.holding(tale), out=tale.number, out_since=self.seq, gathering=())


class Gathered(ShelfEvent, frozen=True, tag="gathered"):
    seats: tuple[int, ...]
    seq: int

    def apply(self, shelf: Shelf[Any]) -> Shelf[Any]:
        return replace(shelf, gathering=self.seats, gathered_at=self.seq)


class Moved(ShelfEvent, frozen=True, tag="moved"):
    tale: int
    seq: int
    summary: str

    def apply(self, shelf: Shelf[Any]) -> Shelf[Any]:
        return replace(shelf, last_move=LastMove(self.tale, self.seq, self.summary))


class UndoAsked(ShelfEvent, frozen=True, tag="undo_asked"):
    target: int
    seat: int | None

    def apply(self, shelf: Shelf[Any]) -> Shelf[Any]:
        if shelf.last_move is None or shelf.last_move.seq != self.target:
            return shelf
        return replace(shelf, last_move=replace(shelf.last_move, asked_by=self.seat))


class Shelved(ShelfEvent, frozen=True, tag="shelved"):
    tale: int

    def apply(self, shelf: Shelf[Any]) -> Shelf[Any]:
        return replace(shelf, out=None) if shelf.out == self.tale else shelf


class Resumed(ShelfEvent, frozen=True, tag="resumed"):
    tale: int
    seq: int

    def apply(self, shelf: Shelf[Any]) -> Shelf[Any]:
        if shelf.numbered(self.tale) is None:
            return shelf
        return replace(shelf, out=self.tale, out_since=self.seq, gathering=())


class SatDown(TaleEvent, frozen=True, tag="sat_down"):
    seat: int
    name: str
    seq: int

    def change(self, tale: Tale[Any]) -> Tale[Any]:
        return replace(tale, players=tale.players | {self.seat: Player(self.seat, self.name, self.seq)})


class StoodUp(TaleEvent, frozen=True, tag="stood_up"):
    seat: int

    def change(self, tale: Tale[Any]) -> Tale[Any]:
        return _with_player(tale, self.seat, present=False)


class Renamed(TaleEvent, frozen=True, tag="renamed"):
    seat: int
    name: str

    def change(self, tale: Tale[Any]) -> Tale[Any]:
        return _with_player(tale, self.seat, name=self.name)


class Labelled(TaleEvent, frozen=True, tag="labelled"):
    label: str
    text: str
    seat: int | None

    def change(self, tale: Tale[Any]) -> Tale[Any]:
        return replace(tale, words=tale.words | {self.label: Words(self.text, self.seat)})


class Worded(TaleEvent, frozen=True, tag="worded"):
    label: str
    text: str

    def change(self, tale: Tale[Any]) -> Tale[Any]:
        if self.label not in tale.words:
            return tale
        return replace(tale, words=tale.words | {self.label: replace(tale.words[self.label], text=self.text)})


class BoxPassed(TaleEvent, frozen=True, tag="box_passed"):
    seat: int | None

    def change(self, tale: Tale[Any]) -> Tale[Any]:
        return replace(tale, box=self.seat)


def _with_player(tale: Tale[Any], seat: int, **changes: object) -> Tale[Any]:
    if seat not in tale.players:
        return tale
    return replace(tale, players=tale.players | {seat: replace(tale.players[seat], **changes)})


SHELF_EVENTS: tuple[type[Event], ...] = (
    *(Started, Gathered, Moved, UndoAsked, Shelved, Resumed),
    *TaleEvent.__subclasses__(),
)
