"""Seeded kinds of damage to a data folder, and what a table must make of each."""

import shutil
import sqlite3
from contextlib import closing

from pi_app.maintenance.backups import write_backup
from tests.support.processes import failure
from tests.support.supervised import Supervised

COLUMNS = ["game", "id", "actor", "command", "events", "outcome"]
SET_UP = {
    "/api/setup/event": {"name": "Summer Games", "time_zone": "Europe/London"},
    "/api/messages": {"text": "We are low on Fire."},
    "/ref/lights/dimmer": {"brightness": 0.25},
}


def set_up_of(table):
    """What the table holds outside its journal."""
    return [
        table.get("/api/setup").json["event"],
        [message["text"] for message in table.get("/api/messages").json["messages"]],
        table.service.lights.controls.dimmer.value,
        table.service.keys,
    ]


def killed_after(moves, data, copy):
    """Leave in `copy` the files that a kill would leave, with a backup from a third of the way. Returns its set-up."""
    table = Supervised(data)
    for path, body in SET_UP.items():
        assert table.post(path, body).status == 200
    table.restart_by("/ref/care/settings")
    for number in range(moves):
        assert table.post("/api/commands", failure(number)).status == 200
        if number + 1 == moves // 3:
            write_backup(data, data / "backups/0001.zip")
    shutil.copytree(data, copy)
    set_up = set_up_of(table)
    table.stop()
    return set_up


def edit(data, statement):
    with closing(sqlite3.connect(data / "journal.sqlite", isolation_level=None)) as connection:
        connection.execute(statement)


def flip(path, at, bit=0):
    data = bytearray(path.read_bytes())
    data[at] ^= 1 << bit
    path.write_bytes(data)


def cut(path, length):
    path.write_bytes(path.read_bytes()[:length])


def zero(path, at):
    data = path.read_bytes()
    path.write_bytes((data[:at] + bytes(4096) + data[at + 4096 :])[: len(data)])


def damage(data, moves, rng):
    """Do one kind of damage, and say what it was."""
    seq, column = rng.randint(1, moves), rng.choice(COLUMNS)
    if rng.random() < 0.2:
        statement = rng.choice(
            [
                f"DELETE FROM entries WHERE seq = {seq}",
                f"DELETE FROM entries WHERE seq >= {seq}",
                f"UPDATE entries SET {column} = {column} || 'x' WHERE seq = {seq}",
                f"UPDATE entries SET {column} = CAST(x'ff' AS TEXT) WHERE seq = {seq}",
                f"UPDATE entries SET events = replace(events, 'Thugga', 'Thugge') WHERE seq = {seq}",
                "DELETE FROM openings",
            ]
        )
        edit(data, statement)
        return statement
    if rng.random() < 0.3:
        edit(data, "PRAGMA wal_checkpoint(TRUNCATE)")
    files = sorted(path for path in data.rglob("*") if path.is_file() and path.stat().st_size)
    path = rng.choices(files, [5 if path.name.startswith("journal") else 1 for path in files])[0]
    at = rng.randrange(path.stat().st_size)
    harms = {
        "deleted": path.unlink,
        "emptied": lambda: cut(path, 0),
        "cut": lambda: cut(path, at),
        "flipped": lambda: flip(path, at, rng.randrange(8)),
        "zeroed": lambda: zero(path, at),
    }
    harms[kind := rng.choice(list(harms))]()
    return f"{path.name} {kind} at {at}"


def outcome_of(data, moves, set_up):
    """Start a table. It must be "whole", or have a page that says what is wrong and from which play can go on."""
    table = Supervised(data)
    try:
        problem = table.get("/api/checks").json["problem"]
        if problem is None:
            state = table.get("/api/state").json
            assert (state["seq"], state["streak"]) == (moves, moves)
            assert table.post("/api/commands", failure(0)).json["seq"] == 1
            assert all(table.get(path).status == 200 for path in ("/api/history", "/public/map.svg", "/api/backup.zip"))
            if "Stored files" in [check["name"] for check in table.get("/api/checks").json["checks"]]:
                return "told"
            assert set_up_of(table) == set_up
            return "whole"
        assert "Starting failed" not in problem
        assert table.get("/ref/care").status == 200
        found = table.get("/ref/care/loss").json
        if found["loss"] is None:
            return "told"
        kept = found["loss"]["whole"]
        assert found["loss"]["played"] == moves
        if kept is None:
            kept = found["best_backup"]["commands"]
            table.restart_by("/ref/care/restore", {"backup": found["best_backup"]["id"]})
        else:
            table.restart_by("/ref/care/salvage")
        assert table.get("/api/state").json["streak"] == kept
        return "recovered"
    finally:
        table.stop()
