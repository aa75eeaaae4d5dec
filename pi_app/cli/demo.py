"""`wondertable demo`: run the table on simulated hardware."""

from __future__ import annotations

import os
import sys
import threading
import webbrowser
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from pi_app.base.errors import Problem
from pi_app.cli import FOLDER, PORT, ref_token
from pi_app.cli.serve import stop_signal
from pi_app.service.service import Service
from pi_app.service.supervisor import Supervisor
from pi_app.simulator.tent import routes
from pi_app.simulator.tent.devices import simulated_devices
from pi_app.web.addresses import base_url
from pi_app.web.server import listen

USUAL_PORT = 8080
CAMERA_CHECKS = 200


@click.command("demo")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets phones on your network join.")
@click.option("--port", type=PORT, help=f"[default: {USUAL_PORT}, or any that is free]")
@click.option("--data", type=FOLDER, help="Keep the game here.  [default: forget it at the end]")
@click.option("--bots", is_flag=True, help="Let bots play at every seat but the first.")
@click.option("--open/--no-open", "browse", default=None, help="Open a browser.  [default: on a desktop]")
def demo_command(host: str, port: int | None, data: Path | None, bots: bool, browse: bool | None) -> None:
    """Run the whole table on simulated hardware."""
    stopping = stop_signal()
    with ExitStack() as stack:
        data = data or Path(stack.enter_context(TemporaryDirectory(prefix="wondertable-demo-")))
        devices = stack.enter_context(simulated_devices())
        devices.bots.update(list(devices.boxes)[1:] if bots else ())
        flags = {"host": host, "port": _usual_port_if_free(host) if port is None else port, "ref_token": ref_token()}
        tent = partial(routes.add_tent, devices)
        supervisor = Supervisor(data, flags | devices.flags, hardware=devices.hardware, extra=tent)
        opens_browser = iter([_on_a_desktop() if browse is None else browse])
        supervisor.run(stopping, lambda service: _announce(service, stopping, browse=next(opens_browser, False)))


def _announce(service: Service, stopping: threading.Event, *, browse: bool) -> None:
    """It is called after each restart too, which may have changed the keys."""
    for _ in range(CAMERA_CHECKS):
        if routes.ready(service) or stopping.wait(0.1):
            break
    keys = service.keys
    address = f"{base_url(service.settings.host, service.port)}{keys.sign_in_path('ref')}&next={routes.TOOL.href}"
    click.echo(f"The pretend tent is at {address}")
    click.echo(f"The ref's PIN is {keys.pins['ref']}, and GameOps's is {keys.pins['gameops']}. Ctrl+C stops it.")
    if browse:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def _usual_port_if_free(host: str) -> int:
    try:
        with listen(host, USUAL_PORT):
            return USUAL_PORT
    except Problem:
        return 0


def _on_a_desktop() -> bool:
    return sys.stdout.isatty() and (
        sys.platform == "darwin" or bool(os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"})
    )
