"""The map and the camera's picture, which cross the broker only when GameOps asks, and in pieces."""

from __future__ import annotations

import queue
import struct
import threading
import uuid
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Literal

import msgspec

from pi_app.gameops.broker import Broker
from pi_app.gameops.play_stats import Versioned
from pi_app.games.interface import Busy, Refusal

REQUEST_TOPIC, PICTURE_TOPIC = "request", "picture"
# Small enough that an alert never waits long behind one on a slow link.
PIECE_BYTES = 32 * 1024
LARGEST_PICTURE = 32 * 1024 * 1024
# The longest wait for each piece. A Pi takes a few seconds to draw a large map.
PATIENCE_SECONDS = 10.0
# Each holds one of the web server's threads.
MOST_AT_ONCE = 3
# A piece begins with its request's id, and whether there is a picture. If there is none, the rest says why.
HEADER = struct.Struct("!16s?")

PictureName = Literal["layout.json", "map.svg", "camera.jpg"]
PictureSources = Mapping[PictureName, Callable[[], bytes]]
"""Each may raise `Refusal`."""


class PictureRequest(Versioned, frozen=True):
    id: uuid.UUID
    name: PictureName


class PictureSender:
    """A table's side. It has a worker of its own, so that drawing a map holds up no heartbeat."""

    def __init__(self, picture: Callable[[PictureName], bytes]) -> None:
        self._picture = picture
        self._requests: queue.Queue[tuple[Broker, str, PictureRequest]] = queue.Queue(MOST_AT_ONCE)

    def on_request(self, broker: Broker, table: str, payload: bytes) -> None:
        with suppress(msgspec.DecodeError, UnicodeError, queue.Full):
            self._requests.put_nowait((broker, table, msgspec.json.decode(payload, type=PictureRequest)))

    def run(self, stopping: threading.Event) -> None:
        while not stopping.is_set():
            with suppress(queue.Empty):
                broker, table, request = self._requests.get(timeout=0.2)
                for piece in self._pieces(request):
                    broker.publish(table, PICTURE_TOPIC, piece, retain=False)

    def _pieces(self, request: PictureRequest) -> Iterator[bytes]:
        try:
            if len(picture := self._picture(request.name)) > LARGEST_PICTURE:
                raise Refusal("too_large", f"That picture is over the limit of {LARGEST_PICTURE >> 20} MB.")
        except Refusal as refusal:
            yield HEADER.pack(request.id.bytes, False) + refusal.error.encode()
            return
        packed = zlib.compress(picture)
        for start in range(0, len(packed), PIECE_BYTES):
            yield HEADER.pack(request.id.bytes, True) + packed[start : start + PIECE_BYTES]


class PictureFetcher:
    """The console's side."""

    def __init__(self, broker: Broker) -> None:
        self._broker = broker
        self._turns = threading.BoundedSemaphore(MOST_AT_ONCE)
        self._awaited: dict[tuple[str, bytes], queue.SimpleQueue[bytes]] = {}

    def fetch(self, table: str, name: PictureName) -> bytes:
        """Raises `Refusal`."""
        if not self._turns.acquire(blocking=False):
            raise Busy("too_many_requests", "Other pictures are on their way. Try again in a moment.")
        request = PictureRequest(uuid.uuid4(), name)
        self._awaited[table, request.id.bytes] = pieces = queue.SimpleQueue[bytes]()
        try:
            self._broker.publish(table, REQUEST_TOPIC, msgspec.json.encode(request), retain=False)
            return _joined(pieces)
        except (queue.Empty, zlib.error):
            fix = "Try again. If it never comes, the broker needs this release's ACL."
            raise Refusal("no_picture", f"The picture did not come from {table}. {fix}") from None
        finally:
            del self._awaited[table, request.id.bytes]
            self._turns.release()

    def on_piece(self, table: str, payload: bytes) -> None:
        if len(payload) >= HEADER.size and (pieces := self._awaited.get((table, HEADER.unpack_from(payload)[0]))):
            pieces.put(payload)


def _joined(pieces: queue.SimpleQueue[bytes]) -> bytes:
    """A lost piece shows as a bad checksum, or as a stream that never ends."""
    unpacker, picture = zlib.decompressobj(), bytearray()
    while not unpacker.eof:
        piece = pieces.get(timeout=PATIENCE_SECONDS)
        (_, found), data = HEADER.unpack_from(piece), piece[HEADER.size :]
        if not found:
            raise Refusal("no_picture", data.decode(errors="replace"))
        picture += unpacker.decompress(data, LARGEST_PICTURE + 1 - len(picture))
        if len(picture) > LARGEST_PICTURE:
            raise zlib.error("too large")
    return bytes(picture)
