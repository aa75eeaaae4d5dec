"""Keeping the process small for a whole weekend."""

from __future__ import annotations

import ctypes
from contextlib import suppress

M_ARENA_MAX = -8
ARENAS = 2


def share_memory_between_threads() -> None:
    """glibc gives threads their own pools and seldom shrinks them, which with so many threads looks like a leak.

    Call it before starting any. Other C libraries have no such setting, and no such habit.
    """
    with suppress(AttributeError, OSError):
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, ARENAS)


def return_free_memory() -> None:
    """Camera frames leave holes in those pools, which glibc gives back to the system only when asked."""
    with suppress(AttributeError, OSError):
        ctypes.CDLL(None).malloc_trim(0)
