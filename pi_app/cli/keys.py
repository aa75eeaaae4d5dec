"""`wondertable keys`"""

from __future__ import annotations

from pathlib import Path

import click

from pi_app.cli._running import DATA, ref_token, show_keys
from pi_app.service.supervisor import Supervisor
from pi_app.table.data_folder import port_in_use
from pi_app.web.addresses import base_url
from pi_app.web.keys import load_keys


@click.command("keys")
@DATA
def command(data: Path) -> None:
    """Show the PINs and the refs' QR code, making them if need be."""
    settings = Supervisor(data, {"port": port_in_use(data)}).settings()
    show_keys(load_keys(data, ref_token()), base_url(settings.host, settings.port))
