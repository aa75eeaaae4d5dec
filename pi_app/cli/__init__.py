"""The `wondertable` command, and the options that its subcommands share."""

from __future__ import annotations

import logging
import os
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from pi_app.base.errors import Problem

# Each subcommand, and the module of this package that defines it as `<name>_command`.
MODULES = {
    "backup": "backup",
    "board": "board",
    "demo": "demo",
    "doctor": "doctor",
    "forecast": "forecast",
    "gameops": "serve",
    "keys": "serve",
    "print": "print",
    "replay": "replay",
    "restore": "backup",
    "salvage": "backup",
    "scan": "scan",
    "seats": "seats",
    "serve": "serve",
}
FOLDER = click.Path(file_okay=False, path_type=Path)
PORT = click.IntRange(0, 65535)
DATA = click.option("--data", type=FOLDER, required=True, help="Where the table keeps everything.")


def ref_token() -> str | None:
    return os.environ.get("WONDERTABLE_REF_TOKEN", "").strip() or None


class Subcommands(click.Group):
    """Imports a subcommand's module only when it is used, since imports are slow on a Pi."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in MODULES:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{MODULES[cmd_name]}"), f"{cmd_name}_command")
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Problem as problem:
            raise click.ClickException(str(problem)) from problem


@click.group(cls=Subcommands)
@click.version_option(package_name="wondertable")
def main() -> None:
    """A Raspberry Pi companion for a physical game table."""
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s: %(message)s")
