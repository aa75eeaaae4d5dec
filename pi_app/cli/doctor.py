"""`wondertable doctor`: run the health checks from a terminal."""

from __future__ import annotations

import http.client
import shutil
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import click
import msgspec

from pi_app.base.errors import Problem
from pi_app.base.files import write_durably
from pi_app.base.health import Health
from pi_app.cli import DATA, ref_token
from pi_app.maintenance.routes import ChecksDocument
from pi_app.maintenance.settings_file import SettingsFile
from pi_app.service.service import Service
from pi_app.service.supervisor import Supervisor
from pi_app.table.data_folder import has_begun, port_in_use
from pi_app.web.keys import load_keys

STATUS_LABELS = {"ok": "ok  ", "absent": "--  ", "trouble": "MEND"}


@click.command("doctor")
@DATA
@click.option("--bundle", type=click.Path(dir_okay=False, path_type=Path), help="Also write a zip with no secrets.")
@click.option("--wait", default=8.0, show_default=True, help="Seconds for devices to answer, if the table is stopped.")
def doctor_command(data: Path, bundle: Path | None, wait: float) -> None:
    """Check the camera, boxes, lights, disk, clock, power and heat. Exits 1 if any needs mending."""
    if port := port_in_use(data):
        healthy = _run_checks(port, load_keys(data, ref_token()).tokens["ref"], bundle)
    else:
        healthy = _while_running(data, wait, lambda table: _run_checks(table.port, table.keys.tokens["ref"], bundle))
    raise SystemExit(0 if healthy else 1)


def _while_running(data: Path, wait: float, run_checks: Callable[[Service], bool]) -> bool:
    """Start the table briefly on loopback. With no game yet it uses a temporary folder, so that none is created."""
    done, results = threading.Event(), []

    def once_started(service: Service) -> None:
        settings = service.settings
        time.sleep(wait if settings.camera or settings.seats or settings.lights else 0)
        results.append(run_checks(service))
        done.set()

    with tempfile.TemporaryDirectory() as scratch:
        if not has_begun(data):
            board = Supervisor(data, {}).settings().board
            if (settings_path := SettingsFile(data).path).exists():
                shutil.copy(settings_path, scratch)
            data, flags = Path(scratch), {"board": board}
        else:
            flags = {}
        Supervisor(data, flags | {"host": "127.0.0.1", "port": 0}).run(done, once_started)
    return results[0]


def _run_checks(port: int, token: str, bundle: Path | None) -> bool:
    findings = msgspec.json.decode(_get(port, token, "/api/checks"), type=ChecksDocument)
    checks = findings.checks + ([Health("Table", "trouble", findings.problem)] if findings.problem else [])
    for check in checks:
        click.echo(f"{STATUS_LABELS[check.status]} {check.name}: {check.detail}")
    if bundle:
        write_durably(bundle, _get(port, token, "/api/diagnostics.zip"))
        click.echo(f"Wrote {bundle}. It has no keys, rules or moves in it.")
    return all(check.status != "trouble" for check in checks)


def _get(port: int, token: str, path: str) -> bytes:
    try:
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
            connection.request("GET", path, headers={"Authorization": f"Bearer {token}"})
            response = connection.getresponse()
            if response.status == 200:
                return response.read()
            cause = f"it answered {response.status}"
    except OSError as error:
        cause = str(error)
    raise Problem(f"A table is running on port {port}, but cannot be asked ({cause}). Use its pre-flight page.")
