"""`wondertable board`"""

from __future__ import annotations

from pathlib import Path

import click

from pi_app.boards.folder import read_board
from pi_app.boards.sheet import Flawed
from pi_app.boards.soundness import warnings


@click.group("board")
def command() -> None:
    """Work with board folders."""


@command.command()
@click.argument("folder", type=click.Path(path_type=Path))
def check(folder: Path) -> None:
    """Check a board, giving each problem's file, line and cause."""
    try:
        board = read_board(folder).board
    except Flawed as flawed:
        click.echo(str(flawed))
        raise SystemExit(1) from flawed
    for warning in warnings(board):
        click.echo(f"Warning: {warning}")
    click.echo(f"{board.name}: {len(board.cities)} cities, {len(board.routes)} routes, {len(board.wonders)} Wonders.")
