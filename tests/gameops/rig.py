"""A real Mosquitto set up from deploy/, a console, and a push service, all on loopback."""

import getpass
import json
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from pi_app.games.attunement import hints
from pi_app.games.attunement.game import GAME
from pi_app.service.console import running_console
from pi_app.service.settings import Settings
from tests.support.ports import free_port
from tests.support.tables import eventually, fetch

DEPLOY = Path(__file__).parents[2] / "deploy" / "mosquitto"
# No Wonder stands at Thugga, so on a bare map this always fails.
FAILURE = {"city": "Thugga", "concept": "Devotion"}


def fail(give, times=1):
    """`give(do, **fields)` gives a command. Returns the last outcome."""
    return [give("attune", **FAILURE) for _ in range(times)][-1]


def complete_rome(give, table):
    """Attune Rome and all its neighbours, and return the quintessence that this paid."""
    outcomes = [give("attune", city="Rome", concept="Devotion")]
    for city in sorted(table.snapshot.state(GAME).board.neighbours["Rome"]):
        opening = next(each for each in hints.openings(table.snapshot.state(GAME), None, 0) if each.city == city)
        outcomes.append(give("attune", city=city, concept=opening.concepts[0]))
    return sum(payout["amount"] for outcome in outcomes for payout in outcome["payouts"])


def thread_of(served, query=""):
    """The messages that a table or a console lists."""
    return served.get(f"/api/messages{query}").json["messages"]


def texts_of(served, query=""):
    return [message["text"] for message in thread_of(served, query)]


class Mosquitto:
    """The shipped configuration, with only its folder and port changed."""

    def __init__(self, folder, *tables):
        subprocess.run([DEPLOY / "enrol", folder, "127.0.0.1", *tables], check=True, capture_output=True)
        self.folder, self.port = folder, free_port()
        shipped = (DEPLOY / "wondertable.conf").read_text()
        config = shipped.replace("/etc/mosquitto/wondertable", str(folder / "broker"))
        config = config.replace("listener 8883", f"listener {self.port} 127.0.0.1")
        (folder / "mosquitto.conf").write_text(f"user {getpass.getuser()}\n{config}")
        for settings in folder.glob("clients/*/settings.toml"):
            settings.write_text(settings.read_text().replace(":8883", f":{self.port}"))

    def folder_of(self, user):
        """What `enrol` made for a user, which serves as their data folder."""
        return self.folder / "clients" / user

    def start(self):
        program = shutil.which("mosquitto") or "/usr/sbin/mosquitto"
        with (self.folder / "log").open("a") as log:
            self._process = subprocess.Popen([program, "-c", self.folder / "mosquitto.conf"], stderr=log)
        eventually(self._listening)

    def kill(self):
        """Its retained messages die with it."""
        self._process.kill()
        self._process.wait()

    def _listening(self):
        assert self._process.poll() is None, (self.folder / "log").read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class ServedConsole:
    def __init__(self, data, wall=time.time, to_run=None):
        self.data, self._wall, self._to_run, self._stack, self.port = data, wall, to_run, ExitStack(), 0
        self.start()

    def start(self):
        running = running_console(Settings(self.data, port=self.port), self._wall, self._to_run)
        self.monitor, keys, self.port = self._stack.enter_context(running)
        self.token, self.pin = keys.tokens["gameops"], keys.pins["gameops"]
        self.url = f"http://127.0.0.1:{self.port}/signin?key={self.token}"

    def stop(self):
        self._stack.close()

    def status(self, name):
        return next((status for status in self.monitor.overview().tables if status.name == name), None)

    def summary(self, name):
        return self.monitor.detail(name).summary if self.status(name) else None

    def heard(self, name):
        """The table's status, once it is live."""
        return eventually(lambda: (status := self.status(name)) and not status.lost and status)

    def get(self, path):
        return fetch(self.port, "GET", path, None, self.token)

    def post(self, path, body):
        return fetch(self.port, "POST", path, body, self.token)

    def code_for(self, table):
        return self.post("/gameops/tables", {"table": table}).json["code"]


class Process:
    """`wondertable serve` or `wondertable gameops` in a process of its own, which can be killed."""

    def __init__(self, subcommand, data, *flags):
        self._subcommand, self._data, self._flags, self.port = subcommand, data, flags, 0
        self._holder = "ref" if subcommand == "serve" else "gameops"
        self.start()

    def start(self):
        options = ["--data", self._data, "--host", "127.0.0.1", "--port", str(self.port), *self._flags]
        command = [sys.executable, "-m", "pi_app", self._subcommand, *options]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.port = int(self.process.stdout.readline().rsplit(":", 1)[1])
        self.tokens = json.loads((self._data / "keys.json").read_text())["tokens"]

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def url(self, holder):
        return f"http://127.0.0.1:{self.port}/signin?key={self.tokens[holder]}"

    def get(self, path):
        return fetch(self.port, "GET", path, None, self.tokens[self._holder])

    def post(self, path, body):
        return fetch(self.port, "POST", path, body, self.tokens[self._holder])

    def command(self, do, **fields):
        return self.post("/api/commands", {"do": do, **fields}).json


class PushService(ThreadingHTTPServer):
    """What Apprise's json:// posts to. While it is `down` it answers 503.

    It stands for ntfy too, at `ntfy_url`, and notes the `priorities` that it is sent.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Inbox)
        self.url = f"json://user:hunter2@127.0.0.1:{self.server_port}/"
        self.ntfy_url = f"ntfy://127.0.0.1:{self.server_port}/topic?mode=private"
        self.pushes, self.priorities, self.down, self.refused = [], [], False, 0
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Inbox(BaseHTTPRequestHandler):
    def do_POST(self):
        push, down = json.loads(self.rfile.read(int(self.headers["Content-Length"]))), self.server.down
        if down:
            self.server.refused += 1
        else:
            self.server.pushes.append(f"{push['title']} | {push['message']}")
            self.server.priorities.append(self.headers.get("X-Priority", "default"))
        self.send_response(503 if down else 200)
        self.end_headers()

    def log_message(self, *_):
        pass
