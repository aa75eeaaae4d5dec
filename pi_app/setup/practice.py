"""The practice game, which has a data folder of its own and lasts for one run of the table.

A ref's request prepares that folder and restarts the table, which then opens it in place of the real game. The next
restart deletes it, whatever the cause, so a table never wakes up in practice.
"""

from __future__ import annotations

import secrets
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec.structs import replace

from pi_app.base.errors import Problem
from pi_app.games.attunement.events import BoardAdopted, CharacterSet, CitiesSet, HouseRulesSet, MapEvent
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.state import MASTER_BUILDER_SKILLS, Character, State
from pi_app.games.interface import Refusal
from pi_app.games.ports import SeatPort, ShownScreen
from pi_app.table.data_folder import JOURNAL
from pi_app.table.journal import Journal
from pi_app.table.table import Table

# Backups pass over any folder whose name starts with a dot.
IN_USE, PREPARING = ".practice", ".practice-draft"
# Only the process that prepared a game knows its name. One left by a power cut is unsynced, and nobody expects it.
PREPARED = f".practice-{secrets.token_hex(4)}"
MARK = "PRACTICE"
APPRENTICE = "Apprentice"
# A real game with a move this recent is taken to have players at it.
QUIET_SECONDS = 10 * 60

_preparing = threading.Lock()


def require_a_lull(table: Table) -> None:
    """Practice takes over the seats and the lights, so it must not begin under players' hands."""
    snapshot = table.snapshot
    state, last = snapshot.state(GAME), table.journal.last()
    story_is_out = table.active_game(snapshot, None) is not GAME
    active_at = last.time if last and story_is_out else max((move.at for move in state.recent_moves), default=None)
    if active_at is not None and table.clock.now() - active_at < QUIET_SECONDS and not state.paused:
        raise Refusal("in_play", "The real game is being played. Pause it first, then start the practice.")


def prepare(data: Path, table: Table) -> None:
    """Make a practice game from the one on `table`, for the next start to open."""
    state, draft = table.snapshot.state(GAME), data / PREPARING
    with _preparing:
        try:
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            with closing(Journal.open(draft / JOURNAL)) as journal:
                for file in table.journal.files(*state.printed.artwork.digests).values():
                    journal.keep(file)
                journal.open_game(GAME.name, msgspec.json.encode(_opening(state)).decode())
            shutil.rmtree(data / PREPARED, ignore_errors=True)
            draft.rename(data / PREPARED)
        except OSError as error:
            raise Problem(f"The practice game could not be made in {data}: {error.strerror}.") from error


def _opening(real: State) -> list[MapEvent]:
    """The real map, stickers and all, so that the camera asks for none to be peeled. No character comes with it.

    Players can see a practice on the display, so it uses no concept that they cannot yet draw.
    """
    concepts = [name for name, concept in real.board.concepts.items() if concept.available] or real.board.concepts
    return [
        BoardAdopted(real.printed),
        BoardAdopted(real.board, same_map=True),
        HouseRulesSet(replace(real.house_rules, mode="confirm")),
        CitiesSet(dict(real.attunements)),
        CharacterSet(APPRENTICE, Character((*concepts, *MASTER_BUILDER_SKILLS))),
    ]


@contextmanager
def practice_folder(data: Path) -> Iterator[Path | None]:
    """The folder of the practice game that was prepared for this run, if there is one. Hold the data folder's lock."""
    folder = data / IN_USE
    for leftover in set(data.glob(f"{IN_USE}*")) - {data / PREPARED}:
        shutil.rmtree(leftover, ignore_errors=True)
    try:
        (data / PREPARED).rename(folder)
    except OSError:
        prepared = None
    else:
        prepared = folder
    try:
        yield prepared
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def marked_seats(port_of: Callable[[int], SeatPort]) -> Callable[[int], SeatPort]:
    """The same seats, with every screen saying that this is practice."""
    return lambda seat: _MarkedSeat(port_of(seat))


@dataclass(frozen=True)
class _MarkedSeat:
    seat: SeatPort

    def shown(self) -> ShownScreen:
        return _marked(self.seat.shown())

    def press(self, revision: int, option: str, text: str | None = None) -> ShownScreen:
        return _marked(self.seat.press(revision, option, text))


def _marked(screen: ShownScreen) -> ShownScreen:
    first, *rest = screen.lines or ("",)
    return replace(screen, lines=(f"{MARK} {first}", *rest))
