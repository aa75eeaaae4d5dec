"""`wondertable forecast`: play a board with simulated players, before the event."""

from __future__ import annotations

import sys
import textwrap
from pathlib import Path
from typing import Any

import click
import msgspec

from pi_app.boards.folder import SHIPPED, read_board
from pi_app.cli import FOLDER
from pi_app.forecast.report import forecasts, in_words
from pi_app.forecast.runs import CROWDS, MOST_MOVES, MOST_PLAYERS, MOST_RUNS, Scenario

USUAL = Scenario()
WIDTH = 100


@click.command("forecast", context_settings={"show_default": True})
@click.option("--board", type=FOLDER, help="A board folder, with its roster and rules.  [default: the shipped one]")
@click.option("--players", type=click.IntRange(1, MOST_PLAYERS), help="[default: everyone on the roster]")
@click.option("--moves", type=click.IntRange(1, MOST_MOVES), default=USUAL.moves, help="The moves in one event.")
@click.option("--runs", type=click.IntRange(1, MOST_RUNS), default=USUAL.runs, help="The events to simulate.")
@click.option("--seed", type=int, default=USUAL.seed, help="The same seed gives the same forecast.")
@click.option("--crowd", type=click.Choice(list(CROWDS)), default=USUAL.crowd, help="How well they know the rules.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def forecast_command(board: Path | None, as_json: bool, **options: Any) -> None:
    """Forecast what a board will pay out, and hunt for exploits in its rules."""
    folder, scenario = read_board(board or SHIPPED), Scenario(**options)
    bar: Any
    with click.progressbar(
        length=scenario.runs, label="Playing", file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        [forecast] = forecasts(folder.board, [folder.rules], scenario, lambda: bar.update(1))
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(forecast)))
        return
    for line in in_words(forecast):
        click.echo(textwrap.fill(line, WIDTH, subsequent_indent="  "))
