"""What a player or the public sees of an expedition, and what the lights show."""

from __future__ import annotations

from dataclasses import dataclass

from msgspec import Struct

from pi_app.games.cue import Animation, AnimationKind, Cue, Gauge
from pi_app.games.horizon import dice, scoring
from pi_app.games.horizon.dice import Pool
from pi_app.games.horizon.roles import ROLE_DESCRIPTIONS, CharacterRole, RoleDescription
from pi_app.games.horizon.rules import resolving, set_up, worlds
from pi_app.games.horizon.rules.order import TASKS
from pi_app.games.horizon.scoring import ClaimChecker, Score
from pi_app.games.horizon.state import Character, Competency, Discovery, Expedition, Statement, Step, Turn, World
from pi_app.games.story.context import listed
from pi_app.games.story.views import TaleView

PLENTY_COLOUR = "#e6b450"
RUNNING_OUT_COLOUR = "#ff3b24"


class Member(Struct, frozen=True):
    seat: int
    character: Character
    competencies: tuple[str, ...]
    been_home: bool
    score: Score


class PrivateView(Struct, frozen=True):
    """What only this player sees. `bound` has the sizes, but not the faces, of undone dice that the table rolled."""

    calling: RoleDescription | None
    openings: worlds.StatementOptions | None
    must_take: bool
    bound: Pool


class ExpeditionView(Struct, frozen=True):
    """`crew` is in order of score. `turn` is the one under way, or else the last.

    `openings` and `must_take` are those of the player who is up. `worlds_need` says what is still to be ratified.
    """

    step: Step
    task: str
    statements: tuple[Statement, ...]
    still_to_ratify: int
    free_roles: tuple[CharacterRole, ...]
    on_offer: Competency | None
    crew: tuple[Member, ...]
    supplies: Pool
    stocked: int
    could_be_last: bool
    turn: Turn | None
    total: int | None
    chart: tuple[Discovery, ...]
    prospects: ClaimChecker
    winners: tuple[int, ...]
    own: PrivateView | None
    openings: worlds.StatementOptions | None
    must_take: bool
    worlds_need: str
    shortfall: dict[World, int]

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
        prospects=ClaimChecker(expedition.discoveries, expedition.deeds),
        winners=scoring.winners(scores) if step is Step.OVER else (),
        own=None if player is None else _own(expedition, player),
        openings=worlds.options_for(expedition, expedition.up) if step is Step.WORLDS else None,
        must_take=step is Step.OFFER and set_up.next_offered(expedition) is None,
        worlds_need=_worlds_need(expedition) if step is Step.WORLDS else "",
        shortfall=worlds.shortfall(expedition),
    )


def _worlds_need(expedition: Expedition) -> str:
    """Such as "1 for the Old World and 2 for either"."""
    short = worlds.shortfall(expedition)
    either = worlds.still_to_ratify(expedition) - sum(short.values())
    needs = [f"{count} for the {world.label}" for world, count in short.items() if count]
    return listed([*needs, f"{either} for either World"] if either else needs)


def _member(expedition: Expedition, seat: int, score: Score) -> Member:
    competencies = tuple(each.label for each in expedition.competencies_of(seat))
    return Member(seat, expedition.characters[seat], competencies, seat in expedition.last_home, score)


def _own(expedition: Expedition, player: int) -> PrivateView:
    character = expedition.characters.get(player)
    return PrivateView(
        calling=ROLE_DESCRIPTIONS[character.role] if character else None,
        openings=worlds.options_for(expedition, player) if expedition.step is Step.WORLDS else None,
        must_take=expedition.step is Step.OFFER and set_up.next_offered(expedition) is None,
        bound=dice.fixed_sizes(expedition.lying.get(player, ())),
    )


@dataclass(frozen=True)
class MenuContext:
    """The player that a menu is built for, and their view. A menu reads only what exists at its step."""

    view: View
    seat: int

    @property
    def play(self) -> ExpeditionView:
        return self.view.play

    @property
    def own(self) -> PrivateView:
        assert self.play.own
        return self.play.own

    @property
    def character(self) -> Character:
        member = self.play.member(self.seat)
        assert member
        return member.character

    @property
    def turn(self) -> Turn:
        assert self.play.turn
        return self.play.turn


def light_cue(view: ExpeditionView) -> Cue:
    """A gauge of the Supplies left, and an animation as each turn is decided."""
    if not view.stocked:
        return Cue(gauge=Gauge(1, PLENTY_COLOUR))
    left = 0 if view.step is Step.OVER else len(view.supplies)
    gauge = Gauge(left / view.stocked, RUNNING_OUT_COLOUR if view.could_be_last or not left else PLENTY_COLOUR)
    return Cue(gauge=gauge, animation=_animation(view))


def _animation(view: ExpeditionView) -> Animation | None:
    turn = view.turn
    if turn is None or turn.succeeded is None:
        return None
    if view.step is Step.OVER:
        return Animation(AnimationKind.FINALE, turn.resolved_at)
    if any(deed.turn == turn.number for deed in view.prospects.deeds):
        return Animation(AnimationKind.PAYOUT, turn.resolved_at)
    return Animation(AnimationKind.SUCCESS if turn.succeeded else AnimationKind.FAILURE, turn.resolved_at)
