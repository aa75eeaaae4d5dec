import io
import json
import shutil
import sqlite3
import threading
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from pi_app.base.errors import Problem
from pi_app.base.files import write_durably
from pi_app.cli import main
from pi_app.maintenance import diagnostics, operations, scheduler
from pi_app.maintenance.backups import TEMP_PREFIX, read_manifest, write_backup
from pi_app.maintenance.scheduler import BackupScheduler, BackupSettings
from tests.support.tables import FakeTime, command, eventually, fetch, table_in_memory


def wondertable(*words):
    return CliRunner().invoke(main, list(map(str, words)))


def test_a_new_event_keeps_the_map_and_the_old_game_which_can_be_reopened(supervise, small_board):
    table = supervise(board=small_board)
    table.attune("Giza")
    table.post("/api/commands", {"do": "route", "change": "create", "from": "Kor", "to": "Delos"})

    with closing(sqlite3.connect(table.data / "journal.sqlite")) as slow_reader:
        slow_reader.execute("SELECT * FROM entries").fetchall()
        table.restart_by("/ref/care/new-event")

    board = table.get("/api/board").json
    assert (table.attuned, board["name"], ["Delos", "Kor", "land"] in board["routes"]) == ([], "Small", False)
    table.attune("Delos")
    table.restart_by("/ref/care/restore", {"backup": "event-0001"})
    assert table.attuned == ["Giza"]
    assert [(each["id"], each["commands"]) for each in table.get("/ref/care/backups").json] == [
        ("event-0002", 1), ("event-0001", 2),
    ]  # fmt: skip


def test_a_ref_downloads_a_backup_and_restores_it_from_the_page(supervise, visit, tmp_path):
    table = supervise()
    table.attune("Giza")
    page = visit(table.url("/ref/care"))
    page.on("dialog", lambda dialog: dialog.accept())
    with page.expect_download() as download:
        page.get_by_text("Download a backup now").tap()
    download.value.save_as(tmp_path / "backup.zip")
    table.attune("Rome")

    page.get_by_label("Restore from a file").set_input_files(tmp_path / "backup.zip")

    expect(page.get_by_role("status")).to_contain_text("running again")
    expect(page.locator(".backup")).to_contain_text("Past event2 commands")
    assert table.attuned == ["Giza"]


def altered(backup, changes):
    with zipfile.ZipFile(io.BytesIO(backup)) as old, zipfile.ZipFile(buffer := io.BytesIO(), "w") as new:
        for name, data in ({name: old.read(name) for name in old.namelist()} | changes).items():
            new.writestr(name, data)
    return buffer.getvalue()


def test_a_bad_backup_is_refused_and_the_game_runs_on(supervise):
    table = supervise()
    table.attune("Giza")
    good, run = table.get("/api/backup.zip").body, table.run()
    bad = {
        "not a whole": good[: len(good) // 2],
        "format 99": altered(good, {"backup.json": '{"format": 99}'}),
        "damaged": altered(good, {"journal.sqlite": "nonsense" * 200}),
    }

    for cause, backup in bad.items():
        reply = table.post("/ref/care/upload", backup)
        assert (reply.status, cause in reply.json["error"]) == (422, True)

    assert (table.run(), table.attuned, list(table.data.glob(".staged*"))) == (run, ["Giza"], [])


def test_a_restore_writes_only_a_tables_own_files_and_leaves_its_keys(supervise):
    table = supervise()
    keys = (table.data / "keys.json").read_bytes()
    extras = {"../outside.json": "{}", "keys.json": "{}", "camera/note.json": "{}"}

    table.restart_by("/ref/care/upload", altered(table.get("/api/backup.zip").body, extras))

    assert [path.name for path in table.data.parent.iterdir()] == ["data"]
    assert ((table.data / "keys.json").read_bytes(), (table.data / "camera/note.json").exists()) == (keys, True)


@pytest.mark.parametrize("harm", [lambda path: path.write_bytes(b"ruined" * 999), Path.unlink], ids=["damaged", "gone"])
def test_a_lost_journal_is_never_replaced_in_silence_and_is_restored_without_a_shell(supervise, serve, harm):
    table = supervise()
    table.attune("Giza")
    backup = table.get("/api/backup.zip").body
    table.stop()
    harm(table.data / "journal.sqlite")
    with pytest.raises(Problem, match="estore a backup"):
        serve(table.data)

    table = supervise()
    assert (table.get("/healthz").status, table.get("/ref").headers["Location"]) == (503, "/ref/care")
    assert "journal.sqlite" in table.get("/api/checks").json["problem"]
    table.restart_by("/ref/care/upload", backup)

    assert table.attuned == ["Giza"]
    assert len(list(table.data.glob("events/unreadable-*/journal.sqlite"))) == (harm is not Path.unlink)


def test_the_command_line_moves_a_running_game_to_a_new_pi(serve, tmp_path):
    old = serve(tmp_path / "old")
    old.command("attune", city="Giza", concept="Passion")

    assert wondertable("backup", "--data", tmp_path / "old", tmp_path / "game.zip").exit_code == 0
    assert "Another table" in wondertable("restore", "--data", tmp_path / "old", tmp_path / "game.zip").output
    assert wondertable("restore", "--data", tmp_path / "new", tmp_path / "game.zip").exit_code == 0

    new = serve(tmp_path / "new")
    assert (new.state, new.service.keys) == (old.state, old.service.keys)
    assert (
        json.loads((tmp_path / "new/keys.json").read_text())["pins"]["ref"]
        in wondertable("keys", "--data", tmp_path / "new").output
    )


@pytest.fixture
def plug_in(tmp_path, monkeypatch):
    """Mounting needs root, so any folder under `media` counts as a mount."""
    monkeypatch.setattr(Path, "is_mount", lambda path: path.parent == tmp_path / "media")

    def plug(device="sda1"):
        (tmp_path / "media" / device).mkdir(parents=True)
        return tmp_path / "media" / device / "wondertable-backups"

    return plug


def test_a_stick_gets_a_backup_at_once_and_then_whenever_the_game_changes(serve, tmp_path, plug_in, monkeypatch):
    monkeypatch.setattr(scheduler, "KEPT_ON_A_STICK", 2)
    time = FakeTime()
    served = serve(tmp_path / "data", clock=time.clock())
    backups = BackupScheduler(served.table, tmp_path / "data", BackupSettings(sticks=str(tmp_path / "media")))
    backups.step()
    assert backups.health().status == "absent"

    stick = plug_in()
    for commands, seconds in ((0, 0), (1, 299), (1, 1), (0, 300), (1, 300)):
        for _ in range(commands):
            served.command("boost", level=1)
        time.advance(seconds)
        backups.step()

    assert {path.name: read_manifest(path).commands for path in stick.iterdir()} == {"0002.zip": 2, "0003.zip": 3}
    assert backups.health().detail == "The USB stick has the game up to command 3."
    assert len(list((tmp_path / "data/backups").iterdir())) == 2


def test_an_idle_game_is_backed_up_once_however_long_another_is_played(served, tmp_path, plug_in):
    time, stick = FakeTime(), plug_in()
    other, settings = table_in_memory(time=time), BackupSettings(sticks=str(tmp_path / "media"))
    backups = BackupScheduler(other, served.service.settings.data, settings, idle=True)

    for _ in range(3):
        command(other, "boost", level=1)
        time.advance(300)
        backups.step()

    assert [read_manifest(path).commands for path in stick.iterdir()] == [0]


def test_a_failing_stick_is_reported_and_the_game_runs_on(served, tmp_path, plug_in):
    plug_in().write_text("a file where the folder should be")
    backups = BackupScheduler(
        served.table, served.service.settings.data, BackupSettings(sticks=str(tmp_path / "media"))
    )

    backups.step()

    assert (backups.health().status, served.command("boost", level=1)["result"]) == ("trouble", "done")


def test_a_good_stick_does_not_hide_a_failing_one(served, tmp_path, plug_in):
    plug_in().write_text("a file where the folder should be")
    good = plug_in("sdb1")
    backups = BackupScheduler(
        served.table, served.service.settings.data, BackupSettings(sticks=str(tmp_path / "media"))
    )

    backups.step()
    backups.step()
    assert (backups.health().status, [path.name for path in good.iterdir()]) == ("trouble", ["0001.zip"])

    shutil.rmtree(tmp_path / "media/sda1")
    backups.step()
    assert backups.health().status == "ok"


def test_a_stick_that_hangs_fails_alone(supervise, tmp_path, plug_in, monkeypatch):
    plug_in(), plug_in("sdb1")
    released, is_mount = threading.Event(), Path.is_mount
    monkeypatch.setattr(Path, "is_mount", lambda path: released.wait() if path.name == "sda1" else is_mount(path))
    monkeypatch.setattr(scheduler, "PATIENCE_SECONDS", 1)
    monkeypatch.setattr(operations, "LISTING_SECONDS", 0)
    table, settings = supervise(), BackupSettings(sticks=str(tmp_path / "media"))
    (table.data / "settings.toml").write_text(f'[backups]\nsticks = "{settings.sticks}"')
    table.attune("Giza")
    time = FakeTime()
    monkeypatch.setattr(table.service.table, "clock", time.clock())
    backups = BackupScheduler(table.service.table, table.data, settings)
    time.advance(300)

    backups.step()

    eventually(lambda: (table.data / "backups/0001.zip").exists() and list(tmp_path.glob("media/sdb1/*/0001.zip")))
    assert (backups.health().status, "overdue" in backups.health().detail) == ("trouble", True)
    assert table.get("/ref/care/backups").json[0]["id"] == "card-0001"
    table.restart_by("/ref/care/restore", {"backup": "card-0001"})
    released.set()


def test_a_backup_that_a_file_manager_unzipped_and_zipped_again_restores(supervise):
    table = supervise()
    table.attune("Giza")
    old = zipfile.ZipFile(io.BytesIO(table.get("/api/backup.zip").body))
    with zipfile.ZipFile(again := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(f"Saturday 2/{name}", old.read(name))
            new.writestr(f"__MACOSX/Saturday 2/._{name}", "litter")
        new.writestr("Saturday 2/.DS_Store", "litter")
    table.attune("Rome")

    table.restart_by("/ref/care/upload", again.getvalue())

    assert table.attuned == ["Giza"]


def test_what_a_pulled_stick_left_half_made_is_swept_up(served, tmp_path, plug_in):
    stick = plug_in()
    (stick / f"{TEMP_PREFIX}x").mkdir(parents=True)
    (stick / f"{TEMP_PREFIX}x/draft").write_text("half")
    (stick / ".mine").mkdir()

    BackupScheduler(served.table, served.service.settings.data, BackupSettings(sticks=str(tmp_path / "media"))).step()

    assert {path.name for path in stick.iterdir()} == {".mine", "0001.zip"}


def test_backups_on_the_card_never_stop_in_silence(serve, tmp_path, monkeypatch):
    time, data = FakeTime(), tmp_path / "data"
    backups = BackupScheduler(
        serve(data, clock=time.clock()).table, data, BackupSettings(sticks=str(tmp_path / "media"))
    )
    (data / "backups").write_text("a file where the folder should be")
    time.advance(300)
    backups.step()
    assert backups.health().detail.startswith("The backup on the Pi failed")

    (data / "backups").unlink()
    (data / "events").mkdir()
    (data / "events/0001.zip").write_bytes(bytes(3 * 2**20))
    monkeypatch.setattr(diagnostics, "LEAST_FREE_BYTES", 2**60)
    time.advance(300)
    backups.step()
    assert not (data / "backups").exists()
    assert "backups on the Pi have stopped" in diagnostics.disk(data).detail
    assert diagnostics.disk(data).detail.endswith(f"past events, which take 3 MB in {data}/events.")


def test_the_paper_sheet_opens_with_the_pi_off(served, visit):
    name = "<b>Geo</b>"
    served.command("grant", character=name, skills=["Passion"])
    served.command("correct", cities={"Giza": "Passion"}, times_paid={"Giza": 2}, streak=4)
    served.command("house_rules", stranded_cities_fall=False)
    page = visit(served.url("/ref", "ref"))
    eventually(lambda: page.evaluate("localStorage.getItem('paper-sheet')"))
    eventually(lambda: page.evaluate("performance.getEntriesByName(location.origin + '/ref/sheet').length"))

    served.stop()
    page.goto(served.url("/ref/sheet"))

    expect(page.locator("h1")).to_have_text("Streak 4")
    expect(page.get_by_role("row", name="Giza ★")).to_contain_text("EgyptPassion2")
    expect(page.locator("main")).to_contain_text(f"{name}: Passion")
    expect(page.locator("main")).to_contain_text("cut off from every Wonder stay attuned")


def test_the_paper_sheet_from_before_a_game_went_back_is_kept(supervise, visit):
    table = supervise()
    table.post("/api/commands", {"do": "correct", "streak": 4})
    page = visit(table.url("/ref"))
    eventually(lambda: page.evaluate("localStorage.getItem('paper-sheet')"))

    table.restart_by("/ref/care/new-event")
    eventually(lambda: page.evaluate("localStorage.getItem('paper-sheet-seq') === '0'"))
    page.goto(table.url("/ref/sheet"))

    expect(page.locator("h1")).to_have_text(["Streak 4", "Streak 0"])


def test_seat_cards_and_the_lights_map_carry_over_to_a_replacement_pi(supervise, serve, tmp_path):
    old = serve(tmp_path / "old")
    write_durably(tmp_path / "old/lights/dimmer.json", b'{"format": 1}')
    write_backup(tmp_path / "old", tmp_path / "backup.zip")
    table = supervise()
    pins = table.service.keys.pins

    table.restart_by("/ref/care/upload", (tmp_path / "backup.zip").read_bytes())

    assert fetch(table.port, "GET", "/api/seats/1", token=old.service.keys.tokens["seat1"]).status == 200
    assert (table.service.keys.pins, (table.data / "lights/dimmer.json").exists()) == (pins, True)


def test_damaged_keys_come_back_from_the_latest_backup(supervise):
    table = supervise()
    pins = table.service.keys.pins
    write_backup(table.data, table.data / "backups/0001.zip")
    table.stop()
    (table.data / "keys.json").write_bytes(b"")

    table = supervise()
    table.restart_by("/ref/care/settings")

    assert table.service.keys.pins == pins
