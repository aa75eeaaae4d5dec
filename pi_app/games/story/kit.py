"""A story game behind the games' shared interface. The package's docstring shows how to use it."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

from msgspec.structs import replace

from pi_app.games.cue import Cue
from pi_app.games.interface import SEATS, Command, Decision, Event, Game, Occasion, Refusal, Role, Undone
from pi_app.games.screen import MenuPath, Option, Screen
from pi_app.games.story import hosting, menus
from pi_app.games.story.commands import Move, Start
from pi_app.games.story.keepsake import Keepsake
from pi_app.games.story.shelf import SHELF_EVENTS, Moved, PlayEvent, PlayT, Shelf, ShelfEvent, Started, Tale, UndoAsked
from pi_app.games.story.telling import Telling
from pi_app.games.story.views import PlayViewT, StoryView, TaleView, Unfinished


class StoryGame(Game[Shelf[PlayT], StoryView[PlayViewT]]):
    """`short_title` fits a box after "Play ". `sizes` are the numbers of players that it takes.

    `keepsake_name` is what the game calls its keepsake, in the address of that page.
    """

    short_title: ClassVar[str]
    keepsake_name: ClassVar[str] = "keepsake"
    sizes: ClassVar[range]
    start: ClassVar[type[Start]] = Start
    rules: ClassVar[Mapping[type[Move], hosting.Rule]]
    play_events: ClassVar[tuple[type[Event], ...]]

    def __init_subclass__(cls) -> None:
        cls.commands = (cls.start, *cls.rules, *hosting.UNDOABLE, *hosting.BOOKKEEPING)
        cls.events = (*SHELF_EVENTS, *cls.play_events)

    # What each game provides.

    @abstractmethod
    def blank(self) -> PlayT:
        """A play before its first event."""

    @abstractmethod
    def begin(self, telling: Telling[PlayT], seats: tuple[int, ...], start: Any) -> None:
        """Record the opening events. `seats` run clockwise from the first player; `start` is the command."""

    @abstractmethod
    def up(self, play: PlayT) -> tuple[int, ...]:
        """Whom the game is waiting for: at least one player, until it is over."""

    @abstractmethod
    def over(self, play: PlayT) -> bool: ...

    @abstractmethod
    def join(self, telling: Telling[PlayT], seat: int) -> None:
        """Deal in a player, who may be one that left earlier."""

    @abstractmethod
    def leave(self, telling: Telling[PlayT], seat: int) -> None:
        """Carry on without a player, at any moment. Enough players remain."""

    @abstractmethod
    def skip(self, telling: Telling[PlayT], seat: int) -> None:
        """Make the most harmless move for a player who is up."""

    @abstractmethod
    def play_view(self, play: PlayT, player: int | None) -> PlayViewT:
        """What a player may know or, with none, what the room may."""

    @abstractmethod
    def menu(self, view: TaleView[PlayViewT], player: int, path: MenuPath) -> Screen | None:
        """A player's menu, whether they are up, waiting or finished. The kit sets its lamp and adds to it."""

    @abstractmethod
    def lights(self, view: TaleView[PlayViewT]) -> Cue: ...

    @abstractmethod
    def keepsake(self, tale: Tale[PlayT]) -> Keepsake:
        """The record of a tale, finished or not. Anyone may read it."""

    def beginnings(self, seats: tuple[int, ...]) -> list[Option]:
        """The ways in which gathered seats may start, the usual one first."""
        return [Option("begin", "Begin", self.start(seats))]

    def may_join(self, play: PlayT, seat: int) -> bool:
        return True

    def check_words(self, label: str, words: str) -> None:
        """Raise `Refusal` if these words will not do for this label."""

    def taken_back(self, telling: Telling[PlayT], before: PlayT, undone: Undone) -> None:
        """Record anything that must outlast an undo, such as dice that have been seen."""

    # What the table asks for.

    def initial(self) -> Shelf[PlayT]:
        return Shelf()

    def decide(self, state: Shelf[PlayT], command: Command, occasion: Occasion) -> Decision:
        telling = Telling(self, state, occasion)
        if rule := hosting.BOOKKEEPING.get(type(command)):
            rule(telling, command)
            return telling.decision(undoable=False)
        if isinstance(command, Start):
            hosting.start(telling, command)
        elif isinstance(command, Move):
            _require_voice(telling, command.seat)
            self.rules[type(command)](telling, command)
        else:
            hosting.UNDOABLE[type(command)](telling, command)
        telling.record(Moved(telling.tale.number, occasion.seq, telling.summary))
        return telling.decision(undoable=True)

    def apply(self, state: Shelf[PlayT], event: Event) -> Shelf[PlayT]:
        if isinstance(event, Started):
            return event.apply(state, self.blank())
        if isinstance(event, ShelfEvent):
            return event.apply(state)
        assert isinstance(event, PlayEvent)
        tale = state.tale
        return state if tale is None else state.holding(replace(tale, play=event.apply(tale.play)))

    def undo(self, before: Shelf[PlayT], after: Shelf[PlayT], undone: Undone, occasion: Occasion) -> Decision:
        tale, move, actor = before.tale, before.undoable, occasion.actor
        if tale is None or move is None:
            raise Refusal("nothing_to_undo", "There is nothing to undo in a game that is on the table.")
        seconded = actor.seat == tale.box or (actor.seat in tale.present and actor.seat != move.asked_by)
        if actor.role is not Role.REF and not (move.asked_by and seconded):
            raise Refusal("undo_not_agreed", "One seat asks for an undo, and a second agrees.")
        telling = Telling(self, after, occasion)
        if after.last_move and after.last_move.asked_by:
            telling.record(UndoAsked(after.last_move.seq, None))
        if after.out == before.out:
            self.taken_back(telling, tale.play, undone)
        telling.summary = f"Undone: {undone.summary}"
        return telling.decision(undoable=False)

    def ref_view(self, state: Shelf[PlayT], now: float) -> StoryView[PlayViewT]:
        return self.player_view(state, None, now)

    def player_view(self, state: Shelf[PlayT], seat: int | None, now: float) -> StoryView[PlayViewT]:
        put_away = tuple(
            Unfinished(tale.number, tuple(map(tale.name, tale.present)))
            for tale in reversed(state.tales)
            if tale.number != state.out and not self.over(tale.play)
        )
        return StoryView(seat, self._tale_view(state, seat), state.gathering, put_away)

    def screen(self, view: StoryView[PlayViewT], path: MenuPath) -> Screen | None:
        return menus.screen(self, view, path)

    def cue(self, view: StoryView[PlayViewT]) -> Cue:
        return self.lights(view.tale) if view.tale else Cue()

    def claim(self, state: Shelf[PlayT], seat: int | None) -> int | None:
        tale = state.tale
        if seat in state.gathering:
            return state.gathered_at
        if tale and seat is not None and seat in tale.present:
            return max(state.out_since, tale.players[seat].since)
        return state.out_since if tale and seat in (None, tale.box) else None

    def invitation(self, view: StoryView[PlayViewT]) -> str:
        under_way = view.gathering or (view.tale and not view.tale.over)
        return f"{'Join' if under_way else 'Play'} {self.short_title}"

    def free_seats(self, tale: Tale[PlayT]) -> tuple[int, ...]:
        present = tale.present
        if self.over(tale.play) or len(present) >= self.sizes[-1]:
            return ()
        return tuple(seat for seat in SEATS if seat not in present and self.may_join(tale.play, seat))

    def _tale_view(self, state: Shelf[PlayT], seat: int | None) -> TaleView[PlayViewT] | None:
        if (tale := state.tale) is None:
            return None
        present, over = tale.present, self.over(tale.play)
        up = () if over else self.up(tale.play)
        player = seat if seat in present else None
        voices: tuple[int, ...] = () if player is None else (player,)
        if seat is not None and seat == tale.box:
            player, voices = up[0] if up else player or present[0], present
        return TaleView(
            number=tale.number,
            play=self.play_view(tale.play, player),
            player=player,
            voices=voices,
            present=present,
            up=up,
            over=over,
            names={each.seat: each.name for each in tale.players.values()},
            words={label: words.text for label, words in tale.words.items()},
            owners={label: words.seat for label, words in tale.words.items() if words.seat},
            box=tale.box,
            free_seats=self.free_seats(tale),
            last_move=state.undoable,
        )


def _require_voice(telling: Telling[Any], seat: int) -> None:
    telling.require_unfinished()
    telling.require_playing(seat)
    actor = telling.occasion.actor
    if actor.role is not Role.REF and (actor.seat is None or actor.seat not in (seat, telling.tale.box)):
        raise Refusal("out_of_turn", f"Only {telling.name(seat)} may make that move.")
