"""A game of Conquer the Horizon on a real table, played by commands or through the seats' menus."""

from random import Random

from pi_app.games.attunement.game import GAME as MAP
from pi_app.games.horizon import dice, scoring
from pi_app.games.horizon.game import GAME
from pi_app.games.horizon.state import Step
from pi_app.simulator.bots import horizon as bot
from pi_app.table.seats import Seats
from pi_app.table.table import Table
from tests.games.story.story_table import StoryTable
from tests.support.tables import FakeTime

NAMES = ["Laura", "Seth", "Ben", "Dee", "Eli", "Fay", "Gus"]
PLENTY = dice.SIZES * 10


def die(sides, reason="supply", cites=None):
    return {"sides": sides, "reason": reason, "cites": cites}


class HorizonTable(StoryTable):
    """Its players sit at seats 1, 2, 3 and so on. A move is made for whoever is up, unless a seat is given."""

    def __init__(self, players=3, seed=0):
        self.time, self.rng = FakeTime(), Random(seed)
        super().__init__(GAME)
        self.do("start", seats=list(range(1, players + 1)), names=NAMES[:players])

    def restart(self):
        """The dice go on from where they were, so that a restart repeats no roll by accident."""
        self.table = Table(self.journal, [MAP, GAME], self.time.clock(), self.rng)
        self.seats = Seats(self.table)

    @property
    def tale(self):
        return self.state.tale

    @property
    def play(self):
        return self.tale.play

    @property
    def awaiting(self):
        return self.play.step, self.play.up

    def view(self, seat=None):
        return GAME.player_view(self.state, seat, 0)

    def pile(self, seat):
        return self.play.characters[seat].pile

    def sheet(self, seat):
        return {self.tale.say(label): underlined for label, underlined in self.play.characters[seat].sheet.items()}

    def points(self, seat):
        return {item.rule: item.points for item in scoring.score(self.play, seat).items}

    def do(self, do, **fields):
        outcome = super().do(do, **fields)
        assert outcome["result"] == "done", outcome
        return outcome

    def move(self, do, **fields):
        return self.do(do, **{"seat": self.play.up} | fields)

    def refused(self, do, **fields):
        """The code of a move's refusal, having checked that it changed nothing."""
        before = self.table.snapshot
        self.refusal = super().do(do, **{"seat": self.play.up} | fields)
        assert self.refusal["result"] == "refused"
        assert self.table.snapshot is before
        return self.refusal["code"]

    def shown(self, seat=None):
        return super().shown(seat or self.play.up)

    def labels(self, seat=None):
        return [option.label for option in self.shown(seat).options if not option.meta]

    def press(self, *options, seat=None, text=None):
        """Any text goes with the last option."""
        for at, option in enumerate(options, 1):
            super().press(seat or self.play.up, option, text=text if at == len(options) else None)

    def build_worlds(self):
        while self.play.step is Step.WORLDS:
            openings = self.view(self.play.up).tale.play.own.openings
            if openings.ratify:
                self.move("ratify", statement=openings.ratify[0])
            else:
                self.move("propose", world=openings.write[0])
        return self

    def pick_roles(self, *roles):
        while self.play.step is Step.ROLE:
            self.move("pick_role", role=roles[self.play.up - 1])
        return self

    def finish_set_up(self, supplies=PLENTY):
        moves = {Step.SUGGEST: "suggest", Step.OFFER: "take", Step.INTRODUCE: "introduce"}
        while self.play.step in moves:
            self.move(moves[self.play.step])
        if supplies and self.play.step is Step.SUPPLIES:
            self.move("stock", dice=supplies)
        return self

    def roll(self, *faces, hand=None):
        """Real dice: by default, one d20 from the Supplies."""
        return self.move("roll", hand=hand or [die(20)], faces=faces)

    def qualify(self, face, **fields):
        """With one die: the largest of their pile or, if it is empty, of the Supplies."""
        pile = self.pile(self.play.up)
        self.move("qualify", **fields)
        self.roll(face, hand=[die(pile[-1], "pile") if pile else die(self.play.supplies[-1])])

    def all_pass(self):
        while self.play.step in (Step.QUALIFY, Step.DRAW):
            self.move("pass")

    def unopposed(self, do, **fields):
        """A whole turn that nobody Qualifies, so it succeeds and its narrator goes again."""
        self.move(do, **fields)
        self.roll(3, hand=[die(self.play.supplies[0])])
        self.all_pass()

    def finish(self, choose=bot.choose):
        """Play to the end through the seats' menus alone, and return the number of presses."""
        return self.play_out(self.tale.present, choose, Random(self.rng.random()))

    def dice_in_play(self):
        """Every die, wherever it is: in the Supplies, a pile, or drawn for the turn under way."""
        play = self.play
        under_way = play.turn.parts if play.turns and play.turn.succeeded is None else ()
        piles = [sides for character in play.characters.values() for sides in character.pile]
        return dice.pool([*play.supplies, *piles, *dice.drawn(each for part in under_way for each in part.hand)])


def at_landfall(*roles, supplies=PLENTY, seed=0):
    """A game that waits for Landfall, with these roles at seats 1, 2, 3 and so on."""
    return HorizonTable(len(roles), seed).build_worlds().pick_roles(*roles).finish_set_up(supplies)
