"""`wondertable board`: check a board folder, or export the shipped one."""

from __future__ import annotations

from pathlib import Path

import click

from pi_app.boards.drawing import map_picture
from pi_app.boards.folder import read_board
from pi_app.boards.review import warnings
from pi_app.boards.sheet import InvalidFiles
from pi_app.boards.writing import board_files, write_folder


@click.group("board")
def board_command() -> None:
    """Work with board folders."""


@board_command.command()
@click.argument("folder", type=click.Path(path_type=Path))
def check(folder: Path) -> None:
    """Check a board, giving each problem's file, line and cause."""
    try:
        read = read_board(folder)
    except InvalidFiles as invalid:
        click.echo(str(invalid))
        raise SystemExit(1) from invalid
    board = read.board
    for warning in (*read.warnings, *warnings(board)):
        click.echo(f"Warning: {warning}")
    click.echo(f"{board.name}: {len(board.cities)} cities, {len(board.routes)} routes, {len(board.wonders)} Wonders.")


@board_command.command()
@click.argument("folder", type=click.Path(path_type=Path))
def export(folder: Path) -> None:
    """Write the shipped board into a new FOLDER to edit, with its picture as map.png."""
    shipped = read_board()
    # board.toml does not name the picture, so that the map is still drawn afresh after each edit.
    write_folder(folder, board_files(shipped) | {"map.png": map_picture(shipped.board, shipped.files)})
    click.echo(f"Wrote {shipped.board.name} to {folder}.")
