"""Phrases that the menus and the chronicle share."""

from __future__ import annotations

from collections.abc import Callable

from pi_app.games.atlantis.conflict import Stance
from pi_app.games.story.telling import listed


def aim(stance: Stance, name: Callable[[int], str], say: Callable[[str], str]) -> str:
    """What a player wants from a conflict."""
    if stance.supports:
        return f"with {name(stance.supports)}"
    parts = [say(stance.stakes)] if stance.stakes else []
    if stance.opposes:
        parts.append(f"against {name(stance.opposes)}")
    if stance.leave:
        parts.append(f"Atlantis for {listed(map(name, stance.arrive))}" if stance.arrive else "leaving the island")
    return ", ".join(parts)
