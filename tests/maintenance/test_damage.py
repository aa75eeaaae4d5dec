import io
import os
import shutil
import socket
import zipfile
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from pi_app.base.errors import Problem
from pi_app.cli import main
from pi_app.maintenance.backups import make_backup
from pi_app.maintenance.damage import assess
from pi_app.maintenance.restore import stage_backup, swap_in
from pi_app.service.opening import open_table
from pi_app.table.data_folder import open_journal
from tests.support.damage import cut, damage, edit, flip, killed_after, outcome_of
from tests.support.tables import fetch

MOVES = 30
FORMAT_1 = Path(__file__).parents[1] / "fixtures/format-1/backup.zip"


@pytest.fixture(scope="module")
def killed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("killed")
    return folder / "copy", killed_after(MOVES, folder / "played", folder / "copy")


@pytest.fixture
def data(killed, tmp_path):
    return shutil.copytree(killed[0], tmp_path / "data")


def seq_of(data):
    with closing(open_journal(data)) as journal:
        return open_table(journal, None).snapshot.seq


@pytest.mark.parametrize("harm", [cut, flip], ids=["cut in half", "a bit flipped"])
def test_a_log_that_has_lost_its_end_is_noticed_and_the_ref_may_accept_the_loss(data, supervise, visit, harm):
    wal = data / "journal.sqlite-wal"
    harm(wal, wal.stat().st_size * 3 // 4)
    (data / "journal.sqlite-shm").unlink()
    table = supervise()
    page = visit(table.url("/ref"))
    page.on("dialog", lambda dialog: dialog.accept())

    found = table.get("/ref/care/loss").json
    whole = found["loss"]["whole"]
    assert 10 == found["best_backup"]["commands"] < whole < MOVES
    expect(page.locator(".problem")).to_contain_text(f"Missing: commands {whole + 1} to {MOVES}.")
    page.get_by_role("button", name="Play on from what is whole").tap()

    expect(page.get_by_role("status")).to_contain_text("running again")
    assert table.get("/api/state").json["streak"] == whole
    assert len(list(data.glob("events/unreadable-*/journal.sqlite-wal"))) == 1


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM entries WHERE seq = 12",
        "UPDATE entries SET events = replace(events, 'Thugga', 'Thugge') WHERE seq = 12",
        "UPDATE entries SET outcome = 'not JSON' WHERE seq = 12",
        "UPDATE entries SET command = CAST(x'ff' AS TEXT) WHERE seq = 12",
    ],
)
def test_all_before_a_bad_entry_is_salvaged_and_no_backup_is_made_of_the_rest(data, statement):
    edit(data, statement)
    for refuses in (seq_of, make_backup):
        with pytest.raises(Problem, match="Entry 12"):
            refuses(data)

    said = CliRunner().invoke(main, ["salvage", "--data", str(data)], input="y\n").output

    assert ("Missing: commands 12 to 30." in said, seq_of(data)) == (True, 11)


@pytest.mark.parametrize("statement", ["DELETE FROM entries", "UPDATE entries SET outcome = '{'"])
def test_a_journal_of_format_1_is_checked_too(tmp_path, statement):
    zipfile.ZipFile(FORMAT_1).extract("journal.sqlite", tmp_path)
    edit(tmp_path, f"{statement} WHERE seq = 3")

    with pytest.raises(Problem, match="Entry 3"):
        seq_of(tmp_path)


@pytest.mark.parametrize("seed", range(10))
def test_any_damage_ends_whole_or_on_a_page_that_says_what_was_lost(data, killed, seed):
    what = damage(data, MOVES, Random(seed))

    assert outcome_of(data, MOVES, killed[1]) in ("whole", "told", "recovered"), what


def test_a_small_file_that_was_changed_or_lost_is_named_and_play_goes_on(data, supervise):
    (data / "event.json").write_text((data / "event.json").read_text().replace("Summer", "Simmer"))
    (data / "messages.json").unlink()
    table = supervise()

    def findings():
        return [check["detail"] for check in table.get("/api/checks").json["checks"] if check["name"] == "Stored files"]

    assert findings()[0].startswith("messages.json had gone. event.json was damaged. No move is lost.")
    table.post("/api/setup/event", {"name": "Summer Games", "time_zone": "UTC"})
    table.restart_by("/ref/care/settings")
    assert findings() == []


def test_the_rescue_page_gives_what_is_whole_as_a_backup_with_no_use_of_the_disk(data, supervise, tmp_path):
    edit(data, "DELETE FROM entries WHERE seq = 12")
    table = supervise()
    files = sorted(data.rglob("*"))

    backup = table.get("/api/backup.zip").body

    assert sorted(data.rglob("*")) == files
    (other := tmp_path / "other").mkdir()
    swap_in(other, stage_backup(other, io.BytesIO(backup)))
    assert seq_of(other) == 11


def test_looking_at_the_damage_keeps_a_log_in_which_nothing_can_be_read(data):
    flip(wal := data / "journal.sqlite-wal", 0)
    damaged = wal.read_bytes()

    assert assess(data).played == MOVES
    assert wal.read_bytes() == damaged


class Killed(BaseException):
    pass


def killed_at(last_step, steps, real):
    def step(*arguments, **options):
        if next(steps) >= last_step:
            raise Killed
        return real(*arguments, **options)

    return step


def test_a_restore_that_is_killed_at_any_step_leaves_the_old_game_or_the_new(killed, tmp_path, monkeypatch):
    found = []
    for last_step in count():
        data, steps = shutil.copytree(killed[0], tmp_path / str(last_step)), count()
        staged = stage_backup(data, data / "backups/0001.zip")
        with monkeypatch.context() as patch:
            for name in ("replace", "unlink", "fsync"):
                patch.setattr(os, name, killed_at(last_step, steps, getattr(os, name)))
            try:
                swap_in(data, staged)
                break
            except Killed:
                pass
        found.append(seq_of(data))

    assert found == sorted(found, reverse=True)
    assert set(found) == {MOVES, 10}


def test_a_data_folder_that_cannot_be_written_still_gets_a_page(supervise, tmp_path):
    (tmp_path / "data").write_text("a file where the folder should be")

    assert "cannot be used for data" in supervise().get("/api/checks").json["problem"]


def test_with_no_keys_the_page_tells_everyone_why(supervise, tmp_path):
    (tmp_path / "data").write_text("a file where the folder should be")
    table = supervise(ref_token=None)

    reply = fetch(table.port, "GET", "/", headers={"Accept": "text/html"})

    assert (reply.status, b"nobody can sign in" in reply.body) == (503, True)


def test_a_table_whose_port_is_taken_serves_its_page_where_it_was(supervise):
    table = supervise()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        table.flags["port"] = taken.getsockname()[1]

        table.restart_by("/ref/care/settings")

        assert "Cannot listen" in table.get("/api/checks").json["problem"]
