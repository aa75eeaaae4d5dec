"""`wondertable gameops`"""

from __future__ import annotations

import sys
from pathlib import Path

import click

from pi_app.cli._running import FOLDER, PORT, stop_signal
from pi_app.service.console import running_console
from pi_app.service.settings import Settings
from pi_app.web.addresses import base_url
from pi_app.web.keys import FILE as KEYS_FILE


@click.command("gameops")
@click.option("--data", type=FOLDER, required=True, help="The console's folder, whose settings.toml names the broker.")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other devices open the page.")
@click.option("--port", type=PORT, default=8090, show_default=True)
def command(data: Path, host: str, port: int) -> None:
    """Watch every table on an MQTT broker from one page."""
    stopping = stop_signal()
    with running_console(Settings(data, host=host, port=port)) as running:
        click.echo(f"The GameOps console is serving at {base_url(host, running.port)}")
        pin = running.keys.pins["gameops"]
        click.echo(f"Its PIN is {pin}." if sys.stdout.isatty() else f"Its PIN and token are in {data / KEYS_FILE}")
        stopping.wait()
