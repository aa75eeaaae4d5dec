"""`wondertable` as a process of its own."""

import http.client
import os
import re
import subprocess
import sys
import threading
from contextlib import suppress

from tests.support.tables import PATIENCE, fetch

WONDERTABLE = [sys.executable, "-m", "pi_app"]
TOKEN = "a-ref's token"


class Serving:
    def __init__(self, data, *flags):
        self.process = subprocess.Popen(
            [*WONDERTABLE, "serve", "--data", str(data), "--host", "127.0.0.1", "--port", "0", *map(str, flags)],
            env=os.environ | {"WONDERTABLE_REF_TOKEN": TOKEN},
            stdout=subprocess.PIPE,
            text=True,
        )
        self.port = int(re.search(r":(\d+)$", self.process.stdout.readline())[1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait(PATIENCE)
        self.process.stdout.close()

    def get(self, path):
        return fetch(self.port, "GET", path, token=TOKEN)

    def send(self, command):
        return fetch(self.port, "POST", "/api/commands", command, TOKEN)


def failure(number):
    return {"do": "attune", "city": "Thugga", "concept": "Devotion", "id": f"move-{number}"}


def kill_mid_play(data, kills, rng):
    """Send failures, which the streak counts, resending any that got no answer. Returns how many were answered."""
    acknowledged = 0
    for run in range(kills + 1):
        with Serving(data) as table:
            assert table.get("/api/state").json["streak"] in (acknowledged, acknowledged + 1)
            if run == kills:
                break
            threading.Timer(rng.uniform(0.005, 0.15), table.process.kill).start()
            with suppress(OSError, http.client.HTTPException):
                while True:
                    assert table.send(failure(acknowledged + 1)).json["streak"] == acknowledged + 1
                    acknowledged += 1
    return acknowledged
