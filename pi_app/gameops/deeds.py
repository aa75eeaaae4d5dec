"""What GameOps must do in the wider game because of the map: deeds to hand over, and trade that has changed."""

from __future__ import annotations

import threading
from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct, field

from pi_app.base.store import JsonStore
from pi_app.gameops.stores import read_or_set_aside
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.state import State
from pi_app.table.table import Table

FILE = "deeds.json"


class Deed(Struct, frozen=True):
    """`given_to` is who was handed it. That is not `by` if a ref has since changed the claim, or taken it back."""

    city: str
    by: str | None
    given_to: str | None = None


class GivenDeeds(Struct, frozen=True):
    """Who was handed each city's deed."""

    given: dict[str, str] = field(default_factory=dict)


class Deeds:
    def __init__(self, table: Table, folder: Path) -> None:
        self._table = table
        self._store = JsonStore(folder / FILE, GivenDeeds)
        self._given = read_or_set_aside(self._store).given
        self._writing = threading.Lock()

    def all(self) -> tuple[Deed, ...]:
        claims, given = self._table.snapshot.state(GAME).claims, self._given
        return tuple(Deed(city, claims.get(city), given.get(city)) for city in claims | given)

    def tick(self, holders: Mapping[str, str | None]) -> None:
        """Record who now holds each city's deed, or that nobody does. Raises `NotStored`."""
        with self._writing:
            listed = {deed.city for deed in self.all()}
            given = {city: holder for city, holder in {**self._given, **holders}.items() if holder and city in listed}
            if given != self._given:
                self._store.write(GivenDeeds(given))
                self._given = given
                self._table.changes.notify()


def trade_changes(state: State) -> tuple[str, ...]:
    """How the routes and links differ from the printed map. This covers moves from paper, which raise no notice."""
    was, now = state.printed, state.board
    made, gone = sorted(set(now.routes) - set(was.routes)), sorted(set(was.routes) - set(now.routes))
    return (
        *(f"New {route.kind} route: {route.one} to {route.other}" for route in made),
        *(f"No more {route.kind} route: {route.one} to {route.other}" for route in gone),
        *(f"New link: {one} and {other}" for one, other in sorted(set(now.links) - set(was.links))),
        *(f"No more link: {one} and {other}" for one, other in sorted(set(was.links) - set(now.links))),
    )
