"""`wondertable` as a process of its own."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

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


def with_descendants(pid):
    """The folders in /proc of a process and of all that it has started."""
    children = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            children.setdefault(stat.read_text().rpartition(")")[2].split()[1], []).append(stat.parent)
    found = [Path(f"/proc/{pid}")]
    for process in found:
        found += children.get(process.name, [])
    return found


def megabytes(pid, kind):
    """VmRSS or VmHWM, summed over a process and its descendants. A library that they share counts in each."""
    sizes = (re.search(rf"{kind}:\s+(\d+)", (process / "status").read_text()) for process in with_descendants(pid))
    return sum(int(size[1]) for size in sizes if size) / 1024


def failure(number):
    return {"do": "attune", "city": "Thugga", "concept": "Devotion", "id": f"move-{number}"}
