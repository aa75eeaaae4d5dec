"""The lights: the Supplies running down round the ring, and an animation as each turn is decided."""

from __future__ import annotations

from pi_app.games.cue import Animation, AnimationKind, Cue, Gauge
from pi_app.games.horizon.state import Step
from pi_app.games.horizon.view import ExpeditionView

PLENTY = "#e6b450"
RUNNING_OUT = "#ff3b24"


def cue(view: ExpeditionView) -> Cue:
    if not view.stocked:
        return Cue(gauge=Gauge(1, PLENTY))
    left = 0 if view.step is Step.OVER else len(view.supplies)
    gauge = Gauge(left / view.stocked, RUNNING_OUT if view.could_be_last or not left else PLENTY)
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
