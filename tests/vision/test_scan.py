import json

import numpy as np
import pytest
from click.testing import CliRunner

from pi_app.cli import main
from pi_app.vision.pictures import jpeg
from tests.support.exams import write_lesson


@pytest.fixture
def scan(board, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(main, ["scan", "--board", str(board), *arguments])


def test_each_photo_gets_a_line_and_a_bad_one_is_all_unsure(scan, pitch, tmp_path, cities):
    lesson, tent = write_lesson(pitch(seed=2), tmp_path, "lesson", each=2), pitch()
    tent.scatter(0.5)
    (tmp_path / "a.jpg").write_bytes(tent.photo())
    (tmp_path / "torn.jpg").write_bytes(tent.photo()[:9000])
    (tmp_path / "wall.jpg").write_bytes(jpeg(np.full((300, 400, 3), 128, np.uint8)))

    result = scan("--teach", *lesson, "--json", "torn.jpg", "a.jpg", "wall.jpg")

    torn, good, wall = map(json.loads, result.stdout.splitlines())
    assert good == {"photo": "a.jpg", "cities": {city: tent.top(city) for city in cities}}
    assert torn["cities"] == wall["cities"] == dict.fromkeys(cities, "?")
    assert "torn.jpg: This is not a whole JPEG" in result.stderr
    assert "wall.jpg: This board's map is not in the picture" in result.stderr
    assert result.exit_code == 1


def test_labels_may_be_as_a_spreadsheet_saves_them(scan, tent, tmp_path, cities):
    tent.stick(cities[0], "Delirium")
    (tmp_path / "a.jpg").write_bytes(tent.photo())
    (tmp_path / "a.csv").write_text(f"Stickers\r\nConcept;CITY\r\n purity ;{cities[0].upper()}\r\n", "utf-16")

    result = scan("--teach", "a.jpg", "a.csv", "a.jpg")

    assert result.stdout == f"a.jpg: 1 with stickers, 35 bare, 0 unsure\n  {cities[0]}: Purity\n"


def test_a_mistake_in_the_labels_is_named_by_its_line(scan, tmp_path, cities):
    (tmp_path / "a.csv").write_text(f"city,concept\n{cities[0]},Purity\n{cities[0]},Passion\n{cities[1]},Purty\n")

    result = scan("--teach", "a.jpg", "a.csv", "a.jpg")

    assert result.exit_code == 1
    assert f"a.csv:3: {cities[0]} is already listed" in result.stderr
    assert 'a.csv:4: There is no concept called "Purty". Did you mean Purity?' in result.stderr
