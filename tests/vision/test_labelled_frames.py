import io
import json
import zipfile

from click.testing import CliRunner

from pi_app.cli import main
from pi_app.vision import labelled_frames
from tests.support.exams import mark
from tests.support.tables import command, eventually


def test_what_refs_taught_confirmed_and_corrected_is_a_set_to_score_scan_on(serve, board, tent, cities, tmp_path):
    served = serve(board=board)

    def photograph(city, concept):
        tent.stick(city, concept)
        served.post("/api/camera/photo", tent.photo())

    def kept(count):
        eventually(lambda: served.get("/api/camera").json["camera"]["labelled_frames"] == count)

    photograph(cities[0], "Delirium")
    served.post("/api/camera/teach", {"stickers": {cities[0]: "Delirium"}})
    photograph(cities[1], "Delirium")
    served.command("attune", city=cities[1], concept="Delirium")
    kept(2)
    photograph(cities[2], "Ingenuity")
    served.command("attune", city=cities[2], concept="Patriotism")
    kept(3)

    assert served.get("/api/camera/labelled.zip", "seat1").status == 403
    zipfile.ZipFile(io.BytesIO(served.get("/api/camera/labelled.zip").body)).extractall(folder := tmp_path / "set")
    exam = json.loads((folder / "truth.json").read_text())
    [lesson], photos = exam["teach"], [each["photo"] for each in exam["photos"]]
    paths = [str(folder / name) for name in (exam["board"], *lesson, *photos)]
    scanned = CliRunner().invoke(main, ["scan", "--json", "--board", paths[0], "--teach", *paths[1:]]).stdout
    readings = (json.loads(line)["cities"] for line in scanned.splitlines())
    assert [
        (truth["condition"], truth["checked"], mark(truth, reading)["wrong"])
        for truth, reading in zip(exam["photos"], readings, strict=True)
    ] == [("confirmed", [cities[1]], 0), ("corrected", [cities[2]], 1)]


def test_a_move_that_was_entered_before_its_sticker_labels_no_frame(start, cities):
    film = start()

    command(film.table, "attune", city=cities[0], concept="Delirium")
    film.roll()

    assert film.camera.view().labelled_frames == 0


def test_only_the_newest_frames_are_kept(start, cities, monkeypatch):
    monkeypatch.setitem(labelled_frames.MOST_KEPT, "confirmed", 2)
    film = start()

    for city in cities[:3]:
        film.place(city, "Delirium")
        command(film.table, "attune", city=city, concept="Delirium")
        film.roll()

    assert film.camera.view().labelled_frames == 2
