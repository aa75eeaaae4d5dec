"""What a player, or the room, may know of an expedition."""

from __future__ import annotations

from msgspec import Struct

from pi_app.games.horizon import dice, scoring
from pi_app.games.horizon.claims import Prospects
from pi_app.games.horizon.dice import Heap
from pi_app.games.horizon.roles import CALLINGS, Calling, Role
from pi_app.games.horizon.rules import outfitting, resolving, worlds
from pi_app.games.horizon.rules.order import TASKS
from pi_app.games.horizon.scoring import Score
from pi_app.games.horizon.state import Character, Competency, Expedition, Landmark, Statement, Step, Turn
from pi_app.games.story.views import TaleView


class Member(Struct, frozen=True):
    seat: int
    character: Character
    competencies: tuple[str, ...]
    been_home: bool
    score: Score


class Own(Struct, frozen=True):
    """For the player alone. `bound` are the sizes of the undone dice that the table rolled, without their faces."""

    calling: Calling | None
    openings: worlds.Openings | None
    must_take: bool
    bound: Heap


class ExpeditionView(Struct, frozen=True):
    """`crew` is in order of score. `turn` is the one under way, or else the last."""

    step: Step
    task: str
    statements: tuple[Statement, ...]
    still_to_ratify: int
    free_roles: tuple[Role, ...]
    on_offer: Competency | None
    crew: tuple[Member, ...]
    supplies: Heap
    stocked: int
    could_be_last: bool
    turn: Turn | None
    total: int | None
    chart: tuple[Landmark, ...]
    prospects: Prospects
    winners: tuple[int, ...]
    own: Own | None

    def member(self, seat: int) -> Member | None:
        return next((member for member in self.crew if member.seat == seat), None)


View = TaleView[ExpeditionView]


def expedition_view(expedition: Expedition, player: int | None) -> ExpeditionView:
    scores, step = scoring.scores(expedition), expedition.step
    turn = expedition.turn if expedition.turns else None
    return ExpeditionView(
        step=step,
        task=TASKS.get(step, ""),
        statements=expedition.statements,
        still_to_ratify=worlds.still_to_ratify(expedition) if step is Step.WORLDS else 0,
        free_roles=expedition.free_roles,
        on_offer=expedition.competencies[-1] if step is Step.OFFER else None,
        crew=tuple(_member(expedition, seat, score) for seat, score in scores.items()),
        supplies=expedition.supplies,
        stocked=len(expedition.stocked),
        could_be_last=step is not Step.OVER and resolving.could_be_last(expedition),
        turn=turn,
        total=turn.total if turn else None,
        chart=tuple(expedition.chart.values()),
        prospects=Prospects(expedition.discoveries, expedition.deeds),
        winners=scoring.winners(scores) if step is Step.OVER else (),
        own=None if player is None else _own(expedition, player),
    )


def _member(expedition: Expedition, seat: int, score: Score) -> Member:
    competencies = tuple(each.label for each in expedition.competencies_of(seat))
    return Member(seat, expedition.characters[seat], competencies, seat in expedition.last_home, score)


def _own(expedition: Expedition, player: int) -> Own:
    character = expedition.characters.get(player)
    return Own(
        calling=CALLINGS[character.role] if character else None,
        openings=worlds.openings(expedition, player) if expedition.step is Step.WORLDS else None,
        must_take=expedition.step is Step.OFFER and outfitting.next_offered(expedition) is None,
        bound=dice.binding(expedition.lying.get(player, ())),
    )
