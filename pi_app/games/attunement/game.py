"""The Map of Attunement, behind the games' shared interface."""

from __future__ import annotations

from msgspec.structs import replace

from pi_app.games.attunement import amending, conflicts, cues, menus
from pi_app.games.attunement.cards import Verdict
from pi_app.games.attunement.commands import Amend, Redo
from pi_app.games.attunement.events import MapEvent
from pi_app.games.attunement.judging import BOOKKEEPING, PLAY, RULES, Rule, judge
from pi_app.games.attunement.player_view import PlayerView, player_view
from pi_app.games.attunement.ref_view import RefView, ref_view
from pi_app.games.attunement.rules.undo import take_back
from pi_app.games.attunement.state import State
from pi_app.games.cue import Cue
from pi_app.games.interface import Command, Decision, Event, Game, Occasion, OtherGames, Result, Undone
from pi_app.games.screen import MenuPath, Screen

__all__ = ["BOOKKEEPING", "GAME", "PLAY", "RULES", "Attunement", "Rule"]


class Attunement(Game[State, PlayerView]):
    name = "attunement"
    title = "The Map of Attunement"
    commands = (*RULES, Amend, Redo)
    events = tuple(MapEvent.__subclasses__())
    outcome = Verdict

    def initial(self) -> State:
        return State()

    def decide(self, state: State, command: Command, occasion: Occasion) -> Decision:
        conflicts.check(state, command, occasion)
        match command:
            case Amend():
                return amending.amend(state, command, occasion)
            case Redo():
                return amending.redo(state, command, occasion)
        return judge(state, command, occasion)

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

    def among(self, view: PlayerView, others: OtherGames) -> PlayerView:
        return replace(view, other_game=others.on_display)

    def screen(self, view: PlayerView, path: MenuPath) -> Screen | None:
        return menus.screen(view, path)

    def cue(self, view: PlayerView) -> Cue:
        return cues.cue(view)

    def claim(self, state: State, seat: int | None) -> int:
        """The map holds every seat that no other game has taken."""
        return 0

    def sitter(self, state: State, seat: int) -> str | None:
        return state.sitters().get(seat)

    def allows_other_games(self, state: State) -> bool:
        rule = state.house_rules.story_games
        return rule == "always" or (rule == "when_idle" and not state.sitters() and not state.waiting())


GAME = Attunement()
