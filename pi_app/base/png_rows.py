"""Reading a colour PNG a few rows at a time. Pillow decodes one only whole, at four bytes a pixel.

Its pixels are one zlib stream of rows, each of which may be stored as its difference from the row above. So a band is
decoded as a picture of its own, beneath the last row of the band before.
"""

from __future__ import annotations

import struct
import zlib
from collections.abc import Iterable, Iterator

from PIL import Image

SIGNATURE_BYTES = 8
# A chunk's length and kind. Its data follows, and then a checksum.
CHUNK_HEADER, CHECKSUM_BYTES = struct.Struct(">I4s"), 4
# zlib copies whatever input it has yet to use, so it is given little at once.
PIECE_BYTES = 2**16
NO_FILTER = b"\0"


def can_read_in_bands(image: Image.Image) -> bool:
    """Whether a picture that is not yet loaded is a PNG of plain 8-bit colour, with its rows in order."""
    return (
        image.format == "PNG"
        and [tile.args for tile in getattr(image, "tile", ())] in (["RGB"], ["RGBA"])
        and not image.info.keys() & {"interlace", "transparency"}
    )


def png_bands(data: bytes, mode: str, width: int, heights: Iterable[int]) -> Iterator[Image.Image]:
    """Bands of these heights, from the top down. Raises `ValueError` or `zlib.error` if the file is damaged."""
    pieces, stream = _compressed_pieces(data), zlib.decompressobj()
    above = NO_FILTER + bytes(width * len(mode))
    for height in heights:
        rows = bytearray(above)
        while missing := (height + 1) * len(above) - len(rows):
            piece = stream.unconsumed_tail or next(pieces, b"")
            rows += (more := stream.decompress(piece, missing))
            if not more and (stream.eof or not piece):
                raise ValueError("The PNG's rows end early.")
        band = Image.frombytes(mode, (width, height + 1), zlib.compress(rows, level=0), "zip", mode)
        above = NO_FILTER + band.crop((0, height, width, height + 1)).tobytes()
        yield band.crop((0, 1, width, height + 1))


def _compressed_pieces(data: bytes) -> Iterator[bytes]:
    at = SIGNATURE_BYTES
    while at + CHUNK_HEADER.size <= len(data):
        length, kind = CHUNK_HEADER.unpack_from(data, at)
        start = at + CHUNK_HEADER.size
        end = min(start + length, len(data))
        if kind == b"IDAT":
            yield from (data[piece : min(piece + PIECE_BYTES, end)] for piece in range(start, end, PIECE_BYTES))
        at = end + CHECKSUM_BYTES
