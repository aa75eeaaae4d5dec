"""What GameOps's stores do about a damaged file."""

from __future__ import annotations

import logging

from pi_app.base.files import move_durably
from pi_app.base.store import DamagedFile, JsonStore, T

log = logging.getLogger(__name__)


def read_or_set_aside(store: JsonStore[T]) -> T:
    """Read the store, renaming a damaged file. Starting without it is better than not starting."""
    try:
        return store.read() or store.kind()
    except DamagedFile as error:
        move_durably(store.path, aside := store.path.with_suffix(".damaged"))
        log.warning("%s is damaged (%s), so it is now %s and starts empty.", store.path, error.cause, aside.name)
        return store.kind()
