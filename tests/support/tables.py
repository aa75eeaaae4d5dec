"""Real tables for tests: in memory, or served on loopback."""

import http.client
import json
import time
from contextlib import ExitStack
from random import Random
from typing import NamedTuple

import pytest

from pi_app.games.attunement.game import GAME
from pi_app.games.interface import Actor, Role
from pi_app.service.opening import open_table
from pi_app.service.service import running
from pi_app.service.settings import Settings
from pi_app.table.clock import Clock
from pi_app.table.journal import Journal
from tests.support.ports import free_port

REF = Actor(Role.REF)
PATIENCE = 30
# PDFs and forecasts are made at a low priority, so on a busy machine they wait for the other tests.
REPLY_PATIENCE = 120


class FakeTime:
    def __init__(self):
        self.seconds = 0.0

    def __call__(self):
        return self.seconds

    def advance(self, seconds):
        self.seconds += seconds

    def clock(self):
        return Clock(self, ntp=lambda: None)


def eventually(check, patience=PATIENCE):
    """Wait for another thread or process to make `check()` true, and return it."""
    deadline = time.monotonic() + patience
    while not (result := check()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.01)
    return result


def table_in_memory(board=None, time=None, seed=0):
    return open_table(Journal.in_memory(), board, (time or FakeTime()).clock(), Random(seed))


def command(table, do, **fields):
    """Give a command as a ref, and return its outcome."""
    return table.answer(json.dumps({"do": do, **fields}), REF)


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


def fetch(port, method, path, body=None, token=None, headers=None, patience=REPLY_PATIENCE):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=patience)
    try:
        data = body if body is None or isinstance(body, bytes) else json.dumps(body)
        bearer = {"Authorization": f"Bearer {token}"} if token else {}
        connection.request(method, path, data, bearer | (headers or {}))
        response = connection.getresponse()
        streaming = response.headers.get_content_type() == "text/event-stream"
        return Reply(response.status, response.headers, response.read1() if streaming else response.read())
    finally:
        connection.close()


class Served:
    """A service in this process. `holder` is "ref", "gameops", "seat3" and so on, or None for a stranger."""

    def __init__(self, data, hardware=None, clock=None, extra=None, supervision=None, **settings):
        self._start = lambda port: running(
            Settings(data, port=port, **settings), hardware, clock, extra, supervision=supervision
        )
        self._stack = ExitStack()
        self.port = free_port()
        self.start()

    def start(self):
        self.service = self._stack.enter_context(self._start(self.port))
        self.port, self.table = self.service.port, self.service.table

    def stop(self):
        self._stack.close()

    def restart(self):
        self.stop()
        self.start()

    @property
    def state(self):
        return self.table.snapshot.state(GAME)

    def url(self, path="/", holder=None):
        """With a holder, the address signs them in first."""
        base = f"http://127.0.0.1:{self.port}"
        return f"{base}/signin?key={self.service.keys.tokens[holder]}&next={path}" if holder else base + path

    def get(self, path, holder="ref", **headers):
        return fetch(self.port, "GET", path, None, self.service.keys.tokens.get(holder), headers)

    def post(self, path, body=None, holder="ref", **headers):
        return fetch(self.port, "POST", path, body, self.service.keys.tokens.get(holder), headers)

    def pass_of(self, name):
        return self.get("/api/passes").json[name]

    def command(self, do, **fields):
        return self.post("/api/commands", {"do": do, **fields}).json


@pytest.fixture
def serve(tmp_path):
    """`serve(camera=…, lights=…)` starts a service on a new data folder."""
    started = []

    def start(data=None, **options):
        started.append(Served(data or tmp_path / f"data{len(started)}", **options))
        return started[-1]

    yield start
    for served in started:
        served.stop()


@pytest.fixture
def served(serve):
    return serve()
