"""`wondertable replay`: judge a file of commands from a fresh game."""

from __future__ import annotations

import io
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import BinaryIO

import click
import msgspec

from pi_app.base.errors import Problem
from pi_app.base.text import encoding_of
from pi_app.cli import FOLDER
from pi_app.games.interface import Actor, Role
from pi_app.service.opening import open_table
from pi_app.table.clock import Clock
from pi_app.table.journal import Journal
from pi_app.table.requests import LARGEST_COMMAND

NOT_ASCII = bytes(range(128, 256))


@click.command("replay")
@click.option("--board", type=FOLDER, help="[default: the shipped board]")
@click.option("--seed", type=int, default=0, show_default=True, help="For random draws.")
@click.option("--step", type=click.FloatRange(0, 1e6), default=0, help="Seconds that pass after each line.")
@click.argument("file", type=click.File("rb"), default="-")
def replay_command(board: Path | None, seed: int, step: float, file: BinaryIO) -> None:
    """Judge JSON Lines commands from a fresh game, storing nothing."""
    elapsed = 0.0
    table = open_table(Journal.in_memory(), board, Clock(lambda: elapsed, ntp=lambda: None), Random(seed))
    for line in _lines(file):
        click.echo(msgspec.json.encode(table.answer(line, Actor(Role.REF, via="replay"))))
        elapsed += step


def _lines(file: BinaryIO) -> Iterator[str]:
    """The lines that are not blank. Of one that is too long, only enough is kept to refuse it."""
    buffered = file if isinstance(file, io.BufferedReader) else io.BufferedReader(file)  # type: ignore[type-var]
    # A script may wait for each outcome before it sends more, so only what has come so far can tell the encoding.
    # That may end within a character.
    encoding = encoding_of(buffered.peek().rstrip(NOT_ASCII))
    if encoding is None:
        raise Problem("The commands are not a text file. Save them as JSON Lines in UTF-8.")
    text = io.TextIOWrapper(buffered, encoding, errors="surrogateescape")
    while line := text.readline(LARGEST_COMMAND + 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(LARGEST_COMMAND)
        if line.strip():
            yield line
