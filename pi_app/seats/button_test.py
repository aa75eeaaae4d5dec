"""A ref's test of a box. While it lasts, presses are ticked off and never reach the game."""

from __future__ import annotations

from pi_app.games.ports import Shown
from pi_app.seats.messages import LEGENDS, Control, Input

# A test that a ref walks away from must not keep a player out.
IDLE_SECONDS = 60.0
LEFT, RIGHT = "Left", "Right"
CHECKS = (*LEGENDS.values(), LEFT, RIGHT)


class ButtonTest:
    def __init__(self, now: float) -> None:
        self.ends = now + IDLE_SECONDS
        self.counts = dict.fromkeys(CHECKS, 0)

    def note(self, given: Input, now: float) -> None:
        self.ends = now + IDLE_SECONDS
        if given.control == Control.TURN:
            self.counts[RIGHT if given.detents > 0 else LEFT] += abs(given.detents)
        else:
            self.counts[LEGENDS[Control(given.control)]] += 1

    def shown(self) -> Shown:
        untried = [check for check, count in self.counts.items() if not count]
        news = f"Try: {' '.join(untried)}" if untried else "They all work."
        return Shown(0, False, ("Testing the controls", news), (), lamp=True)
