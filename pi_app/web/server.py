"""Serving a Flask application with uvicorn, on a worker of the process that owns the hardware.

The event loop does all the waiting on phones: for a request's body, for a slow phone to take its reply, and for the
whole life of a stream. A thread is used only while Flask makes a reply, and each audience has threads of its own.
"""

from __future__ import annotations

import asyncio
import io
import logging
import resource
import socket
import threading
from collections import deque
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, suppress
from functools import partial
from typing import Any

import uvicorn
from a2wsgi.wsgi import build_environ
from flask import Flask, request
from uvicorn.protocols.http.h11_impl import H11Protocol
from werkzeug.exceptions import HTTPException
from werkzeug.test import run_wsgi_app

from pi_app.base.errors import Problem
from pi_app.web.access import Access, audience
from pi_app.web.streams import HANDOVER, Handover, Messages

THREADS = {"staff": 16, "seat": 8, "public": 6}
# More than every share of streams together, so that there is always one to close that no staff or seat is using.
MOST_CONNECTIONS = 4000
# What a stalled phone can hold: one piece in the event loop's buffer, and this much again in the kernel's.
PIECE = 64 * 1024
# A body of this many bytes comes in one packet, so refusing it unread would save nothing.
SMALL_BODY = 1024
STAFF_REMEMBERED = 32
KEEP_ALIVE_SECONDS = 30
# A phone that has left the Wi-Fi, or takes nothing for this long, is dropped.
GONE_SECONDS = 60
LOOK_SECONDS = 0.05
FINISH_SECONDS = 2

Address = tuple[str, int]

log = logging.getLogger(__name__)


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise Problem(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port or --host."
        ) from error
    # Each connection inherits these.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, PIECE)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, GONE_SECONDS)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, GONE_SECONDS * 1000)
    return listener


def serve(app: Flask, listener: socket.socket, stopping: threading.Event) -> None:
    """A worker's work: serve until `stopping` is set."""
    connections = Connections(_allow_open_files())
    adapter = FlaskAdapter(app, connections)
    config = uvicorn.Config(
        adapter,
        http=partial(_CountedProtocol, connections),  # type: ignore[arg-type]
        ws="none",
        lifespan="off",
        log_config=None,
        log_level="error",
        access_log=False,
        # Staff networks are told by the caller's address, which no header may change.
        proxy_headers=False,
        server_header=False,
        # The Pi's date may be wrong, and phones would age their cached copies by it.
        date_header=False,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=FINISH_SECONDS,
    )
    try:
        asyncio.run(_Server(config, adapter, stopping).serve([listener.dup()]))
    finally:
        adapter.close()


def _allow_open_files() -> int:
    """The number of connections that fit. The usual limit of 1,024 open files would be 300 phones."""
    spare = 200
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # The event loop accepts a whole backlog before any connection of it can be closed.
    wanted = 2 * MOST_CONNECTIONS + spare
    if 0 <= soft < wanted:
        soft = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
    return MOST_CONNECTIONS if soft < 0 else min(MOST_CONNECTIONS, soft - spare)


class Connections:
    """Makes room for a new connection by closing the oldest that is serving no staff, seat or stream."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._transports: dict[Address, asyncio.Transport] = {}
        self._closable: dict[Address, None] = {}

    def opened(self, address: Address, transport: asyncio.Transport) -> None:
        self._transports[address], self._closable[address] = transport, None
        if len(self._transports) > self._most:
            self.abort(next(iter(self._closable)))

    def closed(self, address: Address) -> None:
        self._transports.pop(address, None)
        self._closable.pop(address, None)

    def protect(self, address: Address) -> None:
        self._closable.pop(address, None)

    def release(self, address: Address) -> None:
        if address in self._transports:
            self._closable.pop(address, None)
            self._closable[address] = None

    def abort(self, address: Address) -> None:
        if transport := self._transports.get(address):
            transport.abort()
        self.closed(address)


class _CountedProtocol(H11Protocol):
    def __init__(self, connections: Connections, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._counted_in = connections

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._address: Address = (transport.get_extra_info("peername") or ("", id(self)))[:2]
        self._counted_in.opened(self._address, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._counted_in.closed(self._address)


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, adapter: FlaskAdapter, stopping: threading.Event) -> None:
        super().__init__(config)
        self._adapter = adapter
        self._stopping = stopping

    async def main_loop(self) -> None:
        while not self._stopping.is_set():
            await asyncio.sleep(LOOK_SECONDS)
        self._adapter.end_streams()


class FlaskAdapter:
    """The ASGI application."""

    def __init__(self, app: Flask, connections: Connections) -> None:
        self._app = app
        self._access: Access = app.extensions["access"]
        self._connections = connections
        self._pools = {who: ThreadPoolExecutor(count, f"http {who}") for who, count in THREADS.items()}
        self._streaming: set[Address] = set()
        self._known_staff: deque[object] = deque(maxlen=STAFF_REMEMBERED)
        self._ending = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        address, handover = scope["client"], Handover()
        environ: Any = build_environ(scope, io.BytesIO())  # type: ignore[arg-type]
        environ[HANDOVER] = handover
        who, limit = self._check(environ)
        if who != "public":
            self._connections.protect(address)
        try:
            if limit and not await _read_body(environ, receive, limit):
                return
            reply = partial(run_wsgi_app, self._app, environ, buffered=True)
            pieces, status, headers = await asyncio.get_running_loop().run_in_executor(self._pools[who], reply)
            await send({"type": "http.response.start", "status": int(status[:3]), "headers": _encoded(headers)})
            await _send_body(send, b"".join(pieces), last=handover.messages is None)
            if handover.messages:
                await self._stream(address, handover.messages, receive, send)
        finally:
            handover.release()
            self._connections.release(address)

    def end_streams(self) -> None:
        self._ending = True
        for address in list(self._streaming):
            self._connections.abort(address)

    def close(self) -> None:
        for pool in self._pools.values():
            pool.shutdown(wait=False, cancel_futures=True)

    def _check(self, environ: Any) -> tuple[str, int]:
        """The caller's audience, and how much body may be read: none, if Flask is going to refuse the request."""
        sender = tuple(environ.get(name) for name in ("REMOTE_ADDR", "HTTP_AUTHORIZATION", "HTTP_COOKIE"))
        length = environ.get("CONTENT_LENGTH", "")
        # Flask checks every request itself, so a move from staff who are known need not wait for two checks.
        if sender in self._known_staff and length.isdecimal() and int(length) <= SMALL_BODY:
            return "staff", SMALL_BODY
        with self._app.request_context(environ):
            limit = 0
            with suppress(HTTPException):
                self._access.check()
                limit = request.max_content_length or 0
            if audience() == "staff" and sender not in self._known_staff:
                self._known_staff.append(sender)
            return audience(), limit

    async def _stream(self, address: Address, messages: Messages, receive: Any, send: Any) -> None:
        self._connections.protect(address)
        self._streaming.add(address)
        if self._ending:
            self._connections.abort(address)
        sending = asyncio.create_task(_send_messages(send, messages))
        try:
            while (await receive())["type"] != "http.disconnect":
                pass
        finally:
            self._streaming.discard(address)
            sending.cancel()


async def _read_body(environ: Any, receive: Any, limit: int) -> bool:
    """False if the phone went away. Of a body that gave no length, enough is read for Flask to refuse it."""
    body, more = environ["wsgi.input"], True
    while more and body.tell() <= limit:
        event = await receive()
        if event["type"] == "http.disconnect":
            return False
        body.write(event["body"])
        more = event["more_body"]
    environ.pop("HTTP_TRANSFER_ENCODING", None)
    environ["CONTENT_LENGTH"] = str(body.tell())
    body.seek(0)
    return True


async def _send_body(send: Any, body: bytes, *, last: bool) -> None:
    for start in range(0, len(body) or 1, PIECE):
        more = not last or start + PIECE < len(body)
        await send({"type": "http.response.body", "body": body[start : start + PIECE], "more_body": more})


async def _send_messages(send: Any, messages: Messages) -> None:
    """Ending the reply also ends the wait for the phone to go."""
    async with aclosing(messages):
        try:
            async for data in messages:
                await _send_body(send, data, last=False)
        except Exception:
            log.exception("A stream failed. Its page will ask again.")
        await _send_body(send, b"", last=True)


def _encoded(headers: Iterable[tuple[str, str]]) -> list[tuple[bytes, bytes]]:
    return [(name.encode("latin-1"), value.encode("latin-1")) for name, value in headers]
