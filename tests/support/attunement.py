"""A small board that tests can hold in mind, and a game on it.

    Thugga ── Melita* ~~ Giza* ── Memphis ── Saqqara ── Nile 1 ── … ── Nile 20
      │         │
    Lambaesis ─ Sijilmasa         Delos* (no routes)
      │
    Cirta ≈≈ Jol ── Kor (no Magisterium)

* is a Wonder city, ~~ a sea route, and ≈≈ one route of each kind.
"""

from itertools import pairwise
from types import SimpleNamespace

import pytest

from pi_app.games.attunement.game import GAME
from tests.support.tables import FakeTime, command, table_in_memory

NILE = ["Giza", "Memphis", "Saqqara", *(f"Nile {number}" for number in range(1, 21))]
CITIES = [
    ("Melita", "Carthage", "Water"),
    ("Thugga", "Carthage", "Air"),
    ("Sijilmasa", "Carthage", "Water"),
    ("Lambaesis", "Carthage", "Earth"),
    ("Cirta", "Carthage", "Air"),
    ("Jol", "Carthage", "Fire"),
    ("Kor", "", "Air"),
    ("Delos", "Greece", "Air"),
    *((name, "Egypt", "Earth") for name in NILE),
]
LAND = [
    *pairwise(["Melita", "Thugga", "Lambaesis", "Sijilmasa", "Melita"]),
    *pairwise(["Lambaesis", "Cirta", "Jol", "Kor"]),
    *pairwise(NILE),
]
SEA = [("Melita", "Giza"), ("Cirta", "Jol")]


def write_small_board(folder):
    cities = [
        f"{name},{magisterium},{element},{100 + 150 * (at % 8)},{100 + 150 * (at // 8)},{'yes' * (name == 'Jol')}"
        for at, (name, magisterium, element) in enumerate(CITIES)
    ]
    routes = [f"{one},{other},{kind}" for kind, pairs in (("land", LAND), ("sea", SEA)) for one, other in pairs]
    files = {
        "board.toml": ['name = "Small"', "sticker_diameter = 38"],
        "cities.csv": ["name,magisterium,quintessence,x,y,claimable", *cities],
        "routes.csv": ["from,to,kind", *routes],
        "wonders.csv": [
            "name,city,sign",
            "Harbour,Melita,Scorpio",
            "Pyramids,Giza,Leo",
            "Shrine,Delos,",
            "Arena,,Libra",
        ],
        "links.csv": ["from,to", "Harbour,Arena", "Harbour,Pyramids"],
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, lines in files.items():
        (folder / name).write_text("\n".join(lines) + "\n")
    return folder


class Play:
    """A game at a table in memory. Outcomes are the API's, with keys as attributes."""

    def __init__(self, board=None, seed=0):
        self.time = FakeTime()
        self.table = table_in_memory(board, self.time, seed)

    @property
    def state(self):
        return self.table.snapshot.state(GAME)

    @property
    def view(self):
        return GAME.ref_view(self.state, self.table.clock.now())

    def do(self, do, **fields):
        return SimpleNamespace(**command(self.table, do, **fields))

    def attune(self, city, concept, **fields):
        return self.do("attune", city=city, concept=concept, **fields)

    def attuned(self, cities=None, **more):
        """Set the scene, with no payouts."""
        assert self.do("correct", cities=(cities or {}) | more).cleared == []

    def alternating(self, length):
        self.attuned({city: ("Devotion", "Passion")[at % 2] for at, city in enumerate(NILE[:length])})
        return NILE[:length]

    def grant(self, character, *skills):
        assert self.do("grant", character=character, skills=skills).result == "done"

    def route(self, do, change, one, other, **fields):
        return self.do(do, change=change, **{"from": one, "to": other}, **fields)

    def refuses(self, do, **fields):
        """The code of a refusal, which must have changed nothing."""
        before = self.table.snapshot
        outcome = self.do(do, **fields)
        assert (outcome.result, outcome.cost) == ("refused", 0)
        assert self.table.snapshot is before
        return outcome.code


def paid(outcome):
    return {payout["city"]: payout["amount"] for payout in outcome.payouts}


def felt(outcome):
    return [(effect["to"], effect["of"]) for effect in outcome.card.get("read", [])]


def notices(outcome):
    return [notice["kind"] for notice in outcome.notices]


@pytest.fixture(scope="session")
def small_board(tmp_path_factory):
    return write_small_board(tmp_path_factory.mktemp("small-board"))


@pytest.fixture
def game(small_board):
    return Play(small_board)
