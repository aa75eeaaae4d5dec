"""A new ref's drill in the practice game. Each exercise ticks itself when the journal shows that it was done."""

from __future__ import annotations

from enum import StrEnum
from typing import cast

from msgspec import Struct

from pi_app.games.attunement import hints, laws
from pi_app.games.attunement.cards import Verdict
from pi_app.games.attunement.commands import Amend, Attune, Batch
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.house_rules import Ladder
from pi_app.games.attunement.state import State
from pi_app.games.interface import Position, Result
from pi_app.setup.practice import APPRENTICE
from pi_app.table.follower import Follower
from pi_app.table.journal import Entry
from pi_app.table.table import Table


class Skill(StrEnum):
    MOVE = "move"
    FAILURE = "failure"
    STREAK = "streak"
    AMENDMENT = "amendment"
    PAPER = "paper"


class Exercise(Struct, frozen=True):
    """`task` says what to tap now, and `lesson` what a ref should take from it."""

    skill: Skill
    title: str
    task: str
    lesson: str
    done: bool


class Drill(Follower):
    # An exercise stays done when its move is later amended or undone, as the drill itself asks for.
    as_amended = False

    def __init__(self, table: Table) -> None:
        super().__init__(table, GAME)

    def exercises(self) -> list[Exercise]:
        with self._caught_up() as snapshot:
            words = _words(snapshot.state(GAME), self._table.clock.now())
            return [Exercise(skill, *words[skill], done=skill in self._done) for skill in Skill]

    def _reset(self) -> None:
        self._done: set[Skill] = set()

    def _read(self, entry: Entry) -> None:
        step = self._table.step_of(Position(entry.seq), entry)
        verdict = cast(Verdict, step.outcome)
        match step.command:
            case Attune() if verdict.result is Result.SUCCESS:
                self._done.add(Skill.MOVE)
            case Attune():
                self._done.add(Skill.FAILURE)
                if verdict.streak >= _top_rung(self._table.snapshot.state(GAME).house_rules.ladder):
                    self._done.add(Skill.STREAK)
            case Amend():
                self._done.add(Skill.AMENDMENT)
            case Batch():
                self._done.add(Skill.PAPER)


def _top_rung(ladder: Ladder) -> int:
    return ladder.call_gameops or max(ladder.rungs.values(), default=2)


def _words(state: State, now: float) -> dict[Skill, tuple[str, str, str]]:
    """Each exercise's title, task and lesson. The moves that they name would succeed or fail on the map as it is."""
    good, (bad_city, bad_concept) = _good_move(state, now), _bad_move(state)
    top = _top_rung(state.house_rules.ladder)
    return {
        Skill.MOVE: (
            "A move",
            f"Under Play, choose {APPRENTICE}, {good}. Tap Paid, then Done.",
            "The card says all that you must take, hand out and read aloud. Undo takes back the latest entry.",
        ),
        Skill.FAILURE: (
            "A failure",
            f"Now choose {APPRENTICE}, {bad_city} and {bad_concept}, which will fail.",
            "Read the sensation aloud, and peel what the card lists. Players must never hear why it failed.",
        ),
        Skill.STREAK: (
            f"{top} failures in a row",
            f"Fail {max(1, top - state.streak)} more in a row: each time, tap Same again and choose {bad_city}.",
            "The top of the page says what the next failure brings. If a real call gets no answer, send a runner.",
        ),
        Skill.AMENDMENT: (
            "An amendment",
            "Your first move was on the wrong city. Open it under More, History, and amend it.",
            "You see what it changes before anything does. Keep the verdicts when players have already lived them.",
        ),
        Skill.PAPER: (
            "Moves from paper",
            f"The Pi was off. Under Map, Moves from paper, enter {APPRENTICE}, {good}.",
            "Bookmark the paper sheet, under More. It opens on your phone even while the Pi is off.",
        ),
    }


def _good_move(state: State, now: float) -> str:
    openings = sorted(hints.openings(state, APPRENTICE, now), key=lambda each: each.city in state.attunements)
    return next((f"{each.city} and {each.concepts[0]}" for each in openings), "a city and a concept")


def _bad_move(state: State) -> tuple[str, str]:
    """With the last move's concept, which Same again repeats, and on a bare city, since that clears the least."""
    board, attunements = state.board, state.attunements
    last_used = [concept for move in state.recent_moves[-1:] for concept in move.concepts if concept in board.concepts]
    for concept in (*last_used, *state.concepts_of(APPRENTICE)):
        for city in sorted(board.cities, key=lambda city: (city in attunements, city)):
            if laws.faults(board, {**attunements, city: concept}, city):
                return city, concept
    return "a city beside a sticker", "that sticker's concept"
