"""The interfaces through which the camera reaches the game and the lights."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Protocol

from pi_app.games.attunement.board import Board


class GamePort(Protocol):
    def board(self) -> Board:
        """The board as it was printed or painted. It is the same object until another is adopted."""

    def files(self, board: Board) -> Mapping[str, bytes]: ...

    def attunements(self) -> Mapping[str, str]:
        """The journal's concept for each city. It is only shown on the camera's page, and never affects a reading."""

    def confirmed(self) -> Mapping[str, str]:
        """The concept that a ref has put on each city since this was last asked."""

    def see(self, reading: Mapping[str, str | None]) -> Mapping[str, str]:
        """Take a settled reading, and give the id of each new sighting by its city."""

    def forget(self) -> None:
        """Discard the previous reading. The camera may have missed something, so the next change is not a move."""


class CityLeds(Protocol):
    def lit(self) -> Collection[str]:
        """The cities whose LEDs may show in the newest frame."""

    def darken(self, cities: Collection[str]) -> None:
        """Keep these cities dark for the next few seconds, and let all others shine."""
