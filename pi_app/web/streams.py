"""Server-sent events, with no thread for each phone.

A stream's route is an ordinary Flask route, so it passes the same access check as any other. It answers with the
first message, and leaves the rest to the server's event loop. There, all the phones that follow one thing share a
channel, which renders it once for each change. A phone is only ever sent the latest, so a slow one needs no queue.
"""

from __future__ import annotations

import asyncio
import logging
import threading
import time
from collections import deque
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import msgspec
from flask import Response, request
from werkzeug.exceptions import Forbidden, ServiceUnavailable

from pi_app.base.threads import ChangeSignal
from pi_app.games.interface import Refusal, Role
from pi_app.web.access import audience, caller, still_admitted

HEARTBEAT_SECONDS = 1.0
# A channel renders this long after a change, so that the change's own reply goes out first.
GRACE_SECONDS = 0.025
# Each audience has its own share, so that none can crowd another out. A phone on the display holds two streams.
MOST_STREAMS = {"staff": 200, "seat": 200, "public": 1500}
# A channel wakes this many of its phones at a time, and then rests. So the event loop is never busy for long when a
# ref's request arrives, and a crowd gets fewer frames of the lights instead of filling the Wi-Fi with them.
BATCH, REST_SECONDS = 4, 0.002
ENTRIES_AT_ONCE = 100
HANDOVER = "wondertable.handover"

Messages = AsyncGenerator[bytes, None]

log = logging.getLogger(__name__)


class Update(NamedTuple):
    """The messages that bring a phone up to date. It is sent those from the first that it lacks onwards.

    The next update is rendered after any change or, with none, in `stale_in` seconds.
    """

    messages: tuple[bytes, ...]
    stale_in: float = HEARTBEAT_SECONDS


@dataclass
class Handover:
    """The server puts one in each request's environ. A stream's route fills it in, and the server calls `release`."""

    messages: Messages | None = None
    release: Callable[[], None] = lambda: None


def message(data: bytes, *, event: str | None = None, event_id: int | None = None) -> bytes:
    name = b"event: %s\n" % event.encode() if event else b""
    return name + (b"" if event_id is None else b"id: %d\n" % event_id) + b"data: " + data + b"\n\n"


class Channel:
    """One thing that phones follow. Any thread may call `current`, and only the event loop the rest."""

    def __init__(self, render: Callable[[], Update], changes: ChangeSignal) -> None:
        self.latest = Update(())
        self._render = render
        self._changes = changes
        self._rendering = threading.Lock()
        self._rendered_for, self._stale_at = -1, 0.0
        self._followers = 0
        self._publisher: asyncio.Task[None] | None = None
        self._waiting: deque[asyncio.Future[None]] = deque()

    def current(self) -> Update:
        with self._rendering:
            count, now = self._changes.count, time.monotonic()
            if count != self._rendered_for or now >= self._stale_at:
                self.latest = self._render()
                self._rendered_for, self._stale_at = count, now + self.latest.stale_in
            return self.latest

    @contextmanager
    def followed(self) -> Iterator[asyncio.Task[None]]:
        """It renders only while someone follows it. The task ends if rendering fails, and the streams should too."""
        if self._publisher is None or self._publisher.done():
            self._publisher = asyncio.create_task(self._publish())
        publisher = self._publisher
        self._followers += 1
        try:
            yield publisher
        finally:
            self._followers -= 1
            if not self._followers and self._publisher:
                self._publisher.cancel()
                self._publisher = None

    async def next_turn(self) -> None:
        """Wait to be woken, which happens after each rendering, and so about once a heartbeat at least."""
        self._waiting.append(turn := asyncio.get_running_loop().create_future())
        await turn

    async def _publish(self) -> None:
        loop, changed = asyncio.get_running_loop(), asyncio.Event()
        self._changes.subscribe(listener := partial(loop.call_soon_threadsafe, changed.set))
        try:
            while True:
                await self._until_stale(changed)
                await asyncio.to_thread(self.current)
                await self._wake_followers()
        except Exception as error:
            if not isinstance(error, Refusal):
                log.exception("A live document could not be made. Its pages will ask again.")
            loop.call_soon(self._wake, len(self._waiting))
        finally:
            self._changes.unsubscribe(listener)

    async def _until_stale(self, changed: asyncio.Event) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(self._stale_at - time.monotonic()):
                if self._changes.count == self._rendered_for:
                    await changed.wait()
                await asyncio.sleep(GRACE_SECONDS)
        changed.clear()

    async def _wake_followers(self) -> None:
        for left in range(len(self._waiting), 0, -BATCH):
            self._wake(min(left, BATCH))
            if left > BATCH:
                await asyncio.sleep(REST_SECONDS)

    def _wake(self, count: int) -> None:
        for _ in range(min(count, len(self._waiting))):
            if not (turn := self._waiting.popleft()).done():
                turn.set_result(None)


class Streams:
    """Its methods answer requests. Streams with one `name` share the `render` of the first, which runs outside any
    request. A `render` that raises `Refusal` ends its streams. `now` gives the time that heartbeats carry.
    """

    def __init__(self, changes: ChangeSignal, now: Callable[[], float]) -> None:
        self._changes = changes
        self._now = now
        self._shares = {who: threading.BoundedSemaphore(most) for who, most in MOST_STREAMS.items()}
        self._channels: dict[str, Channel] = {}

    def live(self, name: str, render: Callable[[], object], *, stale_in: float = HEARTBEAT_SECONDS) -> Response:
        """Stream a JSON document whenever it changes."""
        return self.updates(name, lambda: Update((message(msgspec.json.encode(render())),), stale_in))

    def updates(self, name: str, render: Callable[[], Update]) -> Response:
        channel = self._channels.setdefault(name, Channel(render, self._changes))
        sent, admitted = channel.current().messages, still_admitted()
        if not admitted():
            raise Forbidden("Your sign-in no longer opens this.")
        return self._respond(self._heartbeat() + b"".join(sent), self._follow(channel, sent, admitted))

    def entries(self, after: int, latest: Callable[[], int], read: Callable[[int, int], bytes]) -> Response:
        """Stream a log, missing nothing. `read(after, until)` gives the messages for those entries."""
        channel = self._channels.setdefault("entries", Channel(lambda: Update(()), self._changes))
        until = min(latest(), after + ENTRIES_AT_ONCE)
        first = read(after, until) if until > after else b": beat\n\n"
        return self._respond(first, _follow_entries(channel, until, latest, read))

    def _respond(self, first: bytes, rest: Messages) -> Response:
        handover: Handover | None = request.environ.get(HANDOVER)
        if handover and request.method == "GET":
            handover.release, handover.messages = self._take_share(), rest
        return Response(iter([first]), mimetype="text/event-stream")

    def _take_share(self) -> Callable[[], None]:
        """Someone who is signed in draws on their own share for a public stream only when the onlookers' is full."""
        usual = {Role.PUBLIC: "public", Role.PLAYER: "public", Role.SEAT: "seat"}.get(caller().role, "staff")
        for share in (self._shares[usual], self._shares[audience()]):
            if share.acquire(blocking=False):
                return share.release
        raise ServiceUnavailable("Too many pages are open on this table. Close one.")

    async def _follow(self, channel: Channel, sent: tuple[bytes, ...], admitted: Callable[[], bool]) -> Messages:
        sent_at = time.monotonic()
        with channel.followed() as publisher:
            while not publisher.done():
                latest = channel.latest.messages
                # Asked after the messages are taken, so that none that was made for the next sitter is sent.
                if not admitted():
                    return
                if latest == sent and time.monotonic() - sent_at < HEARTBEAT_SECONDS / 2:
                    await channel.next_turn()
                    continue
                known = next((at for at, each in enumerate(latest) if sent[at : at + 1] != (each,)), len(latest))
                sent, sent_at = latest, time.monotonic()
                yield self._heartbeat() + b"".join(latest[known:])

    def _heartbeat(self) -> bytes:
        return message(b"%.3f" % self._now(), event="beat")


async def _follow_entries(
    channel: Channel, seen: int, latest: Callable[[], int], read: Callable[[int, int], bytes]
) -> Messages:
    with channel.followed():
        while True:
            if seen == latest():
                await channel.next_turn()
            until = min(latest(), seen + ENTRIES_AT_ONCE)
            yield await asyncio.to_thread(read, seen, until) if until > seen else b": beat\n\n"
            seen = until
