"""What a release stored must open whole in every later one. Add a folder for each new format, and never edit one."""

import json
from pathlib import Path

import msgspec
import pytest

from pi_app.boards.folder import read_board
from pi_app.lights.controls import Controls, Dimmer
from pi_app.maintenance.restore import stage_backup, swap_in
from pi_app.service.supervisor import Supervisor
from pi_app.vision.examples import ExampleStore
from pi_app.vision.indicators import IndicatorReader

FORMAT_1 = Path(__file__).with_name("fixtures") / "format-1"
FORMAT_2 = FORMAT_1.with_name("format-2")


@pytest.fixture
def data(tmp_path):
    swap_in(tmp_path, stage_backup(tmp_path, FORMAT_1 / "backup.zip"))
    return tmp_path


def within(now, then):
    """`now`, without any keys that were added after `then` was written."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: within(now.get(key), value) for key, value in then.items()}
    return now


def test_the_journal_folds_to_the_games_that_were_played(serve, data):
    then, served = json.loads((FORMAT_1 / "state.json").read_text()), serve(data)

    now = {"attunement": served.get("/api/state").json, "board": served.get("/api/board").json}

    assert within(now, then) == then
    assert [served.get(f"/api/state?game={game}").json["tale"]["over"] for game in ("atlantis", "horizon")] == [
        True
    ] * 2
    assert served.command("undo", id="seventh")["streak"] == 7
    assert served.command("undo")["streak"] == 6


def test_the_board_folder_is_the_board_that_the_journal_began_with(serve, data):
    assert msgspec.to_builtins(read_board(FORMAT_1 / "board").board) == msgspec.to_builtins(serve(data).state.printed)


def test_the_calibration_settings_and_keys_open(serve, data):
    served, controls, settings = serve(data), Controls(data), Supervisor(data, {}).settings()
    lessons = ExampleStore(data / "camera", served.state.printed.artwork)

    assert (lessons.file.trouble, lessons.counts()) == (None, {"Devotion": 1, "Passion": 1, "Euphoria": 1})
    assert (controls.trouble, controls.dimmer.value) == (None, Dimmer(0.4, blackout=False, calm=True))
    assert [led is not None for led in controls.layout.value.leds[:4]] == [False, False, True, False]
    assert (settings.port, settings.seats, served.service.keys.pins["ref"]) == (80, ("auto",), "111111")


def test_format_2_opens_with_its_amendments_passes_and_messages(serve, tmp_path):
    swap_in(tmp_path, stage_backup(tmp_path, FORMAT_2 / "backup.zip"))
    then, served = json.loads((FORMAT_2 / "answers.json").read_text(encoding="utf-8")), serve(tmp_path)
    characters = (FORMAT_2 / "characters.csv").read_bytes().splitlines()

    assert within({path: served.get(path).json for path in then}, then) == then
    exported = served.get("/gameops/export/characters.csv").body.splitlines()
    assert [now[: len(row)] for now, row in zip(exported, characters, strict=True)] == characters
    assert served.command("undo")["streak"] == then["/api/state"]["streak"] + 1


def test_the_camera_remembers_what_it_was_taught_in_format_2(tmp_path):
    swap_in(tmp_path, stage_backup(tmp_path, FORMAT_2 / "backup.zip"))
    artwork = read_board(FORMAT_2 / "board").board.artwork

    lessons, indicators = ExampleStore(tmp_path / "camera", artwork), IndicatorReader(tmp_path / "camera", artwork)

    assert lessons.counts() == {"Devotion": 1, "Passion": 1, "Euphoria": 1, "Purity": 2, "Delirium": 2}
    assert [each.state for each in indicators.marks["Harbour",].close_ups] == ["Scorpio"]


def test_a_board_folder_of_format_2_is_the_board_that_it_was_downloaded_from():
    then = json.loads((FORMAT_2 / "answers.json").read_text(encoding="utf-8"))["/api/board"]

    assert within(json.loads(msgspec.json.encode(read_board(FORMAT_2 / "board").board)), then) == then
