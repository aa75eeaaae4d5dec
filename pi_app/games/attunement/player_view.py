"""What players may know. It is built from an allow-list: a field that is not copied here cannot leak."""

from __future__ import annotations

from msgspec import Struct

from pi_app.games.attunement.board import Board, Status
from pi_app.games.attunement.state import Move, Stake, State, WonderEffect
from pi_app.games.attunement.zodiac import golden_arcs
from pi_app.games.interface import Result


class Look(Struct, frozen=True):
    """How a concept appears on the map."""

    sticker: str
    colour: str
    glyph: str


class Dial(Struct, frozen=True):
    """`printed_sign` is where the Wonder stood when the map was made."""

    city: str | None
    status: Status
    sign: str | None
    printed_sign: str | None


class SeenMove(Struct, frozen=True):
    """A move as the tent saw it: whether it worked and what it cost and paid, but never why."""

    at: float
    kind: str
    result: Result
    cities: tuple[str, ...]
    concepts: tuple[str, ...]
    cost: int
    reward: dict[str, int]


class Sitter(Struct, frozen=True):
    """`concepts` gives the sensation of each concept that the character has, as their slips do."""

    name: str
    concepts: dict[str, str]
    credit: int
    stake: Stake | None
    last_move: SeenMove | None


class PlayerView(Struct, frozen=True):
    """`next_up` is first in the queue. A seat that is not `in_use` takes no pass, but a ref may fill it.

    The map is `unplayed` while it shows no sign of a ref, and players may start another game. `other_game` is the
    title of one that is on the display.
    """

    seat: int | None
    cities: tuple[str, ...]
    attunements: dict[str, str]
    looks: dict[str, Look]
    dials: dict[str, Dial]
    golden_arcs: tuple[str, ...]
    wheel_started: bool
    last_move: SeenMove | None
    marvel: WonderEffect | None
    sitter: Sitter | None
    paused: bool
    in_use: bool
    next_up: str | None
    unplayed: bool = False
    other_game: str | None = None


def player_view(state: State, seat: int | None) -> PlayerView:
    board = state.board
    return PlayerView(
        seat=seat,
        cities=tuple(board.cities),
        attunements=state.attunements,
        looks=seen_looks(state, seat),
        dials={
            name: Dial(wonder.city, wonder.status, wonder.sign, state.printed.wonders.get(name, wonder).sign)
            for name, wonder in board.wonders.items()
        },
        golden_arcs=golden_arcs(board),
        wheel_started=state.wheel_started,
        last_move=_seen(state.recent_moves[-1] if state.recent_moves else None),
        marvel=state.marvel,
        sitter=None if seat is None else _sitter(state, seat),
        paused=state.paused,
        in_use=seat is not None and seat <= state.house_rules.seats_in_use,
        next_up=next(iter(state.waiting()), None),
        unplayed=not (state.recent_moves or state.seated or state.queue or state.house_rules.story_games == "never"),
    )


def looks(board: Board) -> dict[str, Look]:
    return {name: Look(each.sticker, each.colour, each.glyph) for name, each in board.concepts.items()}


def seen_looks(state: State, seat: int | None = None) -> dict[str, Look]:
    """A concept that cannot yet be drawn is a secret until it is on the map, except from whoever has it."""
    own = state.concepts_of(state.seated.get(seat or 0, ""))
    seen = {*state.attunements.values(), *own}
    return {
        name: look for name, look in looks(state.board).items() if state.board.concepts[name].available or name in seen
    }


def _sitter(state: State, seat: int) -> Sitter | None:
    name = state.sitters().get(seat)
    if name is None:
        return None
    return Sitter(
        name=name,
        concepts={concept: state.board.texts.concepts.get(concept, "") for concept in state.concepts_of(name)},
        credit=state.character(name).credit,
        stake=state.live_stakes().get(seat),
        last_move=_seen(next((move for move in reversed(state.recent_moves) if move.by == name), None)),
    )


def _seen(move: Move | None) -> SeenMove | None:
    if move is None or move.quiet:
        return None
    reward: dict[str, int] = {}
    for payout in move.payouts:
        reward[payout.element] = reward.get(payout.element, 0) + payout.amount
    return SeenMove(move.at, move.kind, move.result, move.cities, move.concepts, move.cost, reward)
