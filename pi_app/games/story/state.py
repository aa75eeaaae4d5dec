"""The state of a story game, which holds every tale played, and the events that all story games share."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from pi_app.games.interface import Event
from pi_app.games.story.player_ids import former_id, renumbered

PlayT = TypeVar("PlayT")


class Player(Struct, frozen=True):
    """A player in a tale. `since` is the seq at which they sat down."""

    seat: int
    name: str
    since: int
    present: bool = True


class Words(Struct, frozen=True):
    """What was typed for a label, if anything, and the seat that owns the labelled thing."""

    text: str = ""
    seat: int | None = None


class Tale(Struct, Generic[PlayT], frozen=True):
    """One game, from its start to its end. `box` is the seat that is being passed round.

    `players` are by their ids, which `player_ids` explains. `started` is the seq of the start.
    """

    number: int
    play: PlayT
    players: dict[int, Player]
    words: dict[str, Words]
    box: int | None = None
    started: int = 0
    teaching: bool = True

    @property
    def present(self) -> tuple[int, ...]:
        return tuple(sorted(seat for seat, player in self.players.items() if player.present))

    def name(self, seat: int) -> str:
        return self.players[seat].name if seat in self.players else default_name(seat)

    @property
    def given_names(self) -> dict[int, str]:
        """The names of those present, except for any who have given none."""
        return {seat: self.name(seat) for seat in self.present if self.name(seat) != default_name(seat)}

    def handovers(self, seat: int) -> int:
        """How often a newcomer has taken this seat from a leaver."""
        return sum(player.seat == seat != known_as for known_as, player in self.players.items())

    def say(self, label: str) -> str:
        return self.words.get(label, Words()).text or label


class LastMove(Struct, frozen=True):
    """What an undo would take back, and the seat that has asked for one."""

    tale: int
    seq: int
    summary: str
    asked_by: int | None = None


class StoryState(Struct, Generic[PlayT], frozen=True):
    """Every tale of one game. `out` is the current tale's number, and `out_since` the seq of its start or resume.

    `gathered_names` were typed by the seats that wait to start. `last_moves` has each tale's, for when it is resumed.
    """

    tales: tuple[Tale[PlayT], ...] = ()
    out: int | None = None
    out_since: int = 0
    gathering: tuple[int, ...] = ()
    gathered_at: int = 0
    last_move: LastMove | None = None
    gathered_names: dict[int, str] = {}
    last_moves: dict[int, LastMove] = {}

    @property
    def tale(self) -> Tale[PlayT] | None:
        return None if self.out is None else self.numbered(self.out)

    @property
    def undoable(self) -> LastMove | None:
        """The move that an undo would take back, provided that it belongs to the current tale."""
        move, tale = self.last_move, self.tale
        if move is None or tale is None or move.tale != tale.number:
            return None
        # Tales are numbered in order, so only the latest can be taken back whole.
        return None if move.seq == tale.started and tale.number < len(self.tales) else move

    def numbered(self, number: int) -> Tale[PlayT] | None:
        return self.tales[number - 1] if 0 < number <= len(self.tales) else None

    def with_tale(self, tale: Tale[PlayT]) -> StoryState[PlayT]:
        return replace(self, tales=(*self.tales[: tale.number - 1], tale, *self.tales[tale.number :]))

    holding = with_tale  # Its name in release 0.1.0.


def default_name(seat: int) -> str:
    return f"Player {seat}"


def next_label(labels: Iterable[str], kind: str) -> str:
    count = sum(label.rpartition(" ")[0] == kind for label in labels)
    return f"{kind} {count + 1}"


class PlayEvent(Event, Generic[PlayT], frozen=True):
    """The base of the events that each game defines. It changes the `play` of the current tale."""

    def apply(self, play: PlayT) -> PlayT:
        raise NotImplementedError


class StateEvent(Event, frozen=True):
    """A shared event that changes the whole `StoryState`."""

    def apply(self, shelf: StoryState[Any]) -> StoryState[Any]:
        raise NotImplementedError


class TaleEvent(StateEvent, frozen=True):
    """A change to one tale. It names the tale, so it has no effect once the start of that tale is undone."""

    tale: int

    def apply(self, shelf: StoryState[Any]) -> StoryState[Any]:
        tale = shelf.numbered(self.tale)
        return shelf if tale is None else shelf.with_tale(self.change(tale))

    def change(self, tale: Tale[Any]) -> Tale[Any]:
        raise NotImplementedError


class Started(Event, frozen=True, tag="started"):
    seq: int

    def apply(self, shelf: StoryState[PlayT], blank: PlayT) -> StoryState[PlayT]:
        tale = Tale(len(shelf.tales) + 1, blank, {}, {}, started=self.seq)
        return _brought_out(shelf.with_tale(tale), tale.number, self.seq)


class Gathered(StateEvent, frozen=True, tag="gathered"):
    seats: tuple[int, ...]
    seq: int

    def apply(self, shelf: StoryState[Any]) -> StoryState[Any]:
        names = {seat: name for seat, name in shelf.gathered_names.items() if seat in self.seats}
        return replace(shelf, gathering=self.seats, gathered_at=self.seq, gathered_names=names)


class NamedBeforeStart(StateEvent, frozen=True, tag="named_before_start"):
    seat: int
    name: str

    def apply(self, shelf: StoryState[Any]) -> StoryState[Any]:
        return replace(shelf, gathered_names=shelf.gathered_names | {self.seat: self.name})


class Moved(StateEvent, frozen=True, tag="moved"):
    tale: int
    seq: int
    summary: str

    def apply(self, shelf: StoryState[Any]) -> StoryState[Any]:
        move = LastMove(self.tale, self.seq, self.summary)
        return replace(shelf, last_move=move, last_moves=shelf.last_moves | {self.tale: move})


class UndoAsked(StateEvent, frozen=True, tag="undo_asked"):
    target: int
    seat: int | None

    def apply(self, shelf: StoryState[Any]) -> StoryState[Any]:
        if shelf.last_move is None or shelf.last_move.seq != self.target:
            return shelf
        return replace(shelf, last_move=replace(shelf.last_move, asked_by=self.seat))


class TalePutAway(StateEvent, frozen=True, tag="shelved"):
    tale: int

    def apply(self, shelf: StoryState[Any]) -> StoryState[Any]:
        return replace(shelf, out=None) if shelf.out == self.tale else shelf


class Resumed(StateEvent, frozen=True, tag="resumed"):
    tale: int
    seq: int

    def apply(self, shelf: StoryState[Any]) -> StoryState[Any]:
        if shelf.numbered(self.tale) is None:
            return shelf
        return replace(_brought_out(shelf, self.tale, self.seq), last_move=shelf.last_moves.get(self.tale))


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


class SeatHandedOver(TaleEvent, frozen=True, tag="seat_handed_over"):
    """A leaver's seat is cleared for a newcomer. All that the leaver did stays theirs, under a new id and `name`."""

    seat: int
    name: str

    def change(self, tale: Tale[Any]) -> Tale[Any]:
        former = former_id(self.seat, tale.players)
        players = dict(tale.players)
        players[former] = replace(players.pop(self.seat), name=self.name)
        words = {
            label: replace(words, seat=former) if words.seat == self.seat else words
            for label, words in tale.words.items()
        }
        return replace(tale, play=renumbered(tale.play, self.seat, former), players=players, words=words)


class Renamed(TaleEvent, frozen=True, tag="renamed"):
    """`handovers` counts the seat's earlier players, so that no leaver gets the name of a newcomer who is undone."""

    seat: int
    name: str
    handovers: int = 0

    def change(self, tale: Tale[Any]) -> Tale[Any]:
        return _with_player(tale, self.seat, name=self.name) if self.handovers == tale.handovers(self.seat) else tale


class Labelled(TaleEvent, frozen=True, tag="labelled"):
    label: str
    text: str
    seat: int | None

    def change(self, tale: Tale[Any]) -> Tale[Any]:
        return replace(tale, words=tale.words | {self.label: Words(self.text, self.seat)})


class WordsWritten(TaleEvent, frozen=True, tag="worded"):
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


class TeachingSet(TaleEvent, frozen=True, tag="teaching_set"):
    on: bool

    def change(self, tale: Tale[Any]) -> Tale[Any]:
        return replace(tale, teaching=self.on)


def _brought_out(shelf: StoryState[PlayT], number: int, seq: int) -> StoryState[PlayT]:
    return replace(shelf, out=number, out_since=seq, gathering=(), gathered_names={})


def _with_player(tale: Tale[Any], seat: int, **changes: object) -> Tale[Any]:
    if seat not in tale.players:
        return tale
    return replace(tale, players=tale.players | {seat: replace(tale.players[seat], **changes)})


STATE_EVENTS: tuple[type[Event], ...] = (
    *(Started, Gathered, NamedBeforeStart, Moved, UndoAsked, TalePutAway, Resumed),
    *TaleEvent.__subclasses__(),
)


# Names from release 0.1.0.
Shelf = StoryState
ShelfEvent = StateEvent
Shelved = TalePutAway
Worded = WordsWritten
SHELF_EVENTS = STATE_EVENTS
plain_name = default_name
