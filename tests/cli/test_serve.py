"""The real process, killed and starved."""

import http.client
import resource
import signal
import subprocess
from random import Random

from pi_app.web.keys import load_keys
from tests.support.kills import KINDS, kill_mid_change
from tests.support.processes import TOKEN, WONDERTABLE, Serving, failure
from tests.support.tables import PATIENCE, fetch


def test_killed_at_any_instant_it_loses_no_acknowledged_change_and_doubles_none(tmp_path):
    assert kill_mid_change(tmp_path, len(KINDS), Random(1)) > 0


def test_a_full_disk_gives_503_and_changes_nothing_until_there_is_room(tmp_path):
    with Serving(tmp_path) as table:
        table.send(failure(1))
        unlimited = resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE, (0, unlimited[1]))

        refused = table.send(failure(2))

        assert (refused.status, refused.json["code"], refused.json["streak"]) == (503, "not_stored", 1)
        assert table.get("/api/state").json["seq"] == 1
        resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE, unlimited)
        assert table.send(failure(2)).json["streak"] == 2
    with Serving(tmp_path) as table:
        assert table.get("/api/state").json["streak"] == 2


def test_a_second_table_on_one_folder_or_port_is_refused(tmp_path):
    def second(data, port):
        flags = ["--data", str(data), "--host", "127.0.0.1", "--port", str(port)]
        return subprocess.run([*WONDERTABLE, "serve", *flags], capture_output=True, text=True, timeout=PATIENCE)

    with Serving(tmp_path / "one") as table:
        same_folder, same_port = second(tmp_path / "one", 0), second(tmp_path / "two", table.port)

    assert (same_folder.returncode, same_port.returncode) == (1, 1)
    assert "Another table is using" in same_folder.stderr
    assert "Try another --port" in same_port.stderr


def test_the_keys_say_how_refs_gameops_players_and_the_shared_screen_get_in(tmp_path):
    with Serving(tmp_path) as table:
        shown = subprocess.run([*WONDERTABLE, "keys", "--data", tmp_path], capture_output=True, text=True).stdout

    pins = load_keys(tmp_path, None).pins
    for way_in in (f":{table.port} and type {pins['ref']}", pins["gameops"], "Sign-in codes", f":{table.port}/display"):
        assert way_in in shown


def test_it_runs_with_its_devices_absent_and_stops_cleanly_with_a_stream_open(tmp_path):
    absent = ["--camera", tmp_path / "no-camera", "--seat", tmp_path / "no-box", "--lights", "spi"]
    with Serving(tmp_path / "data", *absent) as table:
        assert fetch(table.port, "GET", "/healthz").status == 200
        assert table.send(failure(1)).status == 200
        stream = http.client.HTTPConnection("127.0.0.1", table.port)
        stream.request("GET", "/api/events", headers={"Authorization": f"Bearer {TOKEN}"})
        assert stream.getresponse().status == 200

        table.process.send_signal(signal.SIGTERM)

        assert table.process.wait(PATIENCE) == 0
        assert TOKEN not in table.process.stdout.read()
        stream.close()
