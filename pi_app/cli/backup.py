"""`wondertable backup`, `restore` and `salvage`."""

from __future__ import annotations

from pathlib import Path

import click

from pi_app.cli import DATA
from pi_app.maintenance.backups import read_manifest, write_backup
from pi_app.maintenance.damage import assess, stage_salvage
from pi_app.maintenance.restore import stage_backup, swap_in
from pi_app.table.data_folder import finish_replacing, locked


@click.command("backup")
@DATA
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup_command(data: Path, file: Path) -> None:
    """Copy the game, its settings and its calibration to a zip. The table may be running."""
    click.echo(f"{file} has the game up to command {write_backup(data, file).commands}.")


@click.command("restore")
@DATA
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore_command(data: Path, file: Path) -> None:
    """Put a backup's game in place, keeping the present one as a past event. Stop the table first."""
    with locked(data):
        swap_in(data, stage_backup(data, file))
    click.echo(f"Restored the game up to command {read_manifest(file).commands}.")


@click.command("salvage")
@DATA
@click.option("--yes", is_flag=True, help="Accept the loss without being asked.")
def salvage_command(data: Path, yes: bool) -> None:
    """Keep what is whole of a damaged journal, and set the damaged files aside. Stop the table first."""
    with locked(data):
        finish_replacing(data)
        click.echo(assess(data).in_words())
        staged = stage_salvage(data)
        if yes or click.confirm("Play on from there?", abort=True):
            swap_in(data, staged)
