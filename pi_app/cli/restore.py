"""`wondertable restore`"""

from __future__ import annotations

from pathlib import Path

import click

from pi_app.cli._running import DATA
from pi_app.maintenance.backups import read_manifest
from pi_app.maintenance.restore import stage_backup, swap_in
from pi_app.table.data_folder import locked


@click.command("restore")
@DATA
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def command(data: Path, file: Path) -> None:
    """Put a backup's game in place, keeping the present one as a past event. Stop the table first."""
    with locked(data):
        swap_in(data, stage_backup(data, file))
    click.echo(f"Restored the game up to command {read_manifest(file).commands}.")
