"""One small painted map for all the camera's tests."""

import numpy as np
import pytest

from pi_app.boards.folder import read_board
from pi_app.vision.pictures import decode
from pi_app.vision.reader import Reader
from tests.support.exams import lay_out_lesson, write_board
from tests.support.filming import Filming
from tests.support.painting import Painting
from tests.support.tent import Tent

FRAME = (800, 576)


@pytest.fixture(scope="session")
def painting():
    return Painting(seed=5, cities=36, size=(1000, 720))


@pytest.fixture(scope="session")
def board(painting, tmp_path_factory):
    return write_board(painting, tmp_path_factory.mktemp("painted") / "board", np.random.default_rng(0), (1100, 800))


@pytest.fixture(scope="session")
def pitch(painting):
    """`pitch("shadows")` is a tent with the bare map in it."""
    return lambda condition="daylight", seed=1: Tent(painting, np.random.default_rng(seed), condition, FRAME)


@pytest.fixture
def tent(pitch):
    return pitch()


@pytest.fixture(scope="session")
def cities(painting):
    return list(painting.cities)


@pytest.fixture(scope="session")
def taught(board, pitch):
    folder = read_board(board)
    reader, examples = Reader(folder.board, folder.files), []
    for seed, light in enumerate(("daylight", "tungsten"), 100):
        tent = pitch(light, seed)
        stickers = lay_out_lesson(tent, each=2)
        examples += reader.read(decode(tent.photo())).examples({city: stickers.get(city) for city in tent.spots})
    reader.teach(examples)
    return reader


@pytest.fixture
def start(tent, board, tmp_path):
    def start(**options):
        film = Filming(tent, board, tmp_path, **options)
        film.roll(3)
        return film

    return start
