"""Giving memory back to the system."""

import ctypes
from contextlib import suppress


def trim_memory() -> None:
    """Pictures leave holes in glibc's pools, which it gives back only when asked. Other C libraries need no asking."""
    with suppress(AttributeError, OSError):
        ctypes.CDLL(None).malloc_trim(0)
