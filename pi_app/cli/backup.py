"""`wondertable backup`"""

from __future__ import annotations

from pathlib import Path

import click

from pi_app.cli._running import DATA
from pi_app.maintenance.backups import write_backup


@click.command("backup")
@DATA
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def command(data: Path, file: Path) -> None:
    """Copy the game, its settings and its calibration to a zip. The table may be running."""
    click.echo(f"{file} has the game up to command {write_backup(data, file).commands}.")
