"""What can be saved of a game whose journal is damaged, and what is lost."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import msgspec
from msgspec import Struct

from pi_app.base.errors import Problem
from pi_app.games.catalogue import all_games
from pi_app.games.interface import Position
from pi_app.maintenance import restore
from pi_app.maintenance.backups import BackupListing
from pi_app.table import data_folder
from pi_app.table.data_folder import JOURNAL, HighWaterMark
from pi_app.table.journal import Entry, Journal, latest_seq, salvage
from pi_app.table.timeline import Replayer


class Loss(Struct, frozen=True):
    """Of the `played` commands, the journal has the first `whole`, the `last` of which is named.

    `whole` is None if even the board has gone, and `played` if nothing says how many there were.
    """

    played: int | None
    whole: int | None
    last: str | None
    game: int

    def in_words(self) -> str:
        if self.whole is None:
            return "Nothing can be saved from it." + (f" It had {self.played} commands." if self.played else "")
        kept = f'It is whole up to command {self.whole}, "{self.last}".' if self.whole else "Only its board is whole."
        if self.played is None:
            return f"{kept} Whatever came after is lost."
        if self.played <= self.whole:
            return f"{kept} No command is lost."
        return f"{kept} Missing: {data_folder.commands_between(self.whole, self.played)}."

    def best_backup(self, backups: Iterable[BackupListing]) -> BackupListing | None:
        """The one that has most of this game. One with more than was played is from before a restore."""
        ours = (
            backup
            for backup in backups
            if (backup.game == self.game or not (backup.game and self.game))
            and (self.played is None or backup.commands <= self.played)
        )
        return max(ours, key=lambda backup: backup.commands, default=None)


def salvaged(data: Path) -> Journal | None:
    """In memory, the game up to its first damage, or None if its board has gone. Its table must be stopped."""
    games = all_games()
    with closing(Journal.in_memory()) as blank:
        replayers = {game.name: Replayer(game, blank) for game in games}

        def is_readable(entry: Entry) -> bool:
            try:
                replayers[entry.game].step(Position(entry.seq), entry)
            except (KeyError, Problem, msgspec.DecodeError):
                return False
            return True

        journal = salvage(data / JOURNAL, is_readable)
    return journal if journal.opening(games[0].name) else None


def assess(data: Path) -> Loss:
    mark, journal = HighWaterMark(data).read(), salvaged(data)
    played = max(mark.seq if mark else 0, _latest_found(data)) or (0 if mark else None)
    if journal is None:
        return Loss(played, None, None, mark.game if mark else 0)
    with closing(journal):
        last = journal.last()
        summary = msgspec.json.decode(last.outcome)["summary"] if last else None
        return Loss(played, last.seq if last else 0, summary, mark.game if mark else data_folder.game_of(journal))


def stage_salvage(data: Path) -> Path:
    journal = salvaged(data)
    if journal is None:
        raise Problem("Nothing can be saved from the journal. Restore a backup, or start a new event.")
    with closing(journal), restore.staging(data) as folder:
        try:
            (folder / JOURNAL).write_bytes(journal.serialize())
        except OSError as error:
            raise Problem(f"{data} cannot be written: {error.strerror}.") from error
    return folder


def _latest_found(data: Path) -> int:
    try:
        return latest_seq(data / JOURNAL)
    except Problem:
        return 0
