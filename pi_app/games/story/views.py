"""The views of a story game that a seat or the public display is given."""

from __future__ import annotations

from typing import Generic, TypeVar

from msgspec import Struct

from pi_app.games.interface import LastPlayers
from pi_app.games.screen import Lesson
from pi_app.games.story.state import LastMove, default_name

PlayViewT = TypeVar("PlayViewT")

BOX_WIDTH = 20


class TaleView(Struct, Generic[PlayViewT], frozen=True):
    """The current tale, as one seat or the public sees it.

    `player` is the player that this seat acts for now. `voices` are all that it may act for: everyone, if
    its box is being passed round. `words` has every label, oldest first, with "" where nothing was typed.
    `lesson` teaches the present step to whoever is up. With `teaching` off, it only answers "What is this?".
    """

    number: int
    play: PlayViewT
    player: int | None
    voices: tuple[int, ...]
    present: tuple[int, ...]
    up: tuple[int, ...]
    over: bool
    names: dict[int, str]
    words: dict[str, str]
    owners: dict[str, int]
    box: int | None
    free_seats: tuple[int, ...]
    last_move: LastMove | None
    newcomers_seats: tuple[int, ...] = ()
    teaching: bool = True
    lesson: Lesson | None = None

    def name(self, seat: int) -> str:
        return self.names.get(seat) or default_name(seat)

    def say(self, label: str) -> str:
        return self.words.get(label) or label

    def quoted(self, label: str) -> str:
        """For use inside a sentence."""
        return f"“{words}”" if (words := self.words.get(label)) else label

    def brief(self, label: str, width: int = BOX_WIDTH) -> str:
        return shortened(self.say(label), width)


class Unfinished(Struct, frozen=True):
    number: int
    names: tuple[str, ...]


class StoryView(Struct, Generic[PlayViewT], frozen=True):
    """`gathering` are the seats waiting to start, and `put_away` the tales to resume, latest first.

    `typed_names` are those that the waiting seats gave, and `names` adds any carried over from the last game.
    `busy` has the title of the other game that is being played at each such seat.
    """

    seat: int | None
    tale: TaleView[PlayViewT] | None
    gathering: tuple[int, ...]
    put_away: tuple[Unfinished, ...]
    premise: tuple[str, ...] = ()
    sizes: tuple[int, ...] = ()
    typed_names: dict[int, str] = {}
    names: dict[int, str] = {}
    last_players: LastPlayers = LastPlayers()
    busy: dict[int, str] = {}


def shortened(text: str, width: int = BOX_WIDTH) -> str:
    return text if len(text) <= width else text[: width - 2].rstrip() + ".."


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"
