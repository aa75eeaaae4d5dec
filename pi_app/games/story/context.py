"""The context that a rule runs in while it decides one command."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from typing import Any, ClassVar, Generic, Protocol

from pi_app.games.interface import Decision, Event, LastPlayers, Malformed, Occasion, Outcome, Refusal, Role
from pi_app.games.screen import MenuPath, Option, Screen
from pi_app.games.story.state import Labelled, PlayT, StoryState, Tale, next_label
from pi_app.games.story.views import TaleView

LONGEST_TEXT = 500


class StoryGameProtocol(Protocol):
    """What the shared rules and menus need of a game. `story_game.StoryGame` describes each method."""

    title: ClassVar[str]
    sizes: ClassVar[range]
    premise: ClassVar[tuple[str, ...]]
    character: ClassVar[str]
    keepsake_name: ClassVar[str]

    def keepsake_path(self, number: int | None = None) -> str: ...
    def fold(self, state: StoryState[Any], events: Iterable[Event]) -> StoryState[Any]: ...
    def begin(self, telling: RuleContext[Any], seats: tuple[int, ...], start: Any) -> None: ...
    def join(self, telling: RuleContext[Any], seat: int) -> None: ...
    def leave(self, telling: RuleContext[Any], seat: int) -> None: ...
    def skip(self, telling: RuleContext[Any], seat: int) -> None: ...
    def up(self, play: Any) -> tuple[int, ...]: ...
    def over(self, play: Any) -> bool: ...
    def free_seats(self, tale: Tale[Any]) -> tuple[int, ...]: ...
    def newcomers_seats(self, tale: Tale[Any]) -> tuple[int, ...]: ...
    def last_players(self, state: StoryState[Any]) -> LastPlayers: ...
    def check_words(self, label: str, words: str) -> None: ...
    def beginnings(self, seats: tuple[int, ...]) -> list[Option]: ...
    def menu(self, view: TaleView[Any], player: int, path: MenuPath) -> Screen | None: ...


class RuleContext(Generic[PlayT]):
    """Collects the events of one command. Each is applied to `state` as soon as it is recorded.

    A rule sets `summary`, which names the move in the history and in an undo request.
    """

    def __init__(self, game: StoryGameProtocol, shelf: StoryState[PlayT], occasion: Occasion) -> None:
        self.game = game
        self.state = shelf
        self.occasion = occasion
        self.now = occasion.now
        self.rng = occasion.rng
        self.summary = ""
        self._events: list[Event] = []

    @property
    def shelf(self) -> StoryState[PlayT]:
        """The name of `state` in release 0.1.0."""
        return self.state

    @property
    def tale(self) -> Tale[PlayT]:
        if (tale := self.state.tale) is None:
            raise Refusal("no_game", f"No game of {self.game.title} is on the table. Start or resume one.")
        return tale

    @property
    def play(self) -> PlayT:
        return self.tale.play

    def name(self, seat: int) -> str:
        return self.tale.name(seat)

    def say(self, label: str) -> str:
        return self.tale.say(label)

    def record(self, *events: Event) -> None:
        self._events += events
        self.state = self.game.fold(self.state, events)

    def label(self, kind: str, text: str | None = None, seat: int | None = None) -> str:
        """A new label such as "Page 7", with any words typed for it. `seat` owns the labelled thing."""
        label = next_label(self.tale.words, kind)
        self.record(Labelled(self.tale.number, label, self.words_for(label, text), seat))
        return label

    def words_for(self, label: str, text: str | None) -> str:
        words = one_line(text)
        if len(words) > LONGEST_TEXT:
            raise Malformed("bad_text", f"Write at most {LONGEST_TEXT} characters.")
        self.game.check_words(label, words)
        return words

    def require_playing(self, seat: int) -> None:
        if seat not in self.tale.present:
            raise Refusal("not_playing", f"Nobody is playing at seat {seat}.")

    def require_not_busy(self, seats: Iterable[int]) -> None:
        """A seat at which someone is playing another game can be taken only by that player, or by a ref."""
        busy, actor = self.occasion.other_games.busy, self.occasion.actor
        seat = next((each for each in seats if each in busy and each != actor.seat), None)
        if seat and actor.role is not Role.REF:
            raise Refusal("seat_in_use", f"Someone is playing {busy[seat]} at seat {seat}. They must leave it first.")

    def require_unfinished(self) -> None:
        if self.game.over(self.play):
            raise Refusal("game_over", "This game has ended.")

    def require_up(self, seat: int) -> None:
        if seat not in (up := self.game.up(self.play)):
            raise Refusal("out_of_turn", f"It is not {self.name(seat)}'s turn. {listed(map(self.name, up))} must go.")

    def decision(self, *, undoable: bool) -> Decision:
        return Decision(tuple(self._events), Outcome(summary=self.summary), undoable)


def one_line(text: str | None) -> str:
    return " ".join("".join(" " if unicodedata.category(each) == "Cc" else each for each in text or "").split())


def listed(names: Iterable[str]) -> str:
    """Names as they are spoken: "Ana, Ben and Cy"."""
    *most, last = [*names] or ["Nobody"]
    return f"{', '.join(most)} and {last}" if most else last


def clockwise(seats: Iterable[int], first: int) -> tuple[int, ...]:
    """The seats in order round the table, from `first` or the next one after it."""
    return tuple(sorted(seats, key=lambda seat: (seat < first, seat)))


Telling = RuleContext  # Its name in release 0.1.0.
