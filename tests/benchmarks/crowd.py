"""A crowd of phones on the display, each following the game and the lights, while a ref plays."""

import re
import selectors
import socket
import tempfile
import time
from contextlib import contextmanager
from itertools import islice
from multiprocessing import Event, Process, Value
from pathlib import Path
from statistics import quantiles

from tests.benchmarks.table import play, spread, timed, write_journal
from tests.support.processes import Serving

PHONES = 500
STREAMS = ("/public/live", "/public/lights")
# Idle and crowded rounds take turns, so that whatever else the machine is doing falls on both alike.
ROUNDS, MOVES = 3, 200


def watch(port, opened, refused, dropped):
    selector = selectors.DefaultSelector()
    for path in STREAMS * PHONES:
        stream = socket.create_connection(("127.0.0.1", port))
        stream.sendall(f"GET {path} HTTP/1.1\r\nHost: t\r\n\r\n".encode())
        refused.value += stream.recv(12) != b"HTTP/1.1 200"
        selector.register(stream, selectors.EVENT_READ)
    opened.set()
    while True:
        for key, _ in selector.select():
            if not key.fileobj.recv(65536):
                dropped.value += 1
                selector.unregister(key.fileobj)


@contextmanager
def crowd(port, refused, dropped):
    phones = Process(target=watch, args=(port, opened := Event(), refused, dropped))
    phones.start()
    try:
        assert opened.wait(120)
        time.sleep(1)
        yield
    finally:
        phones.kill()
        phones.join()
        time.sleep(2)


def peak_megabytes(pid):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def main():
    idle, crowded, refused, dropped, moves = [], [], Value("i"), Value("i"), play()
    with tempfile.TemporaryDirectory(dir=Path.home()) as scratch:
        write_journal(data := Path(scratch) / "data", islice(moves, 300))
        with Serving(data) as table:
            for _ in range(ROUNDS):
                idle += timed(table.port, islice(moves, MOVES))
                with crowd(table.port, refused, dropped):
                    crowded += timed(table.port, islice(moves, MOVES))
            peak = peak_megabytes(table.process.pid)
    ratio = quantiles(crowded, n=100)[98] / quantiles(idle, n=100)[98]
    print(f"{PHONES} phones: {refused.value} streams refused, {dropped.value} dropped (target 0)")
    print(f"A move when idle: {spread(idle)}; in the crowd: {spread(crowded)}: {ratio:.1f} times the p99 (target 3)")
    print(f"The service's peak memory: {peak:.0f} MB (target 300)")


if __name__ == "__main__":
    main()
