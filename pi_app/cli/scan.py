"""`wondertable scan`: read the stickers in photos of the map."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pi_app.boards.folder import SHIPPED, read_board

if TYPE_CHECKING:
    from pi_app.vision.reader import Reader, Reading

PATH = click.Path(path_type=Path)


@click.command("scan")
@click.option("--board", type=PATH, default=SHIPPED, help="The board in the photos.  [default: the shipped one]")
@click.option(
    "--teach",
    "lessons",
    type=(PATH, PATH),
    multiple=True,
    metavar="PHOTO LABELS.csv",
    help="A photo, and the city and concept of every sticker in it. Repeatable.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON a photo, with every city.")
@click.argument("photos", nargs=-1, required=True)
def scan_command(board: Path, lessons: tuple[tuple[Path, Path], ...], as_json: bool, photos: tuple[str, ...]) -> None:
    """Read the stickers in photos of the map.

    A photo without the map reads as all "?". So does a file that is no picture, and the exit status is then 1.
    """
    # Imported late, so that `wondertable --help` need not load OpenCV.
    from pi_app.vision.classifier import UNSURE
    from pi_app.vision.pictures import BadPicture, read_picture
    from pi_app.vision.reader import LONGEST_SIDE

    reader, refused = _taught_reader(board, lessons), False
    for photo in photos:
        try:
            analysis = reader.read_photo(read_picture(Path(photo), LONGEST_SIDE))
            error = None if analysis else f"{photo}: This board's map is not in the picture."
        except BadPicture as problem:
            analysis, error, refused = None, str(problem), True
        reading: Reading = analysis.reading if analysis else dict.fromkeys(reader.bare.names, UNSURE)
        if error:
            click.echo(error, err=True)
        line = {"photo": photo, "cities": reading} | ({"error": error} if error else {})
        click.echo(json.dumps(line) if as_json else _in_words(photo, reading))
    if refused:
        raise SystemExit(1)


def _taught_reader(board: Path, lessons: tuple[tuple[Path, Path], ...]) -> Reader:
    from pi_app.vision.examples import lesson
    from pi_app.vision.reader import Reader

    folder = read_board(board)
    reader = Reader(folder.board, folder.files)
    examples = [example for photo, labels in lessons for example in lesson(reader, photo, labels)]
    for one, other in reader.teach(examples):
        click.echo(f"Warning: {one} and {other or 'a black sticker'} look alike to this camera.", err=True)
    return reader


def _in_words(photo: str, reading: Reading) -> str:
    answers = list(reading.values())
    bare, unsure = answers.count(None), answers.count("?")
    heading = (
        f"{click.format_filename(photo)}: {len(answers) - bare - unsure} with stickers, {bare} bare, {unsure} unsure"
    )
    listed = (f"  {city}: {answer}" for city, answer in sorted(reading.items()) if answer and unsure < len(answers))
    return "\n".join([heading, *listed])
