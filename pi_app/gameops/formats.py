"""The format of what GameOps's side stores and sends, and its answer to a damaged file."""

from __future__ import annotations

import logging

from msgspec import Struct

from pi_app.base.files import move_durably
from pi_app.base.store import DamagedFile, JsonStore, T

FORMAT = 1

log = logging.getLogger(__name__)


class Versioned(Struct, frozen=True, kw_only=True):
    """A message or an export, which a program of another release may read."""

    format: int = FORMAT


def read_or_set_aside(store: JsonStore[T]) -> T:
    """A damaged file is set aside. Without it alerts sound again, which is better than not starting."""
    try:
        return store.read() or store.kind()
    except DamagedFile as error:
        move_durably(store.path, aside := store.path.with_suffix(".damaged"))
        log.warning(
            "%s is damaged (%s), so it is now %s. Answered alerts may sound again.", store.path, error.cause, aside.name
        )
        return store.kind()
