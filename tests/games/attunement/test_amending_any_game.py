"""Random games, amended at random, through undos and restarts."""

from datetime import UTC
from random import Random

import pytest
from msgspec.structs import replace

from pi_app.api.ledger import LedgerFollower
from pi_app.gameops import exports
from pi_app.gameops.play_record import PlayRecorder
from pi_app.gameops.play_stats import play_stats
from pi_app.gameops.report import event_report
from pi_app.games.attunement import hints, laws
from pi_app.games.attunement.cards import Transfer, net
from pi_app.games.attunement.game import GAME
from pi_app.games.catalogue import all_games
from pi_app.table.table import Table
from tests.support.attunement import Play

CITIES = ["Melita", "Thugga", "Lambaesis", "Sijilmasa", "Cirta", "Jol", "Giza", "Memphis", "Saqqara"]
CONCEPTS = ["Devotion", "Passion", "Euphoria"]
OPENING = [{"do": "grant", "character": name, "skills": [*CONCEPTS, "oscillate", "road"]} for name in ("Geo", "Asha")]


def random_command(rng):
    by, (one, other) = rng.choice(["Geo", "Asha"]), rng.sample(CITIES, 2)

    def move():
        city, concept = rng.choice(CITIES), rng.choice(CONCEPTS)
        return {"do": "attune", "city": city, "concept": concept, "by": by, "prepaid": rng.random() < 0.1}

    rare = [
        {"do": "oscillate", "cities": ["Giza", "Memphis", "Saqqara"], "by": by, "element": "Fire"},
        {"do": "road", "change": "create", "from": one, "to": other, "by": by},
        {"do": "route", "change": rng.choice(["create", "destroy"]), "from": "Melita", "to": "Giza", "kind": "sea"},
        {"do": "batch", "moves": [move(), move()]},
        {"do": "prepay", "character": by, "drachma": rng.choice([2, 2, -1])},
        {"do": "boost", "level": 1, "character": by, "minutes": 5},
        {"do": "house_rules", "attune_cost": rng.randrange(4), "payout_multipliers": [3, 2, 2, 1, 1]},
        {"do": "correct", "cities": {"Giza": "Devotion", "Memphis": "Passion", "Saqqara": "Devotion"}},
        {"do": "allow", "magisterium": "Egypt", "concepts": rng.sample(CONCEPTS, rng.choice([2, 3]))},
        {"do": "annex", "city": one, "magisterium": rng.choice(["Egypt", "Carthage"])},
        {"do": "claim", "city": "Jol", "by": by},
        {"do": rng.choice(["grant", "revoke"]), "character": by, "skills": ["Euphoria"]},
        {"do": "adjust", "character": by, "drachma": 1, "reason": "overcharged"},
    ]
    return rng.choice(rare) if rng.random() < 0.3 else move()


class RandomGame(Play):
    """`script` has the time, seq and command of each entry in force."""

    def __init__(self, board, seed):
        super().__init__(board)
        self.rng, self.script = Random(seed), []
        self.restart()
        for command in OPENING:
            self.enter(command)

    def restart(self):
        was = self.state
        self.table = Table(self.table.journal, all_games(), self.table.clock)
        self.ledgers, self.gameops = LedgerFollower(self.table), PlayRecorder(self.table)
        assert self.state == was

    def enter(self, command):
        self.time.advance(60)
        if seq := getattr(self.do(**command), "seq", None):
            self.script.append((self.time.seconds, seq, command))
        return seq

    def play_on(self):
        for _ in range(25):
            if self.enter(random_command(self.rng)) and self.rng.random() < 0.1:
                self.do("undo")
                self.script.pop()

    def amend_at_random(self, **fields):
        """The outcome, and the script of the game as it should have been played."""
        rng, script = self.rng, list(self.script)
        while True:
            at, seq, _ = script[place := rng.choice([n for n, line in enumerate(script) if line[2]])]
            right, inserting = rng.choice([None, *(random_command(rng) for _ in range(3))]), rng.random() < 0.3
            where = {"after" if inserting else "target": seq}
            outcome = self.do("amend", reason="a slip", **where, **{"with": right}, **fields)
            if outcome.result != "refused":
                break
        if inserting:
            script.insert(max(n for n, line in enumerate(script) if line[0] == at) + 1, (at, outcome.seq, right))
        else:
            script[place] = at, seq, right
        return outcome, script

    def keep_or_undo(self, script, before):
        """An amendment may be undone, and the table may restart before that or after."""
        for step in self.rng.sample(["restart", "undo", "restart", "nothing", "nothing"], 2):
            if step == "restart":
                self.restart()
            elif step == "undo":
                self.do("undo")
                assert (the_play(self.table), handed_over(self.ledgers)) == before
                script = self.script
        self.script = script


def played(board, script):
    game = Play(board)
    for at, _, command in script:
        game.time.seconds = at
        if command:
            game.do(**command)
    return game.table


def the_play(table):
    """The state without its paperwork, and with no trace of which entry was which."""
    state = table.snapshot.state(GAME)
    moves = tuple(replace(move, seq=0) for move in state.recent_moves)
    return replace(state, cards=(), amendments=(), recent_moves=moves)


def handed_over(ledgers):
    return net(line.transfer for line in ledgers.lines()[1])


def after_the_card(card, state, transfers):
    """The stickers on the map, and all that has changed hands, once the ref has done what the card says."""
    stickers = {city: concept for city, concept in state.attunements.items() if city not in card.get("peel", ())}
    return stickers | card.get("place", {}), net([*transfers, *(Transfer(**each) for each in card.get("settle", ()))])


def as_gameops_sees_it(recorder, now):
    """The chart and totals, the report's figures, the hints and the exports that name no entry."""
    play = recorder.snapshot()
    sheets = [exports.sheet(play, name, UTC) for name in ("characters", "cities")]
    return play_stats(play), event_report(play).figures, hints.openings(play.snapshot.state(GAME), None, now), sheets


@pytest.mark.parametrize("seed", range(12))
def test_amending_gives_the_game_that_playing_rightly_would_have_and_settles_the_difference(small_board, seed):
    game = RandomGame(small_board, seed)
    for _ in range(5):
        game.play_on()
        before = the_play(game.table), handed_over(game.ledgers)

        outcome, script = game.amend_at_random()

        rightly, now = played(small_board, script), game.time.seconds
        due = handed_over(LedgerFollower(rightly))
        assert (the_play(game.table), handed_over(game.ledgers)) == (the_play(rightly), due)
        assert after_the_card(outcome.card, *before) == (game.state.attunements, due)
        assert as_gameops_sees_it(game.gameops, now) == as_gameops_sees_it(PlayRecorder(rightly), now)
        game.keep_or_undo(script, before)


@pytest.mark.parametrize("seed", range(8))
def test_with_some_verdicts_kept_the_map_stays_lawful_and_the_card_still_settles_the_difference(small_board, seed):
    game = RandomGame(small_board, seed)
    for _ in range(5):
        game.play_on()
        before = the_play(game.table), handed_over(game.ledgers)

        outcome, script = game.amend_at_random(keep_verdicts=game.rng.random() < 0.7)

        state = game.state
        assert not laws.repair(state.board, state.attunements, stranded_cities_fall=True).cleared
        assert after_the_card(outcome.card, *before) == (state.attunements, handed_over(game.ledgers))
        assert "read" not in outcome.card
        game.keep_or_undo(script, before)
