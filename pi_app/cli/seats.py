"""`wondertable seats`: list seat boxes and flash their firmware."""

from __future__ import annotations

from pathlib import Path

import click

from pi_app.seats import flashing
from pi_app.seats.serial_ports import candidates, system_ports


@click.group("seats")
def seats_command() -> None:
    """Work with seat boxes."""


@seats_command.command("list")
def list_ports() -> None:
    """Name the USB ports that may hold a Nano, without opening any."""
    found = sorted(each.path for each in candidates(system_ports))
    click.echo("\n".join(found) or "No Nano is plugged in. Some USB cables carry only power.")


@seats_command.command()
@click.argument("ports", metavar="PORT...", nargs=-1, required=True)
@click.option(
    "--hex",
    "firmware",
    type=click.Path(dir_okay=False, path_type=Path),
    default=flashing.BUILT_FIRMWARE,
    help="The firmware.  [default: the one that `make firmware` builds]",
)
def flash(ports: tuple[str, ...], firmware: Path) -> None:
    """Write the firmware to the Nano on each PORT. A box keeps its seat."""
    for port in ports:
        click.echo(f"Flashing {port}...")
        click.echo(f"Written and verified, through {flashing.flash(port, firmware)}.")
    click.echo("If the table is running, unplug each box and plug it in again.")
