import pytest

from pi_app.boards.folder import read_board
from pi_app.service.hardware import Hardware
from pi_app.simulator.camera import SimulatedCamera
from pi_app.simulator.leds import SimulatedStrip
from tests.support.tables import eventually


@pytest.fixture
def camera(tmp_path):
    shipped = read_board()
    with SimulatedCamera(shipped.board, shipped.files, tmp_path / "frames") as camera:
        yield camera


def watching(served):
    return eventually(lambda: served.service.checks.named("Camera").status == "ok")


def sighted(served):
    return {each.sighting.city: each.sighting.concept for each in served.service.desk.agenda().proposals}


def test_every_sticker_is_proposed_untaught_and_is_a_chore_after_a_restart(camera, serve):
    served = serve(camera=camera.source)
    watching(served)
    board = served.state.board

    for city, concept in zip(list(board.cities)[::10], board.concepts, strict=False):
        camera.place(city, concept)

    eventually(lambda: sighted(served) == camera.stickers)
    served.restart()
    watching(served)
    assert {chore.city: chore.seen for chore in served.service.desk.agenda().chores} == camera.stickers
    assert sighted(served) == {}

    camera.peel(next(iter(board.cities)))
    eventually(lambda: len(served.service.desk.agenda().chores) == len(camera.stickers))


def test_the_camera_of_a_table_with_lights_knows_which_cities_are_lit(camera, serve):
    served = serve(camera=camera.source, lights="spi", hardware=Hardware(spi=SimulatedStrip(read_board().board).spi))
    served.command("attune", city="Rome", concept="Ingenuity")
    eventually(lambda: "Rome" in served.service.camera.leds.lit())

    camera.place("Rome", "Ingenuity")
    eventually(lambda: served.get("/api/camera").json["camera"]["reading"].get("Rome") == "Ingenuity")

    assert "Blackout" in served.post("/api/camera/teach", {"stickers": {"Rome": "Ingenuity"}}).json["error"]
