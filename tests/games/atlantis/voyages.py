"""Voyages for tests: played out on a table, or set up at a chosen moment and judged by the rules alone."""

import json
from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from pi_app.games.atlantis import events
from pi_app.games.atlantis.conflict import CHANGE_COST
from pi_app.games.atlantis.game import GAME
from pi_app.games.atlantis.island import Page
from pi_app.games.atlantis.sheet import Cornerstone, Quarter, Trait, neighbours
from pi_app.games.interface import Occasion, Refusal
from pi_app.table.requests import command_of
from tests.games.story.story_table import StoryTable
from tests.support.tables import REF

YOU, TIM, AMANDA = 1, 2, 3
TALENTS, KNOWLEDGES, GEAR, TRICKS = 1, 2, 3, 4


def play_voyage(players, choose, rng):
    story, seats = StoryTable(GAME), list(range(1, players + 1))
    story.do("start", seats=seats)
    return story, story.play_out(seats, choose, rng)


def check_invariants(tale):
    """Every point is on the Globe or was paid for something, and every page is in exactly one place."""
    voyage, paid, covered, taken = tale.play, Counter(), [], 0
    on_island = set()
    for event in voyage.history:
        match event:
            case events.ConflictCalled():
                taken = 0
            case events.StanceTaken(seat, _, changed):
                paid[seat] += CHANGE_COST * changed
            case events.TraitWritten(seat, trait, was):
                paid[seat] += trait.value - bool(was)
            case events.Tapped(seat):
                paid[seat] += 1
            case events.PagePlayed(_, page):
                on_island.add(page.label)
            case events.SouvenirTaken(seat, page, _, _, covers):
                taken += 1
                paid[seat] += taken if taken > 1 else 0
                on_island.remove(page.label)
                covered.append(covers)
            case events.IslandLeft():
                covered += on_island
                on_island = set()
    places = [*covered, *(page.label for page in voyage.island.pages)]
    for seat, sheet in voyage.sheets.items():
        assert voyage.unspent(seat) + paid[seat] == 25 * voyage.quarters
        assert all(0 <= spent <= 5 for quarter in sheet.globe.values() for spent in quarter.rows)
        assert len({trait.block for trait in sheet.traits}) == len(sheet.traits)
        places += [each.label for each in (*sheet.log, *sheet.corners.values())]
    pages = [label for label in tale.words if label.startswith("Page")]
    assert sorted(label for label in places if label in pages) == sorted(pages)
    assert len({page.cell for page in voyage.island.pages}) == len(voyage.island.pages)
    assert all(page.attached_to in voyage.island.bordering(page.cell) for page in voyage.island.pages[1:])


class Scenario:
    """You, Tim and Amanda, with sheets ready. Pages and traits may be given by their words."""

    def __init__(self, seats=(YOU, TIM, AMANDA), **settings):
        self.state, self.seq = GAME.initial(), 0
        names = ["You", "Tim", "Amanda", "Dara"]
        self.do(None, "start", seats=seats, names=[names[seat - 1] for seat in seats], **settings)
        for seat in seats:
            self.do(seat, "arrange")
            self.do(seat, "label_quarter", text=["Grand Market", "Royal Palace", "Atlantis", "Home"][seat - 1])

    @property
    def tale(self):
        return self.state.tale

    @property
    def voyage(self):
        return self.tale.play

    @property
    def up(self):
        return self.voyage.awaited

    def sheet(self, seat):
        return self.voyage.sheets[seat]

    def total(self, seat):
        return self.voyage.group_of(seat).total

    def winners(self):
        return [seat for group in self.voyage.verdict.groups if group.wins for seat in group.scores]

    def label(self, words):
        return next((label for label in self.tale.words if self.tale.say(label) == words), words)

    def do(self, seat, do, **fields):
        fields |= {key: self.label(fields[key]) for key in ("page", "beside", "trait") if key in fields}
        fields = json.loads(json.dumps({"do": do, **fields} | ({"seat": seat} if seat else {})))
        self.decide(command_of(fields, GAME))

    def decide(self, command):
        self.seq += 1
        decision = GAME.decide(self.state, command, Occasion(REF, float(self.seq), self.seq, Random(0)))
        self.state = GAME.fold(self.state, decision.events)

    def refusal(self, seat, do, **fields):
        with pytest.raises(Refusal) as refused:
            self.do(seat, do, **fields)
        return refused.value.code

    def screen(self, seat, *path):
        return GAME.screen(GAME.player_view(self.state, seat, 0), path)

    def moves(self, seat, *path):
        return [option.label for option in self.screen(seat, *path).options if not option.meta]

    def pass_while(self, *stages):
        while self.up[0] in stages:
            self.do(self.up[1][0], "pass")

    def build(self, *pages):
        """Captains play these in turn, each attached to the last, and then You are Captain again."""
        for beside, page in zip((None, *pages), pages, strict=False):
            where = {"beside": beside, "edge": "right"} if beside else {}
            self.do(self.voyage.captain, "play_page", text=page, **where)
            self.pass_while("scene")
        while self.voyage.captain != YOU:
            self.do(self.voyage.captain, "pass")

    # What earlier turns would have left behind.

    def given(self, **changes):
        self.state = self.state.with_tale(replace(self.tale, play=replace(self.voyage, **changes)))

    def given_sheet(self, seat, **changes):
        self.given(sheets=self.voyage.sheets | {seat: replace(self.sheet(seat), **changes)})

    def given_trait(self, seat, name, value, corner, toward=None):
        sheet = self.sheet(seat)
        block = sheet.next_block(corner, toward or neighbours(corner)[0])
        self.given_sheet(seat, traits=(*sheet.traits, Trait(name, value, corner, block)))

    def given_rows(self, seat, *quarters):
        self.given_sheet(seat, globe={at: Quarter(f"Aim {at}", rows) for at, rows in enumerate(quarters, 1)})

    def given_cornerstone(self, seat, corner, name, value=0, transformed=True):
        self.given_sheet(seat, corners=self.sheet(seat).corners | {corner: Cornerstone(name, value, transformed)})

    def given_log(self, seat, *pages):
        self.given_sheet(seat, log=tuple(Page(*page) for page in pages))

    def given_unlocks(self, unlocks):
        self.given(unlocks=unlocks)
        while self.up[0] == "preparing":
            self.do(self.up[1][0], "label_quarter")
