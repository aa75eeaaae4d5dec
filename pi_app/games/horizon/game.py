"""Conquer the Horizon, on the story games' kit."""

from __future__ import annotations

from typing import Any

from pi_app.games.cue import Cue
from pi_app.games.horizon import commands, cues
from pi_app.games.horizon.events import EVENTS
from pi_app.games.horizon.journal import journal
from pi_app.games.horizon.menus import root
from pi_app.games.horizon.rules import absence, narrating, outfitting, rolling, worlds
from pi_app.games.horizon.rules.order import Ruling, call
from pi_app.games.horizon.state import Expedition, Step
from pi_app.games.horizon.view import ExpeditionView, View, expedition_view
from pi_app.games.interface import Undone
from pi_app.games.screen import MenuPath, Screen
from pi_app.games.story.commands import Move, Start
from pi_app.games.story.hosting import Rule
from pi_app.games.story.keepsake import Keepsake
from pi_app.games.story.kit import StoryGame
from pi_app.games.story.shelf import Tale

RULES: dict[type[Move], Rule] = {
    commands.Propose: worlds.propose,
    commands.Ratify: worlds.ratify,
    commands.Deny: worlds.deny,
    commands.PickRole: outfitting.pick_role,
    commands.Suggest: outfitting.suggest,
    commands.Take: outfitting.take,
    commands.Introduce: outfitting.introduce,
    commands.Stock: outfitting.stock,
    commands.Discover: narrating.discover,
    commands.Exploit: narrating.exploit,
    commands.SeekHome: narrating.seek_home,
    commands.Qualify: narrating.qualify,
    commands.Pass: narrating.pass_up,
    commands.Roll: rolling.roll,
    commands.Judge: narrating.judge,
}


def _make(telling: Ruling, move: Any) -> None:
    RULES[type(move)](telling, move)
    absence.cover_for_leavers(telling)


class Horizon(StoryGame[Expedition, ExpeditionView]):
    name = "horizon"
    title = "Conquer the Horizon"
    short_title = "Horizon"
    keepsake_name = "journal"
    sizes = range(2, 8)
    rules = dict.fromkeys(RULES, _make)
    play_events = EVENTS

    def blank(self) -> Expedition:
        return Expedition()

    def begin(self, telling: Ruling, seats: tuple[int, ...], start: Start) -> None:
        absence.change_party(telling)
        call(telling, Step.WORLDS, seats[0])

    def up(self, play: Expedition) -> tuple[int, ...]:
        return (play.up,)

    def over(self, play: Expedition) -> bool:
        return play.step is Step.OVER

    def may_join(self, play: Expedition, seat: int) -> bool:
        return absence.has_role_for(play, seat)

    def join(self, telling: Ruling, seat: int) -> None:
        absence.change_party(telling)

    def leave(self, telling: Ruling, seat: int) -> None:
        absence.change_party(telling)
        absence.cover_for_leavers(telling)

    def skip(self, telling: Ruling, seat: int) -> None:
        absence.stand_in(telling, seat)
        absence.cover_for_leavers(telling)

    def check_words(self, label: str, words: str) -> None:
        outfitting.check_description(label, words)

    def taken_back(self, telling: Ruling, before: Expedition, undone: Undone) -> None:
        rolling.leave_lying(telling, before, undone.events)

    def play_view(self, play: Expedition, player: int | None) -> ExpeditionView:
        return expedition_view(play, player)

    def menu(self, view: View, player: int, path: MenuPath) -> Screen | None:
        return root.menu(view, player, path)

    def lights(self, view: View) -> Cue:
        return cues.cue(view.play)

    def keepsake(self, tale: Tale[Expedition]) -> Keepsake:
        return journal(tale)


GAME = Horizon()
