"""Menus as a tree of questions. A move is built up by walking it, and only its last press is a command.

A seat's path is the ids of the choices made so far, so Back needs no undo, and a path that a
later move has made invalid gives no screen.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pi_app.games.interface import Command
from pi_app.games.screen import MenuPath, Option, Screen, back


@dataclass(frozen=True)
class Choice:
    """One answer to a question. `then` is the command to send, or a function that builds the next question."""

    id: str
    label: str
    then: Command | Callable[[], Question]
    prompt: str | None = None
    meta: bool = False


@dataclass(frozen=True)
class Question:
    lines: Sequence[str]
    choices: Sequence[Choice] = ()


def follow(question: Question, path: MenuPath) -> Screen | None:
    for chosen in path:
        then = next((choice.then for choice in question.choices if choice.id == chosen), None)
        if then is None or isinstance(then, Command):
            return None
        question = then()
    options = [_option(choice, path) for choice in question.choices]
    return Screen(tuple(question.lines), (*options, back(path)) if path else tuple(options))


def _option(choice: Choice, path: MenuPath) -> Option:
    if isinstance(choice.then, Command):
        return Option(choice.id, choice.label, choice.then, meta=choice.meta, prompt=choice.prompt)
    return Option(choice.id, choice.label, goto=(*path, choice.id), meta=choice.meta, keeps_words=True)
