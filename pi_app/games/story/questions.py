"""Menus as a tree of questions. A move is built up by walking it, and only its last press is a command.

A seat's path is the ids of the choices made so far, so Back needs no undo, and a path that a
later move has made invalid gives no screen.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pi_app.games.interface import Command
from pi_app.games.screen import Lesson, MenuPath, Option, Screen, Wording, back


@dataclass(frozen=True)
class Choice:
    """One answer to a question. `then` is the command to send, or a function that builds the next question.

    `label` fits a box. A phone shows `phone` instead, if there is one, above `note`.
    """

    id: str
    label: str
    then: Command | Callable[[], Question]
    prompt: str | None = None
    meta: bool = False
    phone: str | None = None
    note: str | None = None


@dataclass(frozen=True)
class Question:
    """A box shows `lines`, and a phone shows `phone`, whose first line is its heading.

    A question with no `lesson` of its own takes that of the one that led to it.
    """

    lines: Sequence[str]
    choices: Sequence[Choice] = ()
    phone: Sequence[str] = ()
    lesson: Lesson | None = None


def follow(question: Question, path: MenuPath, topic: str = "") -> Screen | None:
    """The screen at `path`. `topic` must differ from one step of the game to the next."""
    lesson = question.lesson
    for chosen in path:
        choice = next((choice for choice in question.choices if choice.id == chosen), None)
        if choice is None or isinstance(choice.then, Command):
            return None
        question = choice.then()
        lesson = question.lesson or (None if choice.meta else lesson)
    # On the way to a move, the lesson is repeated only where the words are spoken and typed.
    if lesson and path and not question.lesson and not any(choice.prompt for choice in question.choices):
        lesson = Lesson(about=lesson.about)
    heading, *details = question.phone or question.lines or [""]
    options = [_option(choice, path) for choice in question.choices]
    wording = Wording(heading, tuple(details), lesson, topic=topic)
    return Screen(tuple(question.lines), (*options, back(path)) if path else tuple(options), phone=wording)


def _option(choice: Choice, path: MenuPath) -> Option:
    if isinstance(choice.then, Command):
        return Option(choice.id, choice.label, choice.then, (), choice.meta, choice.prompt, choice.phone, choice.note)
    goto = (*path, choice.id)
    return Option(choice.id, choice.label, None, goto, choice.meta, None, choice.phone, choice.note, keeps_words=True)
