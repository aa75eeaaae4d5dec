"""The keys and numbers of the characters' passes, and what a player's key opens.

GameOps can read the journal, so these are kept apart from it. The game says only which edition of each pass holds.
"""

from __future__ import annotations

import hmac
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from pi_app.base.errors import Problem
from pi_app.base.health import Health
from pi_app.base.store import JsonStore
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.state import State
from pi_app.games.interface import PASS_DIGITS, SEATS, Actor, Role
from pi_app.table.table import Table
from pi_app.web.keys import Keys, Pass

FILE = "passes.json"
KEY_BYTES = 16


class StoredPass(Struct, frozen=True):
    edition: int
    key: str
    number: str


class StoredPasses(Struct, frozen=True):
    """By the game's id for each pass. Only the latest edition is kept, so a lost pass is gone for good."""

    passes: dict[str, StoredPass] = {}


class PassStore:
    """Only `issue` touches the disk. If the file cannot be read it is left alone, and refs seat players by hand.

    `game` gives the game as it is now. A practice game's store starts as a copy of the one in `real_folder`, so
    printed passes work in it, and replacing one there does no harm.
    """

    def __init__(self, folder: Path, game: Callable[[], State], real_folder: Path | None = None) -> None:
        self._game = game
        self._file = JsonStore(folder / FILE, StoredPasses)
        self._issuing = threading.Lock()
        self._unreadable: str | None = None
        self._stored: dict[str, StoredPass] = {}
        self._ids: dict[str, str] = {}
        self._holders: tuple[State | None, dict[str, str]] = None, {}
        try:
            stored = self._file.read() or JsonStore((real_folder or folder) / FILE, StoredPasses).read()
            self._remember(stored.passes if stored else {})
        except Problem as problem:
            self._unreadable = f"No pass works, so seat players by hand. {problem}"

    def issue(self) -> dict[str, Pass]:
        """Everyone's pass, making any that are missing or were replaced. Raises `Problem` or `NotStored`."""
        with self._issuing:
            state = self._game()
            if self._unreadable is None and (wanted := self._brought_up_to_date(state)) != self._stored:
                self._file.write(StoredPasses(wanted))
                self._remember(wanted)
            return self.issued(state)

    def issued(self, state: State) -> dict[str, Pass]:
        """The passes that hold in this state, by name. Raises `Problem`."""
        if self._unreadable:
            raise Problem(self._unreadable)
        current = ((name, self._current(state, pass_id)) for pass_id, name in _holders(state).items())
        return {name: Pass(each.key, each.number) for name, each in current if each}

    def holder_of_key(self, state: State, key: str) -> str | None:
        pass_id = self._ids.get(key, "")
        current = self._current(state, pass_id)
        if current is None or current.key != key:
            return None
        # Every open page asks this after each change, on the event loop.
        known_in, holders = self._holders
        if known_in is not state:
            self._holders = state, (holders := _holders(state))
        return holders.get(pass_id)

    def holder_of_number(self, state: State, number: str) -> str | None:
        issued = {} if self._unreadable else self.issued(state)
        return next((name for name, each in issued.items() if each.number == number), None)

    def secrets(self) -> list[str]:
        return [secret for each in self._stored.values() for secret in (each.key, each.number)]

    def health(self) -> Health:
        if self._unreadable:
            return Health("Passes", "trouble", self._unreadable)
        return Health("Passes", "ok", "Players can seat themselves.")

    def _current(self, state: State, pass_id: str) -> StoredPass | None:
        stored = self._stored.get(pass_id)
        return stored if stored and stored.edition == state.passes.editions.get(pass_id, 0) else None

    def _brought_up_to_date(self, state: State) -> dict[str, StoredPass]:
        editions, numbers = state.passes.editions, {each.number for each in self._stored.values()}
        # A new event starts the editions again from 0. The passes that players hold carry over.
        passes = {
            pass_id: replace(each, edition=min(each.edition, editions.get(pass_id, 0)))
            for pass_id, each in self._stored.items()
        }
        for pass_id in _holders(state):
            edition = editions.get(pass_id, 0)
            if pass_id not in passes or passes[pass_id].edition < edition:
                passes[pass_id] = StoredPass(edition, secrets.token_hex(KEY_BYTES), number := _new_number(numbers))
                numbers.add(number)
        return passes

    def _remember(self, passes: dict[str, StoredPass]) -> None:
        self._stored, self._ids = passes, {each.key: pass_id for pass_id, each in passes.items()}


def _holders(state: State) -> dict[str, str]:
    """Everyone who is not retired, by the id of their pass."""
    register = state.passes
    return {pass_id: name for name in state.everyone() if (pass_id := register.id_of(name)) not in register.retired}


def _new_number(taken: set[str]) -> str:
    """It has no leading 0, which a spreadsheet or a player would drop."""
    lowest = 10 ** (PASS_DIGITS - 1)
    while (number := str(lowest + secrets.randbelow(9 * lowest))) in taken:
        pass
    return number


@dataclass(frozen=True)
class PlayerKeys:
    """A `PlayerKeyCheck`: it knows passes, and the keys that open one seat for one sitting. It does no I/O."""

    table: Table
    passes: PassStore
    keys: Keys

    def actors(self, key: str) -> set[Actor]:
        state = self.table.snapshot.state(GAME)
        if name := self.passes.holder_of_key(state, key):
            seat = state.seat_of(name)
            player = Actor(Role.PLAYER, character=name)
            return {player, Actor(Role.SEAT, seat, character=name)} if seat else {player}
        offered = key.encode(errors="replace")
        seats = (seat for seat in SEATS if key.startswith(f"{seat}-"))
        return {
            Actor(Role.SEAT, seat) for seat in seats if hmac.compare_digest(offered, self.sitting_key(seat).encode())
        }

    def sitting_key(self, seat: int) -> str:
        """It is made from the seat's token and its sitting, so it needs no storing, and ends by itself.

        The sitter is part of it because a new event, or a restored backup, counts the same sittings again.
        """
        state = self.table.snapshot.state(GAME)
        sitter = state.passes.id_of(state.seated[seat]) if seat in state.seated else ""
        sitting = f"{state.turnovers.get(seat, 0)} {sitter}".encode()
        return f"{seat}-{hmac.digest(self.keys.tokens[f'seat{seat}'].encode(), sitting, 'sha256')[:KEY_BYTES].hex()}"
