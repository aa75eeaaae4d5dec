"""Decoding a HEIC picture a row of tiles at a time.

A phone stores its photo as a grid of tiles. pi-heif can only decode them all at once, which takes 215 MB for 48
megapixels. The libheif in its wheel can decode one, so this calls it directly. Tiles are read as they are stored, since
libheif 1.23 misplaces those of a turned picture whose sides are not whole tiles.
"""

from __future__ import annotations

import ctypes
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from ctypes import Structure, byref, c_char_p, c_int, c_size_t, c_uint8, c_uint32, c_void_p
from functools import cache
from importlib import import_module

from PIL import Image
from PIL.Image import Transpose

# From libheif's headers.
COLORSPACE_RGB, CHROMA_INTERLEAVED_RGB, CHANNEL_INTERLEAVED = 1, 10, 10
ROTATION, MIRROR = int.from_bytes(b"irot"), int.from_bytes(b"imir")
ROTATIONS = {90: Transpose.ROTATE_90, 180: Transpose.ROTATE_180, 270: Transpose.ROTATE_270}
MIRRORS = {0: Transpose.FLIP_TOP_BOTTOM, 1: Transpose.FLIP_LEFT_RIGHT}
MOST_TRANSFORMS = 8


class _Error(Structure):
    _fields_ = (("code", c_int), ("subcode", c_int), ("message", c_char_p))


class _Tiling(Structure):
    _fields_ = (
        ("version", c_int),
        *((name, c_uint32) for name in ("columns", "rows", "tile_width", "tile_height", "width", "height")),
        ("offsets", c_uint32 * 2),
        ("extra_dimensions", c_uint8),
        ("extra_sizes", c_uint32 * 8),
    )


class _DecodingOptions(Structure):
    """Only the first fields. libheif allocates the whole."""

    _fields_ = (("version", c_uint8), ("ignore_transformations", c_uint8))


@cache
def _libheif() -> ctypes.CDLL:
    # A symbol is also looked for in the libraries that an extension links to, wherever its wheel put them.
    library = ctypes.CDLL(import_module("_pi_heif").__file__)
    for name in ("heif_context_alloc", "heif_decoding_options_alloc", "heif_image_get_plane_readonly"):
        getattr(library, name).restype = c_void_p
    return library


def _call(name: str, *arguments: object) -> None:
    function = getattr(_libheif(), name)
    function.restype = _Error
    if (error := function(*arguments)).code:
        raise ValueError(f"{name}: {error.message!r}")


class TiledPicture:
    """The picture as it is stored, to be read in bands from the top down. `turns` then bring it upright."""

    def __init__(self, handle: c_void_p, options: c_void_p, tiling: _Tiling, turns: list[Transpose]) -> None:
        self.size: tuple[int, int] = tiling.width, tiling.height
        self.turns = turns
        self._handle, self._options, self._tiling = handle, options, tiling
        self._latest: tuple[int, Image.Image] | None = None

    def band(self, top: int, bottom: int) -> Image.Image:
        """Raises `ValueError` if a tile is damaged."""
        band, height = Image.new("RGB", (self.size[0], bottom - top)), self._tiling.tile_height
        for row in range(top // height, (bottom - 1) // height + 1):
            band.paste(self._row(row), (0, row * height - top))
        return band

    def _row(self, row: int) -> Image.Image:
        if self._latest is None or self._latest[0] != row:
            self._latest = row, Image.new("RGB", (self.size[0], self._tiling.tile_height))
            for column in range(self._tiling.columns):
                self._latest[1].paste(self._tile(column, row), (column * self._tiling.tile_width, 0))
        return self._latest[1]

    def _tile(self, column: int, row: int) -> Image.Image:
        library, tile, stride = _libheif(), c_void_p(), c_int()
        wanted = COLORSPACE_RGB, CHROMA_INTERLEAVED_RGB, self._options
        _call("heif_image_handle_decode_image_tile", self._handle, byref(tile), *wanted, column, row)
        try:
            width = library.heif_image_get_width(tile, CHANNEL_INTERLEAVED)
            height = library.heif_image_get_height(tile, CHANNEL_INTERLEAVED)
            if not (plane := library.heif_image_get_plane_readonly(tile, CHANNEL_INTERLEAVED, byref(stride))):
                raise ValueError("The tile has no pixels")
            pixels = ctypes.string_at(plane, stride.value * height)
        finally:
            library.heif_image_release(tile)
        return Image.frombytes("RGB", (width, height), pixels, "raw", "RGB", stride.value)


@contextmanager
def open_tiled(data: bytes) -> Iterator[TiledPicture | None]:
    """None if the picture is in one piece, or is cropped. Raises `ValueError` if it is damaged."""
    library, handle, tiling = _libheif(), c_void_p(), _Tiling(version=1)
    with ExitStack() as releasing:
        releasing.callback(library.heif_context_free, context := c_void_p(library.heif_context_alloc()))
        options = c_void_p(address := library.heif_decoding_options_alloc())
        releasing.callback(library.heif_decoding_options_free, options)
        _DecodingOptions.from_address(address).ignore_transformations = True
        _call("heif_context_read_from_memory_without_copy", context, data, c_size_t(len(data)), None)
        _call("heif_context_get_primary_image_handle", context, byref(handle))
        releasing.callback(library.heif_image_handle_release, handle)
        _call("heif_image_handle_get_image_tiling", handle, False, byref(tiling))
        turns = _turns(context, library.heif_image_handle_get_item_id(handle))
        tiled = tiling.columns * tiling.rows > 1 and tiling.tile_height > 0
        yield TiledPicture(handle, options, tiling, turns) if tiled and turns is not None else None


def _turns(context: c_void_p, item: int) -> list[Transpose] | None:
    """None if the picture has a transform that is neither a rotation nor a mirroring."""
    library, ids, turns = _libheif(), (c_uint32 * MOST_TRANSFORMS)(), []
    for each in ids[: library.heif_item_get_transformation_properties(context, item, ids, MOST_TRANSFORMS)]:
        kind = library.heif_item_get_property_type(context, item, each)
        if kind == ROTATION:
            turns.append(ROTATIONS.get(library.heif_item_get_property_transform_rotation_ccw(context, item, each)))
        elif kind == MIRROR:
            turns.append(MIRRORS.get(library.heif_item_get_property_transform_mirror(context, item, each)))
        else:
            return None
    return [turn for turn in turns if turn is not None]
