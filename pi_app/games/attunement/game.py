"""The Map of Attunement, behind the games' shared interface."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pi_app.games.attunement import commands, cues, menus
from pi_app.games.attunement.cards import Verdict
from pi_app.games.attunement.events import MapEvent
from pi_app.games.attunement.player_view import PlayerView, player_view
from pi_app.games.attunement.ref_view import RefView, ref_view
from pi_app.games.attunement.rules import changes, moves, seating, skills, wonders
from pi_app.games.attunement.rules.undo import take_back
from pi_app.games.attunement.ruling import Ruling
from pi_app.games.attunement.state import State
from pi_app.games.cue import Cue
from pi_app.games.interface import Command, Decision, Event, Game, Occasion, Result, Undone
from pi_app.games.screen import MenuPath, Screen

Rule = Callable[[Ruling, Any], None]

PLAY: dict[type[Command], Rule] = {
    commands.Attune: moves.attune,
    commands.Oscillate: moves.oscillate,
    commands.Road: moves.road,
    commands.Batch: moves.batch,
    commands.ChangeRoute: changes.change_route,
    commands.Allow: changes.allow,
    commands.Annex: changes.annex,
    commands.SetBoost: changes.set_boost,
    commands.SetHouseRules: changes.set_house_rules,
    commands.Correct: changes.correct,
    commands.Adopt: changes.adopt,
    commands.Grant: skills.grant,
    commands.Revoke: skills.revoke,
    commands.OpenChannels: skills.open_channels,
    commands.MakeAvailable: skills.make_available,
    commands.Prepay: skills.prepay,
    commands.Claim: wonders.claim,
    commands.SetWonder: wonders.set_wonder,
    commands.ChangeLink: wonders.change_link,
    commands.StartWheel: wonders.start_wheel,
}
# Undo passes over these.
BOOKKEEPING: dict[type[Command], Rule] = {
    commands.SeatCharacter: seating.seat_character,
    commands.Declare: seating.declare,
    commands.Withdraw: seating.withdraw,
    commands.Dismiss: seating.dismiss,
    commands.ShowLinks: wonders.show_links,
}
RULES = PLAY | BOOKKEEPING


class Attunement(Game[State, PlayerView]):
    name = "attunement"
    title = "The Map of Attunement"
    commands = tuple(RULES)
    events = tuple(MapEvent.__subclasses__())
    outcome = Verdict

    def initial(self) -> State:
        return State()

    def decide(self, state: State, command: Command, occasion: Occasion) -> Decision:
        ruling = Ruling(state, occasion)
        RULES[type(command)](ruling, command)
        return ruling.decision(undoable=type(command) in PLAY)

    def apply(self, state: State, event: Event) -> State:
        assert isinstance(event, MapEvent)
        return event.apply(state)

    def undo(self, before: State, after: State, undone: Undone, occasion: Occasion) -> Decision:
        return take_back(before, after, undone, occasion)

    def refused(self, state: State) -> Verdict:
        return Verdict(result=Result.REFUSED, streak=state.streak)

    def ref_view(self, state: State, now: float) -> RefView:
        return ref_view(state, now)

    def player_view(self, state: State, seat: int | None, now: float) -> PlayerView:
        return player_view(state, seat)

    def screen(self, view: PlayerView, path: MenuPath) -> Screen | None:
        return menus.screen(view, path)

    def cue(self, view: PlayerView) -> Cue:
        return cues.cue(view)

    def claim(self, state: State, seat: int | None) -> int:
        """The map holds every seat that no other game has taken."""
        return 0


GAME = Attunement()
