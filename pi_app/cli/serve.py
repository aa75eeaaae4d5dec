"""`wondertable serve`"""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import click

from pi_app.cli._running import DATA, FOLDER, PORT, ref_token, show_keys, stop_signal
from pi_app.service.service import Service
from pi_app.service.supervisor import Supervisor
from pi_app.web.addresses import base_url


@click.command("serve")
@DATA
@click.option("--board", type=FOLDER, help="The board for a new game.  [default: the shipped one]")
@click.option("--host", help="[default: 0.0.0.0]")
@click.option("--port", type=PORT, help="[default: 8080]")
@click.option("--camera", metavar="SOURCE", help="picam, a device, a video file or a folder of pictures.")
@click.option("--seat", "seats", metavar="PORT", multiple=True, help="A box's serial port, or auto. Repeatable.")
@click.option("--lights", metavar="TARGET", help="spi, or ddp://HOST[:PORT].")
@click.option("--alert", "alerts", metavar="URL", multiple=True, help="An Apprise URL for GameOps. Repeatable.")
@click.option("--rescue", is_flag=True, help="If the table cannot start, serve a page to mend it from.")
def command(data: Path, rescue: bool, **flags: Any) -> None:
    """Run the table. Every device is optional, and settings.toml in DATA can stand in for the flags."""
    Supervisor(data, flags | {"ref_token": ref_token()}, rescue=rescue).run(stop_signal(), _announce)


def _announce(service: Service) -> None:
    address = base_url(service.settings.host, service.port)
    click.echo(f"Wonder Table is serving at {address}")
    # Logs are kept and passed round, so keys are shown only to a person at a terminal.
    if sys.stdout.isatty():
        show_keys(service.keys, address)
    else:
        click.echo(f"For the PINs, run: wondertable keys --data {service.settings.data}")
