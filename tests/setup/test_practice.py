"""The practice game and its drill, on a table that restarts as `wondertable serve` does."""

import io
import json
import re
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from playwright.sync_api import expect

from pi_app.maintenance import scheduler
from pi_app.maintenance.backups import read_manifest
from pi_app.setup import practice
from pi_app.simulator.seatbox import SimulatedBox
from pi_app.table.data_folder import HighWaterMark
from tests.support.supervised import TOKEN
from tests.support.tables import eventually, fetch

ON_PAPER = {"do": "attune", "city": "Giza", "concept": "Passion"}


@pytest.fixture
def table(supervise, small_board):
    return supervise(board=small_board)


def practise(table, do, **fields):
    body = {"do": do, **fields}
    return fetch(table.port, "POST", "/api/commands", body, TOKEN, {"X-Wondertable": "practice"}).json


def end_practice(table):
    service = table.service
    assert fetch(table.port, "POST", "/api/practice/end", {}, TOKEN, {"X-Wondertable": "practice"}).status == 200
    eventually(lambda: table.service is not service)


def real_game(table):
    sheets = [table.get(f"/gameops/export/{sheet}.csv").body for sheet in ("moves", "characters")]
    return sheets, list(table.service.table.journal.after(0)), table.service.alerts.all()


def test_practice_starts_from_the_real_map_and_leaves_the_real_game_as_it_was(table):
    table.post("/api/commands", {"do": "count", "quintessence": {"Fire": 50}})
    table.attune("Giza")
    assert table.post("/api/practice/start").json["code"] == "in_play"
    table.post("/api/commands", {"do": "pause"})
    before = real_game(table)

    table.restart_by("/api/practice/start")

    assert table.attuned == ["Giza"]
    assert table.get("/api/state").json["box"] == {}
    assert "Savagery" not in table.get("/api/state").json["characters"]["Apprentice"]["skills"]
    practise(table, "open_channels", caster="Apprentice", target="Nefru", same_blood=True, elements=["Fire"])
    practise(table, "correct", streak=6)
    assert practise(table, "attune", city="Thugga", concept="Devotion")["streak"] == 7
    with zipfile.ZipFile(io.BytesIO(table.get("/api/backup.zip").body)) as backup:
        assert b'"commands":3' in backup.read("backup.json")
        assert b"Nefru" not in b"".join(map(backup.read, backup.namelist()))

    end_practice(table)

    assert real_game(table) == before
    assert list(table.data.glob(".practice*")) == []


def test_a_long_practice_neither_moves_the_real_games_mark_nor_hides_a_loss(table, supervise):
    table.attune("Giza")
    table.post("/api/commands", {"do": "pause"})
    mark = HighWaterMark(table.data).read()
    table.restart_by("/api/practice/start")
    for _ in range(5):
        practise(table, "attune", city="Thugga", concept="Devotion")

    end_practice(table)
    assert (HighWaterMark(table.data).read(), table.attuned) == (mark, ["Giza"])

    table.restart_by("/api/practice/start")
    for file in table.data.glob("journal.sqlite*"):
        file.unlink()
    table.stop()
    assert "journal.sqlite has gone" in supervise().get("/api/checks").json["problem"]


def test_during_a_practice_a_stick_gets_the_real_game(supervise, small_board, tmp_path, monkeypatch):
    stick = tmp_path / "media/sda1/wondertable-backups"
    monkeypatch.setattr(scheduler, "POLL_SECONDS", 0.02)
    monkeypatch.setattr(scheduler, "is_plugged_in", lambda each: True)
    table = supervise(board=small_board)
    table.attune("Giza")
    table.post("/api/commands", {"do": "pause"})
    (table.data / "settings.toml").write_text(f'[backups]\nsticks = "{tmp_path / "media"}"\n')
    table.restart_by("/api/practice/start")
    practise(table, "attune", city="Thugga", concept="Devotion")

    stick.mkdir(parents=True)

    eventually(lambda: table.service.checks.named("Backups").detail == "The USB stick has the game up to command 2.")
    assert [read_manifest(each).game for each in stick.iterdir()] == [HighWaterMark(table.data).read().game]


def test_a_practice_that_a_power_cut_left_prepared_is_thrown_away(table, supervise, monkeypatch):
    with monkeypatch.context() as earlier_process:
        earlier_process.setattr(practice, "PREPARED", ".practice-0ld")
        practice.prepare(table.data, table.service.table)
    table.stop()

    assert not supervise().service.practice
    assert list(table.data.glob(".practice*")) == []


def test_a_request_that_was_meant_for_the_other_game_is_refused(table):
    move = {"city": "Giza", "concept": "Passion"}
    assert practise(table, "attune", **move)["code"] == "practice_over"

    table.restart_by("/api/practice/start")

    assert table.post("/api/commands", {"do": "attune", **move}).json["code"] == "practice"
    closed = ["/gameops/export/moves.csv", "/metrics", "/ref/print/slips.pdf", "/ref/board", "/ref/care", "/api/setup"]
    assert {table.get(path).status for path in closed} == {409}
    assert {table.get(tool.href).status for tool in table.service.tools} == {200}
    for path in ("/ref/care/new-event", "/ref/care/restore", "/ref/seat-keys"):
        assert fetch(table.port, "POST", path, b"", TOKEN, {"X-Wondertable": "practice"}).status == 409
    assert table.attuned == []


def test_no_alert_of_a_practice_is_pushed(supervise, small_board):
    pushed = []

    class Phone(BaseHTTPRequestHandler):
        def do_POST(self):
            pushed.append(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(200)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Phone) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        table = supervise(board=small_board, alerts=(f"json://127.0.0.1:{server.server_port}",))
        table.restart_by("/api/practice/start")
        practise(table, "correct", streak=6)
        practise(table, "attune", city="Thugga", concept="Devotion")
        assert not any(check.name.startswith("Push") for check in table.service.checks.all())
        end_practice(table)
        table.post("/api/commands", {"do": "correct", "streak": 8})
        table.attune("Thugga")

        eventually(lambda: pushed)
        server.shutdown()

    assert [b"9 failures" in message for message in pushed] == [True]


def test_each_exercise_of_the_drill_ticks_itself_and_stays_ticked(table):
    def done():
        return [each["skill"] for each in table.get("/api/practice").json["drill"] if each["done"]]

    table.restart_by("/api/practice/start")
    assert done() == []

    first = practise(table, "attune", city="Giza", concept="Passion", by="Apprentice")["seq"]
    for _ in range(6):
        practise(table, "attune", city="Thugga", concept="Devotion")
    assert done() == ["move", "failure"]
    practise(table, "attune", city="Thugga", concept="Devotion")
    assert done() == ["move", "failure", "streak"]
    practise(table, "amend", target=first, reason="never happened", **{"with": None})
    practise(table, "batch", moves=[{"do": "attune", "city": "Giza", "concept": "Passion"}])

    assert done() == ["move", "failure", "streak", "amendment", "paper"]


def test_the_moves_that_the_drill_names_succeed_and_fail_as_it_says(table):
    def named(exercise, pattern=r"Apprentice, (?P<city>.+?) and (?P<concept>\w+)"):
        return re.search(pattern, table.get("/api/practice").json["drill"][exercise]["task"]).groupdict()

    table.restart_by("/api/practice/start")

    assert practise(table, "attune", by="Apprentice", **named(0))["result"] == "success"
    assert practise(table, "attune", by="Apprentice", **named(1))["result"] == "failure"
    practise(table, "attune", city="Kor", concept="Purity", by="Apprentice")
    assert practise(table, "attune", concept="Purity", **named(2, r"choose (?P<city>.+)\."))["streak"] == 3
    assert practise(table, "attune", by="Apprentice", **named(4))["result"] == "success"


def test_every_screen_is_marked_and_says_when_a_restart_has_ended_the_practice(supervise, small_board, visit):
    with SimulatedBox(1) as box:
        table = supervise(board=small_board, seats=(box.port,))
        display, ref = visit(table.url("/display")), visit(table.url("/ref"))
        eventually(lambda: ref.evaluate("localStorage['paper-sheet']"))
        real_sheet = ref.evaluate("localStorage['paper-sheet']")
        ref.evaluate("(list) => (localStorage['paper-moves'] = list)", json.dumps({"moves": [ON_PAPER], "id": "real"}))
        ref.goto(table.url("/ref/practice"))

        ref.get_by_role("button", name="Start a practice").tap()
        ref.get_by_role("link", name="Go to the table").tap()

        expect(ref.locator(".prompt")).to_contain_text("1 of 5. Under Play, choose Apprentice")
        expect(ref.locator("body")).not_to_contain_text("paper move")
        for page in (ref, display):
            expect(page.locator("html[data-practice]")).to_be_attached()
        eventually(lambda: box.lines[0].startswith("PRACTICE"))
        eventually(lambda: ref.evaluate("localStorage['practice-paper-sheet']"))
        assert ref.evaluate("localStorage['paper-sheet']") == real_sheet
        sheet = ref.context.new_page()
        sheet.goto(f"http://127.0.0.1:{table.port}/ref/sheet?practice")
        expect(sheet.locator("main")).to_contain_text("PRACTICE")
        sheet.close()

        table.stop()
        supervise(seats=(box.port,), port=table.port)

        for page in (ref, display):
            expect(page.get_by_role("button", name="The practice is over")).to_be_visible()
            expect(page.locator("html[data-practice]")).to_have_count(0)
        expect(ref.locator("body")).to_contain_text("paper move")
        eventually(lambda: "PRACTICE" not in "".join(box.lines))
