"""Conquer the Horizon as a `StoryGame`: its rules, menus, lights and keepsake."""

from __future__ import annotations

from typing import Any

from pi_app.games.cue import Cue
from pi_app.games.horizon import commands, lessons, menus
from pi_app.games.horizon.events import EVENTS
from pi_app.games.horizon.journal import journal
from pi_app.games.horizon.rules import absence, narrating, rolling, set_up, worlds
from pi_app.games.horizon.rules.order import Context, wait_for
from pi_app.games.horizon.state import Expedition, Step
from pi_app.games.horizon.view import ExpeditionView, View, expedition_view, light_cue
from pi_app.games.interface import Undone
from pi_app.games.screen import Lesson, MenuPath, Screen
from pi_app.games.story.commands import Move, Start
from pi_app.games.story.keepsake import Keepsake
from pi_app.games.story.rules import Rule
from pi_app.games.story.state import Tale
from pi_app.games.story.story_game import StoryGame

RULES: dict[type[Move], Rule] = {
    commands.Propose: worlds.propose,
    commands.Ratify: worlds.ratify,
    commands.Deny: worlds.deny,
    commands.PickRole: set_up.pick_role,
    commands.Suggest: set_up.suggest,
    commands.Take: set_up.take,
    commands.Introduce: set_up.introduce,
    commands.Stock: set_up.stock,
    commands.Discover: narrating.discover,
    commands.Exploit: narrating.exploit,
    commands.SeekHome: narrating.seek_home,
    commands.Qualify: narrating.qualify,
    commands.Pass: narrating.pass_,
    commands.Roll: rolling.roll,
    commands.Judge: narrating.judge,
}


def _apply_move(context: Context, move: Any) -> None:
    RULES[type(move)](context, move)
    absence.play_for_leavers(context)


class Horizon(StoryGame[Expedition, ExpeditionView]):
    name = "horizon"
    title = "Conquer the Horizon"
    short_title = "Horizon"
    keepsake_name = "journal"
    character = "explorer"
    premise = lessons.PREMISE
    sizes = range(2, 8)
    rules = dict.fromkeys(RULES, _apply_move)
    play_events = EVENTS

    def blank(self) -> Expedition:
        return Expedition()

    def begin(self, telling: Context, seats: tuple[int, ...], start: Start) -> None:
        absence.change_party(telling)
        wait_for(telling, Step.WORLDS, seats[0])

    def up(self, play: Expedition) -> tuple[int, ...]:
        return (play.up,)

    def over(self, play: Expedition) -> bool:
        return play.step is Step.OVER

    def may_join(self, play: Expedition, seat: int) -> bool:
        return absence.has_role_for(play, seat)

    def join(self, telling: Context, seat: int) -> None:
        absence.change_party(telling)

    def leave(self, telling: Context, seat: int) -> None:
        absence.change_party(telling)
        absence.play_for_leavers(telling)

    def skip(self, telling: Context, seat: int) -> None:
        absence.play_default(telling, seat)
        absence.play_for_leavers(telling)

    def check_words(self, label: str, words: str) -> None:
        set_up.check_description(label, words)

    def taken_back(self, telling: Context, before: Expedition, undone: Undone) -> None:
        rolling.keep_undone_rolls(telling, before, undone.events)

    def play_view(self, play: Expedition, player: int | None) -> ExpeditionView:
        return expedition_view(play, player)

    def menu(self, view: View, player: int, path: MenuPath) -> Screen | None:
        return menus.menu(view, player, path)

    def lesson(self, view: View) -> Lesson:
        return lessons.lesson(view)

    def lights(self, view: View) -> Cue:
        return light_cue(view.play)

    def keepsake(self, tale: Tale[Expedition]) -> Keepsake:
        return journal(tale)


GAME = Horizon()
