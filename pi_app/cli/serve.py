"""`wondertable serve`"""

from __future__ import annotations

import sys
from pathlib import Path

import click
import segno

from pi_app.cli._running import FOLDER, PORT, ref_token, stop_signal
from pi_app.service.service import Service, running
from pi_app.service.settings import Settings
from pi_app.web.addresses import base_url
from pi_app.web.keys import FILE as KEYS_FILE


@click.command("serve")
@click.option("--data", type=FOLDER, required=True, help="Where the table keeps everything.")
@click.option("--board", type=FOLDER, help="The board for a new game.  [default: the shipped one]")
@click.option("--host", default="0.0.0.0", show_default=True)
@click.option("--port", type=PORT, default=8080, show_default=True)
@click.option("--camera", metavar="SOURCE", help="picam, a device, a video file or a folder of pictures.")
@click.option(
    "--seat", "seats", metavar="PORT", multiple=True, help="A box's serial port, or auto to find them. Repeatable."
)
@click.option("--lights", metavar="TARGET", help="spi, or ddp://HOST[:PORT].")
@click.option("--alert", "alerts", metavar="URL", multiple=True, help="An Apprise URL for GameOps. Repeatable.")
def command(
    data: Path,
    board: Path | None,
    host: str,
    port: int,
    camera: str | None,
    seats: tuple[str, ...],
    lights: str | None,
    alerts: tuple[str, ...],
) -> None:
    """Run the table. Every device is optional."""
    stopping = stop_signal()
    with running(Settings(data, board, host, port, camera, seats, lights, alerts, ref_token())) as service:
        _announce(service)
        stopping.wait()


def _announce(service: Service) -> None:
    address, keys = base_url(service.settings.host, service.port), service.site.keys
    click.echo(f"Wonder Table is serving at {address}")
    # Logs are kept and passed round, so keys are shown only to a person at a terminal.
    if not sys.stdout.isatty():
        click.echo(f"The PINs and tokens are in {service.settings.data / KEYS_FILE}")
        return
    segno.make(address + keys.sign_in_path("ref")).terminal(compact=True)
    click.echo(f"Refs scan this code, or type the PIN {keys.pins['ref']}. GameOps's PIN is {keys.pins['gameops']}.")
