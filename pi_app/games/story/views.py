"""What a seat, or the room, may know of a story game."""

from __future__ import annotations

from typing import Generic, TypeVar

from msgspec import Struct

from pi_app.games.story.shelf import LastMove, plain_name

PlayViewT = TypeVar("PlayViewT")

BOX_WIDTH = 20


class TaleView(Struct, Generic[PlayViewT], frozen=True):
    """The tale on the table.

    `player` is whom this seat acts for now, and `voices` all that it may act for: everyone, if it is
    the box being passed round. `words` has every label, oldest first, with "" where nothing was typed.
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

    def name(self, seat: int) -> str:
        return self.names.get(seat) or plain_name(seat)

    def say(self, label: str) -> str:
        return self.words.get(label) or label

    def brief(self, label: str, width: int = BOX_WIDTH) -> str:
        return shortened(self.say(label), width)


class Unfinished(Struct, frozen=True):
    number: int
    names: tuple[str, ...]


class StoryView(Struct, Generic[PlayViewT], frozen=True):
    """`gathering` are the seats waiting to start, and `put_away` the tales to resume, latest first."""

    seat: int | None
    tale: TaleView[PlayViewT] | None
    gathering: tuple[int, ...]
    put_away: tuple[Unfinished, ...]


def shortened(text: str, width: int = BOX_WIDTH) -> str:
    return text if len(text) <= width else text[: width - 2].rstrip() + ".."
