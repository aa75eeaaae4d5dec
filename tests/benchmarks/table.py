"""The table's speed: a stored move beside a bare server's, with streams open and with a long journal."""

import http.client
import json
import selectors
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager
from itertools import islice
from multiprocessing import Event, Process
from pathlib import Path
from random import Random
from statistics import median, quantiles

from pi_app.boards.folder import read_board
from pi_app.boards.review import full_attunement
from pi_app.games.attunement.laws import joined_to
from pi_app.service.opening import open_table
from pi_app.table.data_folder import JOURNAL
from pi_app.table.journal import Journal
from tests.support.processes import TOKEN, Serving
from tests.support.tables import REF

MOVES = 300
# Moves come one at a time, so each is timed from a table at rest, with the last one's events delivered.
PAUSE = 0.05
LONG_JOURNAL = 20_000


def play(seed=0):
    """Endless moves that keep most of the shipped board attuned, with one in ten a guess."""
    rng, board = Random(seed), read_board().board
    solution, order = full_attunement(board), sorted(board.wonder_cities)
    for city in order:
        order += sorted(board.neighbours[city] - set(order))
    assert set(order) == joined_to(order, board, within=board.cities)
    yield {"do": "grant", "character": "Geo", "skills": list(board.concepts)}
    while True:
        for city in order:
            concept = rng.choice(list(board.concepts)) if rng.random() < 0.1 else solution[city]
            yield {"do": "attune", "city": city, "concept": concept, "by": "Geo"}


def timed(port, commands):
    """Milliseconds for each command, on one kept-alive connection."""
    times = []
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        for command in commands:
            body = json.dumps(command).encode()
            time.sleep(PAUSE)
            start = time.perf_counter()
            connection.request("POST", "/api/commands", body, {"Authorization": f"Bearer {TOKEN}"})
            response = connection.getresponse()
            response.read()
            times.append(1000 * (time.perf_counter() - start))
            assert response.status == 200
    return times


def listen(port, count, reading, opened):
    """Hold streams open. Stalled ones ask for the whole journal and never read it."""
    selector = selectors.DefaultSelector()
    for _ in range(count):
        stream = socket.socket()
        if not reading:
            stream.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stream.connect(("127.0.0.1", port))
        resume = "" if reading else "Last-Event-ID: 0\r\n"
        stream.sendall(f"GET /api/events HTTP/1.1\r\nHost: t\r\nAuthorization: Bearer {TOKEN}\r\n{resume}\r\n".encode())
        assert stream.recv(12) == b"HTTP/1.1 200"
        selector.register(stream, selectors.EVENT_READ)
    opened.set()
    while reading:
        for key, _ in selector.select():
            key.fileobj.recv(65536)
    time.sleep(600)


@contextmanager
def streams(port, count, reading=True):
    listener = Process(target=listen, args=(port, count, reading, opened := Event()))
    listener.start()
    try:
        assert opened.wait(120)
        time.sleep(1 if reading else 10)
        yield
    finally:
        listener.kill()
        listener.join()


@contextmanager
def bare_server(path):
    command = [sys.executable, "-m", "tests.benchmarks.bare_server", path]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            yield int(process.stdout.readline())
        finally:
            process.kill()


def write_journal(data, commands):
    data.mkdir()
    with closing(Journal.open(data / JOURNAL)) as journal:
        journal._writer.execute("PRAGMA synchronous = OFF")
        table = open_table(journal, None)
        for command in commands:
            table.answer(json.dumps(command), REF)


def side_by_side(ports, moves):
    """Takes turns between servers, so that whatever else the machine is doing falls on all alike."""
    times = [[] for _ in ports]
    for _ in range(MOVES // 20):
        batch = list(islice(moves, 20))
        for port, own in zip(ports, times, strict=True):
            own += timed(port, batch)
    return times


def spread(times):
    return f"median {median(times):.2f} ms, p99 {quantiles(times, n=100)[98]:.1f} ms"


def main():
    with tempfile.TemporaryDirectory(dir=Path.home()) as scratch, ExitStack() as stack:
        folder, moves = Path(scratch), play()
        write_journal(folder / "short", islice(play(), 300))
        write_journal(folder / "long", islice(moves, LONG_JOURNAL))
        bare, short = stack.enter_context(bare_server(folder / "bare")), stack.enter_context(Serving(folder / "short"))

        with streams(short.port, 30):
            floor, ours = side_by_side([bare, short.port], moves)
        print(f"A bare server's synced row: {spread(floor)}")
        print(f"A stored move, 30 streams open: {spread(ours)}: {median(ours) / median(floor):.1f} times (target 3)")

        start = time.perf_counter()
        long = stack.enter_context(Serving(folder / "long"))
        assert long.get("/healthz").status == 200
        print(f"Start with {LONG_JOURNAL:,} commands: {time.perf_counter() - start:.2f} s (target 3)")
        early, late = side_by_side([short.port, long.port], moves)
        print(f"A move after 300 commands: {spread(early)}; after {LONG_JOURNAL:,}: {spread(late)} (target: no slower)")
        undos = timed(long.port, [{"do": "undo"}] * 120)
        print(f"An undo there: median {median(undos):.1f} ms, slowest {max(undos):.1f} ms (target 100)")

        with streams(long.port, 50, reading=False):
            free, stalled = side_by_side([short.port, long.port], moves)
        print(f"A move with 50 stalled streams: {spread(stalled)}; with none: {spread(free)} (target: no delay)")


if __name__ == "__main__":
    main()
