"""The memory that `wondertable serve` takes for a phone's 48-megapixel pictures. Name some kinds to try only those."""

import io
import re
import sys
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace
from PIL import ExifTags, Image

from pi_app.base.images import upright_size
from pi_app.boards.drawing import map_picture
from pi_app.boards.folder import BoardFolder, read_board
from pi_app.boards.writing import board_files
from pi_app.games.attunement.board import Artwork
from tests.boards.folders import form_of
from tests.support.processes import TOKEN, Serving
from tests.support.tables import fetch

SIZE = (8064, 6048)
TARGET_MB = 350
# The decoder's wheel cannot write HEIC. This one is a grid of tiles, as an iPhone's is, but shows no map.
HEIC = Path(__file__).parents[1] / "fixtures/pictures/48-megapixels.heic"
PATIENCE = 600


def photo_of(folder, kind, **options):
    """The board's map, stored on its side as by a phone that was held upright."""
    drawn = Image.open(io.BytesIO(map_picture(folder.board, folder.files))).convert("RGB")
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    drawn.resize(SIZE).rotate(90, expand=True).save(data := io.BytesIO(), kind, exif=exif, **options)
    return data.getvalue()


def painted(board, picture):
    """The board's files, with its cities on this picture."""
    width, height = upright_size(picture)
    across, down = width / board.artwork.width, height / board.artwork.height
    cities = {name: replace(city, x=city.x * across, y=city.y * down) for name, city in board.cities.items()}
    diameter = board.artwork.sticker_diameter * across
    return board_files(BoardFolder(replace(board, cities=cities, artwork=Artwork(width, height, diameter)), {})) | {
        "board.toml": f'name = "Painted"\npicture = "photo"\nsticker_diameter = {diameter}\n',
        "photo": picture,
    }


def send(table, method, path, body=None, headers=None):
    reply = fetch(table.port, method, path, body, TOKEN, headers, PATIENCE)
    assert reply.status == 200 or b"map is not in the picture" in reply.body, reply.body
    return reply


def peak_of(table, work):
    """The most memory, in MB, that the table holds while it does the work."""
    process = Path(f"/proc/{table.process.pid}")
    (process / "clear_refs").write_text("5")
    work()
    return int(re.search(r"VmHWM:\s+(\d+)", (process / "status").read_text())[1]) // 1024


def measure(data, folder, picture):
    """Each step follows the last in one process, so what one leaves loaded counts towards the next."""

    def adopt():
        review = send(table, "POST", "/ref/board/offer", *form_of(painted(folder.board, picture))).json
        send(table, "POST", "/ref/board/adopt", review)
        send(table, "GET", "/public/map.svg")

    def read_photo():
        send(table, "POST", "/api/camera/photo", picture)

    with Serving(data) as table:
        yield "read as a photo", peak_of(table, read_photo)
        yield "traced", peak_of(table, lambda: send(table, "POST", "/ref/board/tracing/photo", picture))
        yield "adopted as the map", peak_of(table, adopt)
    with Serving(data) as table:
        yield "drawn after a restart", peak_of(table, lambda: send(table, "GET", "/public/map.svg"))
        yield "read as a photo of that map", peak_of(table, read_photo)


def main():
    folder = read_board()
    kinds = {
        "jpeg": lambda: photo_of(folder, "JPEG", quality=95),
        "progressive-jpeg": lambda: photo_of(folder, "JPEG", quality=95, progressive=True),
        "heic": HEIC.read_bytes,
        "png": lambda: photo_of(folder, "PNG", compress_level=1),
    }
    for kind in sys.argv[1:] or kinds:
        picture, start = kinds[kind](), time.monotonic()
        with tempfile.TemporaryDirectory() as data:
            peaks = ", ".join(f"{step} {peak}" for step, peak in measure(data, folder, picture))
        took = time.monotonic() - start
        print(f"{kind} of {len(picture) / 1e6:.1f} MB, in {took:.0f} s. Peak MB (target {TARGET_MB}): {peaks}")


if __name__ == "__main__":
    main()
