"""The map game in memory, with no journal. The forecast learns everything by giving it commands."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random
from typing import cast

from pi_app.games.attunement.cards import Verdict
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.state import State
from pi_app.games.interface import Actor, Command, Occasion, Role

REF = Actor(Role.REF)


@dataclass
class Sandbox:
    """`now` is the table time, which only its user moves on."""

    state: State
    rng: Random
    now: float = 0
    seq: int = 0

    def play(self, command: Command) -> Verdict:
        """Raises `Refusal`."""
        self.seq += 1
        decision = GAME.decide(self.state, command, Occasion(REF, self.now, self.seq, self.rng))
        self.state = GAME.fold(self.state, decision.events)
        return cast(Verdict, decision.outcome)
