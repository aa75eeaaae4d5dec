"""Running a WSGI application under waitress, on a thread of the process that owns the hardware."""

from __future__ import annotations

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import create_server
from waitress.task import ThreadedTaskDispatcher

from pi_app.problem import Problem
from pi_app.web.streams import MOST_STREAMS

THREADS_FOR_REQUESTS = 20
LARGEST_UPLOAD = 40 * 1024 * 1024


class _GrowingPool(ThreadedTaskDispatcher):
    """Starts a thread only when all the others are busy.

    waitress would start them all and use them in turn. Each keeps its stack, its last reply and a cache of freed
    memory, so with one for every possible stream the process would go on growing for days.
    """

    def __init__(self, most: int) -> None:
        super().__init__()
        self._most = most
        self._resizing = threading.Lock()

    def add_task(self, task: Any) -> None:
        # waitress's own would warn of a queue each time that a thread is still starting.
        with self._resizing:
            with self.lock:
                self.queue.append(task)
                self.queue_cv.notify()
                wanted = min(self.active_count + len(self.queue), self._most)
            if wanted > len(self.threads):
                self.set_thread_count(wanted)

    def shutdown(self, cancel_pending: bool = True, timeout: int = 5) -> bool:
        with self._resizing:
            self._most = 0
        return super().shutdown(cancel_pending, timeout)


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise Problem(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port or --host."
        ) from error


@contextmanager
def serving(app: Flask, listener: socket.socket) -> Iterator[None]:
    channels: dict[int, Any] = {}
    server: Any = create_server(
        app,
        map=channels,
        sockets=[listener],
        _dispatcher=_GrowingPool(sum(MOST_STREAMS.values()) + THREADS_FOR_REQUESTS),
        connection_limit=300,
        channel_request_lookahead=1,
        max_request_body_size=LARGEST_UPLOAD,
        # A stalled stream waits at this size, instead of spilling to the disk.
        outbuf_high_watermark=512 * 1024,
        asyncore_use_poll=True,
        ident="wondertable",
    )
    thread = threading.Thread(target=server.run, name="http", daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.task_dispatcher.shutdown(timeout=2)
        server.trigger.pull_trigger(lambda: wasyncore.close_all(channels))
        thread.join(timeout=2)
