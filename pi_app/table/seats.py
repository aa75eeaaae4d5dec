"""What players may see and do: each seat's place in its menus, and the view for the whole room."""

from __future__ import annotations

import secrets
import threading
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from pi_app.games.cue import Cue
from pi_app.games.interface import SEATS, Actor, AnyGame, DialPass, Malformed, Refusal, Role, Stale
from pi_app.games.ports import ShownScreen
from pi_app.games.screen import MenuPath, Option, Screen
from pi_app.table.requests import Request
from pi_app.table.table import Snapshot, Table

LONGEST_TEXT = 500
VISIT = "game:"
LEAVE = Option("leave-menu", "Back", meta=True)


class Page(NamedTuple):
    """A screen, and the game that its commands go to."""

    game: AnyGame
    screen: Screen


class SeatListener(Protocol):
    """Whatever seats players by their passes, and frees the seats that they leave idle."""

    def pressed(self, seat: int) -> None: ...

    def dialled(self, seat: int, number: str, actor: Actor) -> None:
        """Seat the holder of that pass, or raise `Refusal`."""


class Seat:
    def __init__(self, table: Table, number: int, listener: SeatListener | None = None) -> None:
        self._listener = listener
        self._table = table
        self._number = number
        self._lock = threading.Lock()
        self._hold: tuple[AnyGame, int | None, str | None] | None = None
        self._visiting: AnyGame | None = None
        self._path: MenuPath = ()
        self._page: Page | None = None
        # A random start, so that a press on a screen from before a restart is stale.
        self._revision = secrets.randbelow(2**30)
        self._answered: int | None = None

    def shown(self) -> ShownScreen:
        with self._lock:
            screen = self._refresh(self._table.snapshot).screen
            return ShownScreen.of(screen, self._revision, self._answered)

    def press(self, actor: Actor, revision: int, option_id: str, text: str | None) -> ShownScreen:
        # Moving about the menus stores nothing, so it does not queue behind another seat's sync.
        with self._lock:
            _, option = self._pick(actor, revision, option_id, text)
            if option.command is None:
                self._follow(option)
        if option.command is not None:
            command = replace(option.command, text=text) if text else option.command
            with self._table.turn(), self._lock:
                game, _ = self._pick(actor, revision, option_id, text)
                if isinstance(command, DialPass):
                    self._dial(option, command.number, actor)
                else:
                    self._table.commit(Request(game.name, command), actor)
                    self._follow(option)
        if self._listener:
            self._listener.pressed(self._number)
        self._table.changes.notify()
        return self.shown()

    def _dial(self, option: Option, number: str, actor: Actor) -> None:
        # Right or wrong, the digits are not left in the menu for the next player.
        self._follow(option)
        if self._listener is None:
            raise Refusal("no_passes", "This table takes no passes. Ask a ref to seat you.")
        self._listener.dialled(self._number, number, actor)

    def _pick(self, actor: Actor, revision: int, option_id: str, text: str | None) -> tuple[AnyGame, Option]:
        game, screen = self._refresh(snapshot := self._table.snapshot)
        if actor.character not in (None, self._sitter(snapshot)):
            raise Stale("not_seated", "You are no longer at this seat.")
        if revision != self._revision:
            raise Stale("stale_screen", "The screen changed. Look again.")
        option = next((option for option in screen.options if option.id == option_id), None)
        if option is None:
            raise Malformed("no_such_option", "That is not one of the choices.")
        if text and (option.prompt is None or len(text) > LONGEST_TEXT):
            raise Malformed("bad_text", f"This choice takes {LONGEST_TEXT if option.prompt else 'no'} characters.")
        return game, option

    def _follow(self, option: Option) -> None:
        self._path, self._answered = option.goto, self._revision
        if option is LEAVE:
            self._visiting = None
        elif option.id.startswith(VISIT):
            self._visiting = self._table.games[option.id.removeprefix(VISIT)]
        # Even if the next screen looks the same, it is a new one: a repeated press must not count twice.
        self._page = None

    def _refresh(self, snapshot: Snapshot) -> Page:
        page = self._compose(snapshot)
        if page != self._page:
            self._page = page
            self._revision += 1
        return page

    def _compose(self, snapshot: Snapshot) -> Page:
        holder = self._table.active_game(snapshot, self._number)
        hold = holder, holder.claim(snapshot.state(holder), self._number), self._sitter(snapshot)
        if hold != self._hold:
            self._hold, self._visiting, self._path = hold, None, ()
        home = self._table.home
        may_start = home.allows_other_games(snapshot.state(home))
        if self._visiting and not may_start:
            self._visiting, self._path = None, ()
        game = self._visiting or holder
        view = self._view(snapshot, game)
        while (screen := game.screen(view, self._path)) is None:
            assert self._path, f"{game.name} has no first screen"
            self._path = self._path[:-1]
        if self._visiting and not self._path:
            screen = replace(screen, options=(*screen.options, LEAVE))
        elif screen.idle and not may_start:
            options = (each for each in screen.options if not (each.command and game.starts_again(each.command)))
            screen = replace(screen, options=tuple(options))
        elif screen.idle:
            screen = replace(screen, options=(*screen.options, *self._invitations(snapshot, game)))
        return Page(game, self._with_links(snapshot, screen) if screen.idle else screen)

    def _with_links(self, snapshot: Snapshot, screen: Screen) -> Screen:
        links = dict.fromkeys(link for game in self._table.games.values() for link in game.links(snapshot.state(game)))
        wording = screen.wording
        return replace(screen, phone=replace(wording, links=(*wording.links, *links))) if links else screen

    def _invitations(self, snapshot: Snapshot, playing: AnyGame) -> list[Option]:
        others = (game for game in self._table.games.values() if game is not playing)
        labels = ((game, game.invitation(self._view(snapshot, game))) for game in others)
        return [Option(VISIT + game.name, label, meta=True) for game, label in labels if label]

    def _sitter(self, snapshot: Snapshot) -> str | None:
        home = self._table.home
        return home.sitter(snapshot.state(home), self._number)

    def _view(self, snapshot: Snapshot, game: AnyGame) -> object:
        return self._table.player_view(snapshot, game, self._number)


@dataclass(frozen=True)
class BoundSeat:
    """A `SeatPort`: one seat's screen in, and one actor's presses out."""

    _seat: Seat
    _actor: Actor

    def shown(self) -> ShownScreen:
        return self._seat.shown()

    def press(self, revision: int, option: str, text: str | None = None) -> ShownScreen:
        return self._seat.press(self._actor, revision, option, text)


class Seats:
    def __init__(self, table: Table, listener: SeatListener | None = None) -> None:
        self._seats = {number: Seat(table, number, listener) for number in SEATS}

    def port(self, number: int, via: str, character: str | None = None) -> BoundSeat:
        """`via` is "box", "phone" or "ref", for the history. With a `character`, presses count only while they sit."""
        return BoundSeat(self._seats[number], Actor(Role.SEAT, number, via, character=character))


class Room:
    """A `RoomPort`. It follows whichever game is out on the table."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def now(self) -> float:
        return self._table.clock.now()

    def view(self, seat: int | None = None) -> tuple[AnyGame, object]:
        """The game that holds a seat or, with no seat, the room, and its player's view."""
        snapshot = self._table.snapshot
        game = self._table.active_game(snapshot, seat)
        return game, self._table.player_view(snapshot, game, seat)

    def cue(self) -> Cue:
        game, view = self.view()
        return game.cue(view)
