import io

import numpy as np
import pytest
from PIL import Image

from pi_app.vision.pictures import LARGEST_FILE, BadPicture, decode, jpeg

NOISE = np.random.default_rng(0).integers(256, size=(100, 200, 3), dtype=np.uint8)


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def test_a_photo_from_a_phone_on_its_side_is_turned_upright():
    image, exif = Image.new("RGB", (400, 200)), Image.Exif()
    image.paste("red", (0, 0, 200, 200))
    exif[0x0112] = 6

    picture = decode(saved(image, "JPEG", exif=exif), longest_side=200)

    assert picture.shape == (200, 100, 3)
    assert picture[20, 50, 2] > 240 > 15 > picture[180, 50, 2]


@pytest.mark.parametrize(
    ("mode", "fill", "kind"),
    [
        ("L", 255, "JPEG"),
        ("CMYK", (0, 0, 0, 0), "JPEG"),
        ("RGBA", (0, 0, 0, 0), "PNG"),
        ("I;16", 65535, "PNG"),
        ("RGB", "white", "WEBP"),
    ],
)
def test_white_is_white_however_it_was_saved(mode, fill, kind):
    assert decode(saved(Image.new(mode, (80, 80), fill), kind)).min() > 250


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: b"", "not a whole"),
        (lambda: jpeg(NOISE)[:5000], "not a whole"),
        (lambda: saved(Image.fromarray(NOISE), "GIF"), "not a whole"),
        (lambda: jpeg(NOISE[:10]), "only 200 by 10"),
        (lambda: saved(Image.new("1", (9000, 9000)), "PNG"), "60 million pixels"),
        (lambda: bytes(LARGEST_FILE + 1), "limit of 30 MB"),
    ],
)
def test_a_bad_picture_is_refused_with_its_cause(data, cause):
    with pytest.raises(BadPicture, match=cause):
        decode(data())
