"""A table as `wondertable serve` runs it, restarts and rescue included, on a thread of this process."""

import threading
from contextlib import suppress
from http.client import HTTPException

import pytest

from pi_app.service.supervisor import Supervisor
from tests.support.ports import free_port
from tests.support.tables import eventually, fetch

TOKEN = "ref-token"


class Supervised:
    def __init__(self, data, hardware=None, extra=None, **flags):
        self.data, self.port, self.service = data, flags.get("port") or free_port(), None
        self.flags = {"host": "127.0.0.1", "port": self.port, "ref_token": TOKEN} | flags
        supervisor = Supervisor(data, self.flags, rescue=True, hardware=hardware, extra=extra)
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=supervisor.run, args=(self._stopping, self._started), daemon=True)
        self._thread.start()
        eventually(lambda: self._has_started_since(None))

    def _started(self, service):
        self.service = service

    def _has_started_since(self, old_service):
        """A service answers a moment before it is announced, and a rescue is never announced."""
        with suppress(OSError, HTTPException):
            return self.service is not old_service or self.get("/healthz").status == 503

    def stop(self):
        self._stopping.set()
        self._thread.join()

    def run(self):
        with suppress(OSError, HTTPException):
            return self.get("/api/checks").json.get("run")

    def url(self, path):
        return f"http://127.0.0.1:{self.port}/signin?key={TOKEN}&next={path}"

    def get(self, path):
        return fetch(self.port, "GET", path, token=TOKEN)

    def post(self, path, body=None):
        return fetch(self.port, "POST", path, {} if body is None else body, TOKEN)

    def restart_by(self, path, body=None):
        run, service = self.run(), self.service
        reply = self.post(path, body)
        assert reply.status == 200, reply.body
        eventually(lambda: self.run() not in (None, run) and self._has_started_since(service))

    def attune(self, city):
        assert self.post("/api/commands", {"do": "attune", "city": city, "concept": "Passion"}).status == 200

    @property
    def attuned(self):
        return list(self.get("/api/state").json["attunements"])


@pytest.fixture
def supervise(tmp_path):
    started = []

    def start(**flags):
        started.append(Supervised(tmp_path / "data", **flags))
        return started[-1]

    yield start
    for table in started:
        table.stop()
