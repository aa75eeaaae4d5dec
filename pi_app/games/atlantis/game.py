"""Sailing for Atlantis as a `StoryGame`: its rules, menus, lights and keepsake."""

from __future__ import annotations

from pi_app.games.atlantis import commands, lessons, menus
from pi_app.games.atlantis.chronicle import chronicle
from pi_app.games.atlantis.events import EVENTS
from pi_app.games.atlantis.rules import crew, scoring, souvenirs, stakes, turns
from pi_app.games.atlantis.view import MenuContext, VoyageView, voyage_view
from pi_app.games.atlantis.voyage import LAST_STAGES, Stage, Voyage
from pi_app.games.cue import Cue, Gauge
from pi_app.games.screen import Lesson, MenuPath, Screen
from pi_app.games.story.commands import Move
from pi_app.games.story.context import RuleContext
from pi_app.games.story.keepsake import Keepsake
from pi_app.games.story.rules import Rule
from pi_app.games.story.state import Tale
from pi_app.games.story.story_game import StoryGame
from pi_app.games.story.views import TaleView

SEA_GREEN = "#14b8a6"
GOLD = "#ffb020"

RULES: dict[type[Move], Rule] = {
    commands.Arrange: turns.arrange,
    commands.LabelQuarter: turns.label_quarter,
    commands.PlayPage: turns.play_page,
    commands.CallConflict: turns.call_conflict,
    commands.Pass: turns.pass_,
    commands.Declare: stakes.declare,
    commands.Support: stakes.support,
    commands.Oppose: stakes.oppose,
    commands.Yield: stakes.yield_,
    commands.ApplyTrait: scoring.apply_trait,
    commands.BuyTrait: scoring.buy_trait,
    commands.RewriteTrait: scoring.rewrite_trait,
    commands.Tap: scoring.tap,
    commands.TakeSouvenir: souvenirs.take,
    commands.NameArrivals: souvenirs.name_arrivals,
    commands.Propose: turns.propose,
    commands.Answer: turns.answer,
    commands.TellEpilogue: turns.tell_epilogue,
}


class Atlantis(StoryGame[Voyage, VoyageView]):
    name = "atlantis"
    title = "Sailing for Atlantis"
    short_title = "Atlantis"
    keepsake_name = "chronicle"
    character = "traveller"
    premise = lessons.PREMISE
    sizes = range(2, 9)
    start = commands.SetSail
    rules = RULES
    play_events = EVENTS

    def blank(self) -> Voyage:
        return Voyage()

    def begin(self, telling: RuleContext[Voyage], seats: tuple[int, ...], start: commands.SetSail) -> None:
        crew.set_sail(telling, seats, start)

    def up(self, play: Voyage) -> tuple[int, ...]:
        return play.awaited[1]

    def over(self, play: Voyage) -> bool:
        return play.stage is Stage.OVER

    def may_join(self, play: Voyage, seat: int) -> bool:
        return play.stage not in LAST_STAGES

    def join(self, telling: RuleContext[Voyage], seat: int) -> None:
        crew.join(telling, seat)

    def leave(self, telling: RuleContext[Voyage], seat: int) -> None:
        crew.leave(telling, seat)

    def skip(self, telling: RuleContext[Voyage], seat: int) -> None:
        crew.skip(telling, seat)

    def play_view(self, play: Voyage, player: int | None) -> VoyageView:
        return voyage_view(play)

    def menu(self, view: TaleView[VoyageView], player: int, path: MenuPath) -> Screen | None:
        return menus.screen(view, player, path)

    def lesson(self, view: TaleView[VoyageView]) -> Lesson:
        return lessons.lesson(MenuContext(view, view.player if view.player in view.up else view.up[0]))

    def lights(self, view: TaleView[VoyageView]) -> Cue:
        play = view.play
        return Cue(
            gauge=Gauge(play.progress, GOLD if play.atlantis_open else SEA_GREEN), animation=play.voyage.flourish
        )

    def keepsake(self, tale: Tale[Voyage]) -> Keepsake:
        return chronicle(tale)


GAME = Atlantis()
