"""A socket of the test's own stands where systemd's would."""

import socket
import uuid
from contextlib import suppress

import pytest

from pi_app.service.system import notify_systemd
from pi_app.table import table
from tests.support.tables import PATIENCE, eventually


@pytest.fixture
def systemd(monkeypatch):
    name = uuid.uuid4().hex
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(f"\0{name}")
        listener.settimeout(PATIENCE)
        monkeypatch.setenv("NOTIFY_SOCKET", f"@{name}")
        monkeypatch.setenv("WATCHDOG_USEC", "120000")
        yield listener


def waiting(systemd):
    messages = []
    systemd.setblocking(False)
    with suppress(BlockingIOError):
        while True:
            messages.append(systemd.recv(100))
    systemd.settimeout(PATIENCE)
    return messages


def test_a_table_says_that_it_is_ready_and_then_that_it_is_alive(systemd, serve):
    serve()

    assert [systemd.recv(100) for _ in range(3)] == [b"READY=1\nSTATUS=Serving", b"WATCHDOG=1", b"WATCHDOG=1"]


def test_a_stuck_writer_silences_it_until_it_is_free(systemd, serve, monkeypatch, caplog):
    monkeypatch.setattr(table, "LONGEST_WAIT_FOR_A_TURN", 0.05)
    served = serve()

    with served.table.turn():
        waiting(systemd)
        eventually(lambda: caplog.text.count("The writer is stuck") >= 3)
        assert waiting(systemd) == []

    assert systemd.recv(100) == b"WATCHDOG=1"


def test_a_socket_that_has_gone_is_logged_and_stops_nothing(monkeypatch, tmp_path, caplog):
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "gone"))

    notify_systemd("READY=1")

    assert "systemd did not hear READY=1" in caplog.text
