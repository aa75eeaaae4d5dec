"""Kills a real table part-way through each kind of change. It must come back as it was before the change, or after."""

import time
from contextlib import suppress
from http.client import HTTPException
from itertools import count, cycle, islice
from threading import Timer
from typing import NamedTuple

from tests.support.processes import Serving, failure
from tests.support.tables import eventually

MOVES_IN_BACKUP = 3
KINDS = ["moves", "amendments", "saves", "settings", "restore", "new_event"]
# A change is made over and over until the kill. That comes within this time, or within one restart if there is one.
QUICK_KINDS, QUICK_SECONDS = KINDS[:3], 0.15


class Stored(NamedTuple):
    """Every move is a failure, so the streak counts those that are in force."""

    streak: int
    event: str
    networks: list


class Ref:
    """Each kind of change is a method. It sets `expected` before it asks, and `stored` once the table has agreed."""

    def __init__(self, table):
        self.table, self._numbers, self.acknowledged = table, count(1), 0
        self.stored = self.read()
        self.saves()
        for _ in range(MOVES_IN_BACKUP):
            self.moves()
        self._backup, self._backed_up = table.get("/api/backup.zip").body, self.stored

    def read(self):
        get = self.table.get
        networks = get("/ref/care/settings").json["values"]["table"]["staff_networks"]
        return Stored(get("/api/state").json["streak"], get("/api/setup").json["event"]["name"], networks)

    def moves(self):
        return self._command(failure(next(self._numbers)), +1)["seq"]

    def amendments(self):
        void = {"do": "amend", "target": self.moves(), "with": None, "reason": "never happened"}
        self._command(void | {"id": f"amendment-{next(self._numbers)}"}, -1)

    def saves(self):
        name = f"Event {next(self._numbers)}"
        self._ask("/api/setup/event", {"name": name, "time_zone": "UTC"}, event=name)

    def settings(self):
        networks = ["127.0.0.0/8", f"10.{next(self._numbers) % 256}.0.0/16"]
        self._ask("/ref/care/settings", {"changes": {"table": {"staff_networks": networks}}}, networks=networks)

    def restore(self):
        self._ask("/ref/care/upload", self._backup, streak=self._backed_up.streak, event=self._backed_up.event)

    def new_event(self):
        self._ask("/ref/care/new-event", {}, streak=0, event="")

    def carry_on_with(self, table):
        """After a kill. A command that got no answer is sent again, as a page would, and must count once."""
        self.table = table
        found = self.read()
        assert found in (self.stored, self.expected)
        if self._unanswered:
            assert table.send(self._unanswered).status == 200
            found = self.read()
            assert found == self.expected
        self.stored, self._unanswered = found, None

    def _command(self, command, streak_change):
        self._unanswered = command
        outcome = self._ask("/api/commands", command, streak=self.stored.streak + streak_change)
        self._unanswered = None
        return outcome

    def _ask(self, path, body, **changes):
        self.expected = self.stored._replace(**changes)
        run = self._run() if path.startswith("/ref/care") else None
        reply = self.table.post(path, body)
        assert reply.status == 200, reply.body
        if run:
            eventually(lambda: self._run() not in (None, run))
        self.stored, self.acknowledged = self.expected, self.acknowledged + 1
        return reply.json

    def _run(self):
        """Which run of the table is answering, or None while it restarts."""
        if self.table.process.poll() is not None:
            raise ConnectionError("killed")
        with suppress(OSError, HTTPException):
            return self.table.get("/api/checks").json["run"]


def kill_mid_change(data, kills, rng):
    """The kinds take turns. Returns how many changes were acknowledged."""
    with Serving(data) as table:
        ref, began = Ref(table), time.monotonic()
        ref.restore()
        restart_seconds = time.monotonic() - began
    for kind in islice(cycle(KINDS), kills):
        with Serving(data) as table:
            ref.carry_on_with(table)
            ref.moves()
            Timer(rng.uniform(0, QUICK_SECONDS if kind in QUICK_KINDS else restart_seconds), table.process.kill).start()
            with suppress(OSError, HTTPException):
                while True:
                    getattr(ref, kind)()
    with Serving(data) as table:
        ref.carry_on_with(table)
    return ref.acknowledged
