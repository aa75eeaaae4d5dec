import os
import shutil
import signal
import subprocess
import sys

import numpy as np

from pi_app.boards.folder import read_board
from pi_app.vision.pictures import decode, jpeg
from tests.support.exams import lay_out_lesson
from tests.support.processes import with_descendants
from tests.support.tables import eventually


def health(served):
    return served.get("/api/camera").json["camera"]["health"]


def test_a_phones_photos_raise_chores_and_then_proposals(serve, board, tent, cities):
    served = serve(board=board)
    assert served.get("/api/camera/frame.jpg").status == 404
    tent.stick(cities[0], "Ingenuity")
    assert served.post("/api/camera/photo", tent.photo()).json["camera"]["reading"][cities[0]] == "Ingenuity"

    for data, cause in ((b"MZ", "not a whole JPEG"), (jpeg(tent.expose()[::-1]), "map is not in the picture")):
        refusal = served.post("/api/camera/photo", data)
        assert (refusal.status, cause in refusal.json["error"]) == (422, True)
    tent.aim(0.2)
    tent.stick(cities[1], "Delirium")
    served.post("/api/camera/photo", tent.photo())

    agenda = served.service.desk.agenda()
    [chore], [proposal] = agenda.chores, agenda.proposals
    assert (chore.city, proposal.sighting.city, proposal.sighting.concept) == (cities[0], cities[1], "Delirium")
    assert decode(served.get("/api/camera/frame.jpg").body).shape == (576, 800, 3)
    evidence = f"/api/camera/evidence/{proposal.sighting.id}.jpg"
    assert served.get(evidence, "seat1").status == 403
    assert served.get("/api/camera/evidence/none.jpg").status == 404
    served.restart()
    assert decode(served.get(evidence).body).shape == (240, 488, 3)


def test_a_wrong_photo_leaves_no_trouble_on_a_table_without_a_camera(serve, board, tent):
    served = serve(board=board)

    assert served.post("/api/camera/photo", jpeg(tent.expose()[::-1])).status == 422

    assert served.service.checks.named("Camera").status == "absent"


def test_a_second_lesson_may_have_quite_other_stickers(serve, board, pitch):
    served = serve(board=board)

    for seed, light in enumerate(("daylight", "tungsten")):
        tent = pitch(light, seed)
        stickers = lay_out_lesson(tent, each=2)
        assert served.post("/api/camera/photo", tent.photo()).status == 200
        camera = served.post("/api/camera/teach", {"stickers": stickers}).json["camera"]

    assert set(camera["taught"].values()) == {4}
    assert {city: concept for city, concept in camera["reading"].items() if concept} == stickers


def test_a_long_lesson_goes_ahead_without_a_sticker_that_is_not_there(serve, board, tent, cities):
    served, stickers = serve(board=board), lay_out_lesson(tent, each=2)
    tent.peel(next(city for city, concept in stickers.items() if concept == "Delirium"))
    served.post("/api/camera/photo", tent.photo())

    taught = served.post("/api/camera/teach", {"stickers": stickers}).json["camera"]["taught"]

    assert (taught["Delirium"], taught["Purity"]) == (1, 2)


def test_the_reader_has_its_own_process_which_is_replaced_if_it_dies(serve, board, tent, cities):
    def readers():
        return [each for each in with_descendants(os.getpid()) if b"reader_process" in (each / "cmdline").read_bytes()]

    served = serve(board=board)
    served.post("/api/camera/photo", tent.photo())
    [first] = readers()
    os.kill(int(first.name), signal.SIGKILL)
    tent.stick(cities[0], "Delirium")

    eventually(lambda: served.post("/api/camera/photo", tent.photo()).status == 200)

    assert [chore.city for chore in served.service.desk.agenda().chores] == [cities[0]]
    served.stop()
    assert readers() == []


def test_a_lesson_that_makes_no_sense_is_refused(serve, board, cities):
    served = serve(board=board)

    def refusal(stickers):
        return served.post("/api/camera/teach", {"stickers": stickers}).json["code"]

    assert refusal({}) == "no_stickers"
    assert refusal({"Nowhere": "Purity"}) == "unknown_city"
    assert refusal({cities[0]: "Sloth"}) == "unknown_concept"
    assert refusal({cities[0]: "Purity"}) == "problem"


def test_a_camera_may_come_and_go_and_the_lights_can_look_through_it(serve, board, tent, cities, tmp_path):
    folder = tmp_path / "frames"
    served = serve(board=board, camera=str(folder))

    def plug_in():
        (tmp_path / "draft").mkdir()
        (tmp_path / "draft" / "a.jpg").write_bytes(tent.photo())
        (tmp_path / "draft").rename(folder)
        eventually(lambda: health(served)["status"] == "ok")

    eventually(lambda: "no camera, video or folder" in health(served)["detail"])
    assert served.service.camera.warped_frame() is None
    plug_in()
    shutil.rmtree(folder)
    eventually(lambda: health(served)["status"] == "trouble")
    tent.stick(cities[0], "Ingenuity")
    plug_in()

    agenda = served.service.desk.agenda()
    assert ([chore.city for chore in agenda.chores], agenda.proposals) == ([cities[0]], [])
    view, city = served.service.camera.warped_frame(), read_board(board).board.cities[cities[0]]
    assert view.shape == (800, 1100, 3)
    red = np.argwhere(np.abs(view - view[round(city.y), round(city.x)].astype(int)).sum(axis=2) < 25)
    sticker = red[np.abs(red - (city.y, city.x)).max(axis=1) < 25].mean(axis=0)
    off = tent.piles[cities[0]][0].off
    assert np.abs(sticker - (city.y + off.imag, city.x + off.real)).max() < 2


def test_a_table_without_a_camera_does_not_load_opencv():
    check = "import sys, pi_app.service.service, pi_app.cli.scan; assert 'cv2' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True)
