import pytest

from pi_app.boards.folder import read_board
from pi_app.simulator.camera import SimulatedCamera
from tests.support.tables import eventually


@pytest.fixture
def camera(tmp_path):
    shipped = read_board()
    with SimulatedCamera(shipped.board, shipped.files, tmp_path / "frames") as camera:
        yield camera


def watching(served):
    return eventually(lambda: any(each().name == "Camera" and each().status == "ok" for each in served.site.health))


def sighted(served):
    return {each.sighting.city: each.sighting.concept for each in served.site.desk.agenda().proposals}


def test_every_sticker_is_proposed_untaught_and_is_a_chore_after_a_restart(camera, serve):
    served = serve(camera=camera.source)
    watching(served)
    board = served.state.board

    for city, concept in zip(list(board.cities)[::10], board.concepts, strict=False):
        camera.place(city, concept)

    eventually(lambda: sighted(served) == camera.stickers)
    served.restart()
    watching(served)
    assert {chore.city: chore.seen for chore in served.site.desk.agenda().chores} == camera.stickers
    assert sighted(served) == {}

    camera.peel(next(iter(board.cities)))
    eventually(lambda: len(served.site.desk.agenda().chores) == len(camera.stickers))
