"""Finds the games: each is a folder here whose `game` module has a `GAME`."""

from __future__ import annotations

from importlib import import_module, resources

from pi_app.games.interface import AnyGame

HOME = "attunement"


def all_games() -> list[AnyGame]:
    """Every game. The first is the one that a command means if it names none."""
    folders = [entry.name for entry in resources.files("pi_app.games").iterdir() if (entry / "game.py").is_file()]
    folders.sort(key=lambda name: (name != HOME, name))
    return [import_module(f"pi_app.games.{name}.game").GAME for name in folders]
