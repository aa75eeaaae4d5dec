"""The pictures that phones make: HEIC, on their sides, and huge."""

import io
import random
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat

from pi_app.base.heic_tiles import open_tiled
from pi_app.base.images import BadPicture, open_upright
from pi_app.base.png_rows import can_read_in_bands
from pi_app.boards.folder import read_board
from pi_app.boards.upload import BoardUpload
from pi_app.boards.writing import board_files
from pi_app.vision.pictures import decode
from tests.boards.folders import PAINTED, photo, saved

PICTURES = Path(__file__).parents[1] / "fixtures/pictures"
# Upright, it is 1600 by 1200 and white, with a red top left quarter and a blue bottom right one.
HEIC = (PICTURES / "sideways.heic").read_bytes()
RED, WHITE, BLUE = (192, 32, 32), (255, 255, 255), (32, 32, 192)


def corners(image):
    spots = [(10, 10), (image.width - 10, 10), (image.width - 10, image.height - 10)]
    return [pytest.approx(image.getpixel(spot), abs=8) for spot in spots]


def sideways(kind, mode):
    exif = Image.Exif()
    exif[0x0112] = 6
    open_upright(HEIC).rotate(90, expand=True).convert(mode).save(data := io.BytesIO(), kind, exif=exif)
    return data.getvalue()


@pytest.mark.parametrize("longest", [1600, 700, 300])
@pytest.mark.parametrize("saved_as", [None, ("JPEG", "RGB"), ("JPEG", "CMYK"), ("PNG", "RGBA"), ("WEBP", "RGB")])
def test_every_kind_opens_upright_at_any_size(saved_as, longest):
    image = open_upright(sideways(*saved_as) if saved_as else HEIC, longest)

    assert (image.size, corners(image)) == ((longest, longest * 3 // 4), [RED, WHITE, BLUE])


@pytest.mark.parametrize("name", ["sideways", "mirrored"])
def test_a_heic_that_is_read_tile_by_tile_looks_like_the_whole(name):
    data = (PICTURES / f"{name}.heic").read_bytes()
    whole = open_upright(data).reduce(2)

    with open_tiled(data) as tiled:
        assert tiled.turns
    difference = ImageChops.difference(open_upright(data, max(whole.size)), whole)
    assert max(ImageStat.Stat(difference).mean) < 0.1


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_a_png_that_is_read_in_bands_is_the_same_as_the_whole_and_a_damaged_one_is_refused(mode):
    noise = Image.frombytes(mode, (100, 350), random.Random(1).randbytes(100 * 350 * len(mode)))
    noise.resize((200, 700)).save(saved_as := io.BytesIO(), "PNG")
    data = saved_as.getvalue()

    assert can_read_in_bands(Image.open(saved_as))
    assert open_upright(data, 350).tobytes() == open_upright(data).reduce(2).tobytes()
    for damaged in (data[: len(data) // 2], data[:41] + bytes(99) + data[140:]):
        with pytest.raises(BadPicture, match="not a whole"):
            open_upright(damaged, 350)


def test_the_camera_reads_heic_and_refuses_a_cut_off_one():
    assert tuple(decode(HEIC)[10, 10, ::-1]) == pytest.approx(RED, abs=8)
    with pytest.raises(BadPicture, match="not a whole JPEG, PNG, WebP or HEIC"):
        decode(HEIC[: len(HEIC) // 2])
    with pytest.raises(BadPicture, match="not a whole"):
        decode(HEIC[:-200], 400)


def test_a_heic_map_is_kept_as_a_jpeg_that_any_browser_shows(tmp_path):
    files = PAINTED | {"board.toml": PAINTED["board.toml"].replace("map.jpg", "IMG_1.HEIC"), "IMG_1.HEIC": HEIC}

    [kept] = read_board(saved(tmp_path, files)).files.values()

    with Image.open(io.BytesIO(kept)) as image:
        assert (image.format, corners(image)) == ("JPEG", [RED, WHITE, BLUE])


def test_a_huge_map_is_shrunk_once_and_its_cities_keep_their_positions(tmp_path):
    folder = read_board(saved(tmp_path, PAINTED | {"map.jpg": photo((8064, 1200), turned=True)}))

    art, [kept] = folder.board.artwork, folder.files.values()
    assert ((art.width, art.height), open_upright(kept).size) == ((8064, 1200), (4032, 600))
    assert folder.board.cities["Thugga"].x == 1345.5
    assert BoardUpload(board_files(folder)).read(None) == folder
