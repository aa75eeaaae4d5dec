"""The `wondertable` command. Each module here is one subcommand, loaded only when it is used."""

from __future__ import annotations

import logging
import pkgutil
from importlib import import_module
from typing import Any

import click

from pi_app.base.errors import Problem


class Subcommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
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
