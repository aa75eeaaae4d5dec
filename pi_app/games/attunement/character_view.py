"""What a player may know of their own character. Like `player_view`, it is built from an allow-list."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from msgspec import Struct

from pi_app.games.attunement.cards import Transfer
from pi_app.games.attunement.ledger import LedgerLine, LineKind, accounts
from pi_app.games.attunement.player_view import Look, looks
from pi_app.games.attunement.state import OSCILLATE, ROAD, HowLost, State
from pi_app.games.interface import Result

LINES_SHOWN = 100
# A player reads these in place of a line's own text, in which a ref's reason could give a rule away.
# A boost is left out, since it is part of the formula.
FOR_PLAYERS: dict[LineKind, str] = {
    "credit": "Credit",
    "adjustment": "Put right by a ref",
    "casting": "Cast Open the Channels of Fate",
    "channels": "Channels opened",
    "claim": "Claimed a city",
}


class Skill(Struct, frozen=True):
    concept: str
    look: Look
    sensation: str


class PlayerLine(Struct, frozen=True):
    """Only what the player paid, was paid and was told at the time."""

    at: float
    wall: float | None
    text: str
    result: Result | None
    drachma: int
    credit: int
    quintessence: dict[str, int]
    blood: int


class CharacterView(Struct, frozen=True):
    """`rests_until` and `road_used` are None without the skill. `lines` are the latest, newest first."""

    name: str
    skills: tuple[Skill, ...]
    rests_until: float | None
    road_used: bool | None
    credit: int
    spent: int
    rewards: dict[str, int]
    owed: Transfer
    lines: tuple[PlayerLine, ...]
    earlier_lines: int
    seat: int | None
    place: int | None
    lost: HowLost | None
    paused: bool
    wheel_started: bool


def character_view(state: State, name: str, ledger: Sequence[LedgerLine]) -> CharacterView:
    """`ledger` is this character's lines, in the order of play."""
    character, board, queue = state.character(name), state.board, state.waiting()
    account, all_looks = accounts(ledger).get(name), looks(board)
    shown = player_lines(reversed(ledger))
    return CharacterView(
        name=name,
        skills=tuple(
            Skill(concept, all_looks[concept], board.texts.concepts.get(concept, ""))
            for concept in state.concepts_of(name)
        ),
        rests_until=character.rests_until if OSCILLATE in character.skills else None,
        road_used=character.built_road if ROAD in character.skills else None,
        credit=character.credit,
        spent=account.drachma if account else 0,
        rewards=account.quintessence if account else {},
        owed=state.debt(name),
        lines=tuple(shown[:LINES_SHOWN]),
        earlier_lines=len(shown[LINES_SHOWN:]),
        seat=state.seat_of(name),
        place=queue.index(name) + 1 if name in queue else None,
        lost=state.places_lost.get(name),
        paused=state.paused,
        wheel_started=state.wheel_started,
    )


def player_lines(lines: Iterable[LedgerLine]) -> list[PlayerLine]:
    return [_for_player(line) for line in lines if line.move or line.kind in FOR_PLAYERS]


def _for_player(line: LedgerLine) -> PlayerLine:
    text = line.text if line.move else FOR_PLAYERS[line.kind]
    result = line.move.result if line.move and line.move.kind != "oscillate" else None
    return PlayerLine(line.at, line.wall, text, result, line.drachma, line.credit, line.quintessence, line.blood)
