"""The base class of the story games. The package's docstring shows how to use it."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

from msgspec.structs import replace

from pi_app.games.cue import Cue
from pi_app.games.interface import (
    SEATS,
    Command,
    Decision,
    Event,
    Game,
    LastPlayers,
    Occasion,
    OtherGames,
    Refusal,
    Role,
    Undone,
)
from pi_app.games.screen import Lesson, Link, MenuPath, Option, Screen
from pi_app.games.story import menus
from pi_app.games.story.commands import Gather, Move, PutAway, Start
from pi_app.games.story.context import RuleContext
from pi_app.games.story.keepsake import PAST_GAMES, Keepsake
from pi_app.games.story.player_ids import former_id
from pi_app.games.story.rules import BOOKKEEPING, UNDOABLE, Rule, latest, starting_names
from pi_app.games.story.rules import start as start_tale
from pi_app.games.story.state import (
    STATE_EVENTS,
    Moved,
    PlayEvent,
    PlayT,
    Started,
    StateEvent,
    StoryState,
    Tale,
    UndoAsked,
    default_name,
)
from pi_app.games.story.views import PlayViewT, StoryView, TaleView, Unfinished


class StoryGame(Game[StoryState[PlayT], StoryView[PlayViewT]]):
    """A story game. A method that changes the game records its events on `telling`, the `RuleContext`.

    `short_title` fits a box after "Play ". `sizes` are the numbers of players that it takes.
    `keepsake_name` is what the game calls its keepsake, in the address of that page, and `character` is what it
    calls the one that a player plays. `premise` tells a newcomer what the game is, in three sentences.
    """

    short_title: ClassVar[str]
    keepsake_name: ClassVar[str] = "keepsake"
    character: ClassVar[str] = "player"
    premise: ClassVar[tuple[str, ...]] = ()
    sizes: ClassVar[range]
    start: ClassVar[type[Start]] = Start
    rules: ClassVar[Mapping[type[Move], Rule]]
    play_events: ClassVar[tuple[type[Event], ...]]

    def __init_subclass__(cls) -> None:
        cls.commands = (cls.start, *cls.rules, *UNDOABLE, *BOOKKEEPING)
        cls.events = (*STATE_EVENTS, *cls.play_events)

    # What each game provides.

    @abstractmethod
    def blank(self) -> PlayT:
        """The game's own state for a new tale, before any event."""

    @abstractmethod
    def begin(self, telling: RuleContext[PlayT], seats: tuple[int, ...], start: Any) -> None:
        """Record the opening events. `seats` run clockwise from the first player; `start` is the command."""

    @abstractmethod
    def up(self, play: PlayT) -> tuple[int, ...]:
        """The seats that the game is waiting for: at least one, until it is over."""

    @abstractmethod
    def over(self, play: PlayT) -> bool: ...

    @abstractmethod
    def join(self, telling: RuleContext[PlayT], seat: int) -> None:
        """Add a player, who may be one that left earlier."""

    @abstractmethod
    def leave(self, telling: RuleContext[PlayT], seat: int) -> None:
        """Carry on without a player, at any moment. Enough players remain."""

    @abstractmethod
    def skip(self, telling: RuleContext[PlayT], seat: int) -> None:
        """Make the most harmless move for a player who is up."""

    @abstractmethod
    def play_view(self, play: PlayT, player: int | None) -> PlayViewT:
        """What a player may know or, with no player, what the public may."""

    @abstractmethod
    def menu(self, view: TaleView[PlayViewT], player: int, path: MenuPath) -> Screen | None:
        """A player's menu, whether they are up, waiting or finished. The lamp and shared options are added."""

    @abstractmethod
    def lights(self, view: TaleView[PlayViewT]) -> Cue: ...

    @abstractmethod
    def keepsake(self, tale: Tale[PlayT]) -> Keepsake:
        """The record of a tale, finished or not. Anyone may read it."""

    def beginnings(self, seats: tuple[int, ...]) -> list[Option]:
        """The ways in which gathered seats may start, the usual one first."""
        return [Option("begin", "Begin", self.start(seats))]

    def lesson(self, view: TaleView[PlayViewT]) -> Lesson | None:
        """How to take the present step, addressed to whoever is up. The display shows it too."""
        return None

    def may_join(self, play: PlayT, seat: int) -> bool:
        return True

    def check_words(self, label: str, words: str) -> None:
        """Raise `Refusal` if these words will not do for this label."""

    def taken_back(self, telling: RuleContext[PlayT], before: PlayT, undone: Undone) -> None:
        """Record anything that must survive an undo, such as dice that have been seen."""

    # The `Game` interface.

    def initial(self) -> StoryState[PlayT]:
        return StoryState()

    def decide(self, state: StoryState[PlayT], command: Command, occasion: Occasion) -> Decision:
        telling = RuleContext(self, state, occasion)
        if rule := BOOKKEEPING.get(type(command)):
            rule(telling, command)
            return telling.decision(undoable=False)
        if isinstance(command, Start):
            start_tale(telling, command)
        elif isinstance(command, Move):
            _require_may_act_for(telling, command.seat)
            self.rules[type(command)](telling, command)
        else:
            UNDOABLE[type(command)](telling, command)
        telling.record(Moved(telling.tale.number, occasion.seq, telling.summary))
        return telling.decision(undoable=True)

    def apply(self, state: StoryState[PlayT], event: Event) -> StoryState[PlayT]:
        if isinstance(event, Started):
            return event.apply(state, self.blank())
        if isinstance(event, StateEvent):
            return event.apply(state)
        assert isinstance(event, PlayEvent)
        tale = state.tale
        return state if tale is None else state.with_tale(replace(tale, play=event.apply(tale.play)))

    def undo(self, before: StoryState[PlayT], after: StoryState[PlayT], undone: Undone, occasion: Occasion) -> Decision:
        tale, move, actor = before.tale, before.undoable, occasion.actor
        if tale is None or move is None:
            raise Refusal("nothing_to_undo", "There is nothing to undo in a game that is on the table.")
        seconded = actor.seat == tale.box or (actor.seat in tale.present and actor.seat != move.asked_by)
        if actor.role is not Role.REF and not (move.asked_by and seconded):
            raise Refusal("undo_not_agreed", "One seat asks for an undo, and a second agrees.")
        telling = RuleContext(self, after, occasion)
        if after.tale:
            telling.require_not_busy(seat for seat in after.tale.present if self.claim(before, seat) is None)
        if after.last_move and after.last_move.asked_by:
            telling.record(UndoAsked(after.last_move.seq, None))
        if after.out == before.out:
            self.taken_back(telling, tale.play, undone)
        telling.summary = f"Undone: {undone.summary}"
        return telling.decision(undoable=False)

    def undo_target(self, state: StoryState[PlayT]) -> int | None:
        return state.undoable.seq if state.undoable else None

    def ref_view(self, state: StoryState[PlayT], now: float) -> StoryView[PlayViewT]:
        return self.player_view(state, None, now)

    def player_view(self, state: StoryState[PlayT], seat: int | None, now: float) -> StoryView[PlayViewT]:
        put_away = tuple(
            Unfinished(tale.number, tuple(map(tale.name, tale.present)))
            for tale in reversed(state.tales)
            if tale.number != state.out and not self.over(tale.play)
        )
        return StoryView(
            seat=seat,
            tale=self._tale_view(state, seat),
            gathering=state.gathering,
            put_away=put_away,
            premise=self.premise,
            sizes=tuple(self.sizes),
            typed_names=state.gathered_names,
            names=state.gathered_names,
            last_players=self.last_players(state),
        )

    def among(self, view: StoryView[PlayViewT], others: OtherGames) -> StoryView[PlayViewT]:
        names = starting_names(view.gathering, view.typed_names, latest(view.last_players, others.last_players))
        return replace(view, names=names, busy=others.busy)

    def last_players(self, state: StoryState[PlayT]) -> LastPlayers:
        tale = state.numbered(state.last_move.tale) if state.last_move else None
        return LastPlayers(state.out_since, tale.given_names) if tale else LastPlayers()

    def closing(self, state: StoryState[PlayT]) -> Command | None:
        return PutAway() if state.tale and self.over(state.tale.play) else None

    def screen(self, view: StoryView[PlayViewT], path: MenuPath) -> Screen | None:
        return menus.screen(self, view, path)

    def cue(self, view: StoryView[PlayViewT]) -> Cue:
        return self.lights(view.tale) if view.tale else Cue()

    def claim(self, state: StoryState[PlayT], seat: int | None) -> int | None:
        tale = state.tale
        if seat in state.gathering or (seat is None and state.gathering):
            return state.gathered_at
        if tale and seat is not None and seat in tale.present:
            return max(state.out_since, tale.players[seat].since)
        return state.out_since if tale and seat in (None, tale.box) else None

    def sitter(self, state: StoryState[PlayT], seat: int) -> str | None:
        if seat in state.gathering:
            return state.gathered_names.get(seat) or default_name(seat)
        tale = state.tale
        return tale.name(seat) if tale and seat in (*tale.present, tale.box) and not self.over(tale.play) else None

    def invitation(self, view: StoryView[PlayViewT]) -> str:
        under_way = view.gathering or (view.tale and not view.tale.over)
        return f"{'Join' if under_way else 'Play'} {self.short_title}"

    def links(self, state: StoryState[PlayT]) -> tuple[Link, ...]:
        return (PAST_GAMES,) if state.tales else ()

    def keepsake_path(self, number: int | None = None) -> str:
        """The address of a tale's keepsake or, with no number, of the latest."""
        return f"/public/{self.name}/{self.keepsake_name}" + (f"/{number}" if number else "")

    def starts_again(self, command: Command) -> bool:
        return isinstance(command, Gather)

    def free_seats(self, tale: Tale[PlayT]) -> tuple[int, ...]:
        present = tale.present
        if self.over(tale.play) or len(present) >= self.sizes[-1]:
            return ()
        return tuple(seat for seat in SEATS if seat not in present and self.may_join(tale.play, seat))

    def newcomers_seats(self, tale: Tale[PlayT]) -> tuple[int, ...]:
        """The free seats that someone new may take. At a leaver's, they need room beside the leaver's character."""
        return tuple(
            seat
            for seat in self.free_seats(tale)
            if seat not in tale.players or self.may_join(tale.play, former_id(seat, tale.players))
        )

    def _tale_view(self, state: StoryState[PlayT], seat: int | None) -> TaleView[PlayViewT] | None:
        if (tale := state.tale) is None:
            return None
        present, over = tale.present, self.over(tale.play)
        up = () if over else self.up(tale.play)
        player = seat if seat in present else None
        voices: tuple[int, ...] = () if player is None else (player,)
        if seat is not None and seat == tale.box:
            player, voices = up[0] if up else player or present[0], present
        view = TaleView(
            number=tale.number,
            play=self.play_view(tale.play, player),
            player=player,
            voices=voices,
            present=present,
            up=up,
            over=over,
            names={known_as: each.name for known_as, each in tale.players.items()},
            words={label: words.text for label, words in tale.words.items()},
            owners={label: words.seat for label, words in tale.words.items() if words.seat},
            box=tale.box,
            free_seats=self.free_seats(tale),
            last_move=state.undoable,
            newcomers_seats=self.newcomers_seats(tale),
            teaching=tale.teaching,
        )
        lesson = None if over else self.lesson(view)
        return replace(view, lesson=lesson and menus.as_taught(lesson, view))


def _require_may_act_for(telling: RuleContext[Any], seat: int) -> None:
    telling.require_unfinished()
    telling.require_playing(seat)
    actor = telling.occasion.actor
    if actor.role is not Role.REF and (actor.seat is None or actor.seat not in (seat, telling.tale.box)):
        raise Refusal("out_of_turn", f"Only {telling.name(seat)} may make that move.")
