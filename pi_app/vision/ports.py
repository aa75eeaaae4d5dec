"""The interfaces through which the camera reaches the game and the lights. They load without OpenCV."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Annotated, Protocol

from msgspec import Meta, Struct

from pi_app.games.attunement.board import Board
from pi_app.games.attunement.indicators import Wonders


class Circle(Struct, frozen=True, forbid_unknown_fields=True):
    """Where a dial or a string lies."""

    x: float
    y: float
    radius: Annotated[float, Meta(gt=0)]


class GamePort(Protocol):
    def board(self) -> Board:
        """The board as it was printed or painted. It is the same object until another is adopted."""

    def board_in_play(self) -> Board:
        """That board as play has changed it, with each Wonder's present sign and links."""

    def files(self, board: Board) -> Mapping[str, bytes]: ...

    def attunements(self) -> Mapping[str, str]:
        """The journal's concept for each city. It never affects what a sticker is read as."""

    def confirmed(self) -> Mapping[str, str]:
        """The concept that a ref has put on each city since this was last asked."""

    def corrected(self) -> Mapping[str, str | None]:
        """What refs' corrections have set each city to since this was last asked."""

    def see(
        self, reading: Mapping[str, str | None], between: Mapping[str, str], guesses: Mapping[str, str]
    ) -> Mapping[str, str]:
        """Take a settled reading, and give the id of each new sighting by its city.

        `between` has the other city of each sticker that lies between two, and `guesses` the likely concept of each
        new sticker that is read as "?".
        """

    def see_indicators(self, states: Mapping[Wonders, str]) -> None:
        """Take the state of every dial and string that can be told."""

    def forget(self) -> None:
        """Discard the previous reading. The camera may have missed something, so the next change is not a move."""


class CityLeds(Protocol):
    def lit(self) -> Collection[str]:
        """The cities whose LEDs may show in the newest frame."""

    def darken(self, cities: Collection[str]) -> None:
        """Keep these cities dark for the next few seconds, and let all others shine."""
