"""Server-sent events. Each stream holds a server thread, so their number is capped."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from functools import partial

import msgspec
from flask import Response, abort, g

from pi_app.games.interface import Role
from pi_app.table.bell import Bell
from pi_app.table.clock import Clock

HEARTBEAT_SECONDS = 1.0
GRACE_SECONDS = 0.025
# Staff, seats and onlookers each have their own share, so that none can crowd another out.
MOST_STREAMS = {"staff": 90, Role.SEAT: 24, Role.PUBLIC: 40}


def message(data: bytes, *, event_id: int | None = None) -> bytes:
    return (b"" if event_id is None else b"id: %d\n" % event_id) + b"data: " + data + b"\n\n"


class Streams:
    def __init__(self, changes: Bell, clock: Clock) -> None:
        self._changes = changes
        self._clock = clock
        self.closed = False
        self._lookout = threading.Lock()
        self._relay = Bell()
        self._shares = {who: threading.BoundedSemaphore(most) for who, most in MOST_STREAMS.items()}
        self._documents: dict[str, tuple[tuple[int, int], bytes]] = {}
        self._rendering: dict[str, threading.Lock] = {}

    def close(self) -> None:
        self.closed = True
        self._changes.ring()

    def ticks(self) -> Iterator[None]:
        """Yields at once, then just after each change and at least once a heartbeat, until the service stops."""
        while not self.closed:
            seen = self._changes.count
            yield
            self._await_change(seen)

    def _await_change(self, seen: int) -> None:
        """One stream keeps watch for all, so that a commit wakes one thread here and its reply goes out first."""
        relayed = self._relay.count
        if self._changes.count != seen:
            time.sleep(GRACE_SECONDS)
        elif self._lookout.acquire(blocking=False):
            try:
                if self._changes.wait(seen, HEARTBEAT_SECONDS) != seen:
                    time.sleep(GRACE_SECONDS)
            finally:
                self._lookout.release()
                self._relay.ring()
        else:
            self._relay.wait(relayed, HEARTBEAT_SECONDS)

    def respond(self, messages: Iterator[bytes]) -> Response:
        share = self._shares.get(g.caller.role) or self._shares["staff"]
        if not share.acquire(blocking=False):
            abort(503, "Too many pages are open on this table. Close one.")
        response = Response(messages, mimetype="text/event-stream")
        response.call_on_close(share.release)
        return response

    def live(self, name: str, render: Callable[[], object]) -> Response:
        """Stream a JSON document whenever it changes, with beats that carry the table time.

        Streams with one `name` share one rendering. `render` runs outside any request.
        """
        return self.respond(self._follow(partial(self._document, name, render)))

    def _follow(self, document: Callable[[], bytes]) -> Iterator[bytes]:
        sent, last_beat = None, float("-inf")
        for _ in self.ticks():
            now, latest = self._clock.now(), document()
            beat = b"event: beat\ndata: %.3f\n\n" % now
            if latest != sent:
                sent, last_beat = latest, now
                yield beat + message(latest)
            elif now - last_beat >= HEARTBEAT_SECONDS / 2:
                last_beat = now
                yield beat

    def _document(self, name: str, render: Callable[[], object]) -> bytes:
        with self._rendering.setdefault(name, threading.Lock()):
            moment = (self._changes.count, int(self._clock.now()))
            cached = self._documents.get(name)
            if cached is None or cached[0] != moment:
                cached = self._documents[name] = (moment, msgspec.json.encode(render()))
            return cached[1]
