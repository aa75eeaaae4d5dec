"""`wondertable` as a process of its own."""

import os
import re
import subprocess
import sys

from tests.support.tables import PATIENCE, fetch

WONDERTABLE = [sys.executable, "-m", "pi_app"]
TOKEN = "a-ref's token"


class Serving:
    def __init__(self, data, *flags, program=WONDERTABLE):
        self.process = subprocess.Popen(
            [*program, "serve", "--data", str(data), "--host", "127.0.0.1", "--port", "0", *map(str, flags)],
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

    def post(self, path, body):
        return fetch(self.port, "POST", path, body, TOKEN)

    def send(self, command):
        return self.post("/api/commands", command)


def failure(number):
    return {"do": "attune", "city": "Thugga", "concept": "Devotion", "id": f"move-{number}"}
