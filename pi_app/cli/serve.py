"""The commands that run a server, `serve` and `gameops`, and `keys`, which shows how to sign in."""

from __future__ import annotations

import faulthandler
import signal
import sys
import threading
from pathlib import Path
from typing import Any

import click

from pi_app.cli import DATA, FOLDER, PORT, ref_token
from pi_app.service.console import BrokerToRun, running_console
from pi_app.service.service import Service
from pi_app.service.settings import Settings
from pi_app.service.supervisor import Supervisor
from pi_app.service.system import keep_imports_from_the_collector
from pi_app.table.data_folder import port_in_use
from pi_app.web.addresses import base_url
from pi_app.web.keys import FILE as KEYS_FILE
from pi_app.web.keys import Keys, load_keys

LONGEST_STOP_SECONDS = 9.5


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
def serve_command(data: Path, rescue: bool, **flags: Any) -> None:
    """Run the table. Every device is optional, and settings.toml in DATA can stand in for the flags."""
    keep_imports_from_the_collector()
    Supervisor(data, flags | {"ref_token": ref_token()}, rescue=rescue).run(stop_signal(), _announce)


def _announce(service: Service) -> None:
    address = base_url(service.settings.host, service.port)
    click.echo(f"Wonder Table is serving at {address}")
    # Logs are kept and passed round, so keys are shown only to a person at a terminal.
    if sys.stdout.isatty():
        show_keys(service.keys, address)
    else:
        click.echo(f"For the PINs, run: wondertable keys --data {service.settings.data}")


@click.command("keys")
@DATA
def keys_command(data: Path) -> None:
    """Show the PINs and the refs' QR code, making them if need be."""
    settings = Supervisor(data, {"port": port_in_use(data)}).settings()
    show_keys(load_keys(data, ref_token()), base_url(settings.host, settings.port))


@click.command("gameops")
@click.option("--data", type=FOLDER, required=True, help="The console's own folder.")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other devices open the page.")
@click.option("--port", type=PORT, default=8090, show_default=True)
@click.option("--run-broker", is_flag=True, help="Run a Mosquitto too, so that tables can join with a code.")
@click.option(
    "--broker-address",
    "broker_hosts",
    metavar="HOST",
    multiple=True,
    help="Where tables reach this computer. Repeatable.  [default: its own addresses]",
)
@click.option("--broker-port", type=click.IntRange(1, 65535), default=BrokerToRun().port, show_default=True)
def gameops_command(
    data: Path, host: str, port: int, run_broker: bool, broker_hosts: tuple[str, ...], broker_port: int
) -> None:
    """Watch every table on an MQTT broker from one page."""
    stopping, to_run = stop_signal(), BrokerToRun(broker_hosts, broker_port)
    if not run_broker and to_run != BrokerToRun():
        raise click.UsageError("--broker-address and --broker-port go with --run-broker.")
    keep_imports_from_the_collector()
    with running_console(Settings(data, host=host, port=port), to_run=to_run if run_broker else None) as running:
        click.echo(f"The GameOps console is serving at {base_url(host, running.port)}")
        pin = running.keys.pins["gameops"]
        click.echo(f"Its PIN is {pin}." if sys.stdout.isatty() else f"Its PIN and token are in {data / KEYS_FILE}")
        stopping.wait()


def show_keys(keys: Keys, address: str) -> None:
    import segno

    segno.make(address + keys.sign_in_path("ref")).terminal(compact=True)
    click.echo(f"Refs scan this code, or open {address} and type {keys.pins['ref']}.")
    click.echo(f"GameOps's PIN is {keys.pins['gameops']}.")
    click.echo("Players scan their own passes, which a ref prints under More > Print.")
    click.echo("For a story game, a ref shows each seat's code under More > Sign-in codes.")
    click.echo(f"The shared screen is at {address}/display")


def stop_signal() -> threading.Event:
    """An event that Ctrl+C or the system sets."""
    stopping = threading.Event()

    def stop(*_: object) -> None:
        # Python waits at its exit for a request that has hung. This ends the process anyway, and shows where.
        if not stopping.is_set():
            faulthandler.dump_traceback_later(LONGEST_STOP_SECONDS, exit=True)
        stopping.set()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    return stopping
