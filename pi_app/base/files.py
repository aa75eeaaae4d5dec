"""Naming files by their contents, and writing them so that a power cut leaves the old contents or the new."""

from __future__ import annotations

import hashlib
import os
import tempfile
from pathlib import Path

# Where a Raspberry Pi states its model, relative to the root of the file system.
PI_MODEL_FILE = "proc/device-tree/model"


def digest_of(data: bytes) -> str:
    """What a stored file is known by, in a board and in the journal."""
    return hashlib.sha256(data).hexdigest()


def write_durably(path: Path, data: bytes) -> None:
    """Replace `path` with a file that only its owner can read."""
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        move_durably(Path(draft), path)
    finally:
        Path(draft).unlink(missing_ok=True)


def move_durably(source: Path, destination: Path) -> None:
    source.replace(destination)
    sync(destination.parent)


def sync(path: Path) -> None:
    """Wait until a file or a folder's list is on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
