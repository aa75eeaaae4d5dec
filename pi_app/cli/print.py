"""`wondertable print`: make a PDF of one item of the printable kit."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path

import click
from msgspec.structs import replace

from pi_app.base.errors import NotStored, Problem
from pi_app.boards.folder import SHIPPED, read_board
from pi_app.cli import FOLDER
from pi_app.games.attunement.board import Board
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.state import State
from pi_app.pdf.paper import PAPERS
from pi_app.players.passes import PassStore
from pi_app.printing.kit import ITEMS, KitItem, paper_for
from pi_app.service.opening import open_table
from pi_app.service.settings import Settings
from pi_app.service.supervisor import Supervisor
from pi_app.table.data_folder import JOURNAL, port_in_use
from pi_app.table.journal import Journal
from pi_app.web.addresses import base_url, players_url
from pi_app.web.keys import Pass, load_keys

PRIVATE = ("passes", "crib")


@click.command("print")
@click.argument("item", type=click.Choice(ITEMS))
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), required=True, help="The PDF to write.")
@click.option("--board", type=FOLDER, help="[default: the board in play in --data, or else the shipped one]")
@click.option("--data", type=FOLDER, help="A table's data folder, for its board, its address and its passes.")
@click.option(
    "--paper",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    help="On a4 or letter the map is tiled.  [default: a0 for the map, a4 for the rest]",
)
def print_command(item: str, out: Path, board: Path | None, data: Path | None, paper: str | None) -> None:
    """Make a PDF of the map, stickers, ghosts' handout, skill slips, passes, seat cards or the ref's crib."""
    job = _job(item, paper_for(item, paper), board, data)
    if item in ("seats", "passes"):
        if data is None:
            raise Problem("Seat cards and passes lead to one table. Give its data folder with --data.")
        job = replace(job, address=_address(data), passes=_passes(data, job.board) if item == "passes" else {})
    pdf = job.render()
    try:
        out.touch(0o600 if item in PRIVATE else 0o666)
        out.write_bytes(pdf)
    except OSError as error:
        raise Problem(f"{out} could not be written: {error.strerror}. Choose another --out.") from error
    click.echo(f"Wrote {click.format_filename(out)}. Print it at 100%, not fitted to the page.")


def _job(item: str, paper: str, board: Path | None, data: Path | None) -> KitItem:
    if data and not board:
        if (data / JOURNAL).exists():
            return _in_play(item, paper, data)
        board = _settings(data).board
    folder = read_board(board or SHIPPED)
    return KitItem(item, paper, folder.board, dict(folder.files), folder.rules)


def _in_play(item: str, paper: str, data: Path) -> KitItem:
    """The item for the game in this data folder. It reads a copy of the journal, since the table may be running."""
    with closing(Journal.copy_of(data / JOURNAL)) as journal:
        state = open_table(journal, None).snapshot.state(GAME)
        return KitItem.of(item, paper, state, journal.files(*state.printed.artwork.digests))


def _passes(data: Path, board: Board) -> dict[str, Pass]:
    """For the game in the data folder or, before there is one, for the board's roster."""
    state = State(board=board)
    if (data / JOURNAL).exists():
        with closing(Journal.copy_of(data / JOURNAL)) as journal:
            state = open_table(journal, None).snapshot.state(GAME)
    store = PassStore(data, lambda: state)
    try:
        # A running table issues them itself, and the file has only one writer.
        return store.issued(state) if port_in_use(data) else store.issue()
    except NotStored as error:
        raise Problem(str(error)) from error


def _address(data: Path) -> str:
    settings = _settings(data)
    address = players_url(settings.port, settings.staff_networks) or base_url(settings.host, settings.port)
    load_keys(data)  # Scripts that prepare a data folder count on its keys being made here.
    click.echo(f"The codes lead to {address}. Print them again if the table's address changes.")
    return address


def _settings(data: Path) -> Settings:
    if not data.is_dir():
        raise Problem(f"There is no folder {data}. Check --data.")
    return Supervisor(data, {"port": port_in_use(data)}).settings()
