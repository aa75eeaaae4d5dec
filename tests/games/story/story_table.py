"""A real table in memory with one story game on it, played through its seats' menus."""

from random import Random

from pi_app.games.attunement.game import GAME as MAP
from pi_app.games.interface import SEATS
from pi_app.service.opening import open_table
from pi_app.simulator.bots import atlantis, horizon
from pi_app.table.journal import Journal
from pi_app.table.seats import Seats
from pi_app.table.table import Table
from tests.support.tables import FakeTime, command

BOTS = {"atlantis": atlantis.choose, "horizon": horizon.choose}


class StoryTable:
    def __init__(self, game):
        self.game = game
        self.journal = Journal.in_memory()
        self.restart()

    def restart(self):
        self.table = Table(self.journal, [MAP, self.game], rng=Random(0))
        self.seats = Seats(self.table)

    @property
    def state(self):
        return self.table.snapshot.state(self.game)

    def do(self, do, **fields):
        return command(self.table, do, **{"game": self.game.name} | fields)

    def shown(self, seat):
        return self.seats.port(seat, "box").shown()

    def ids(self, seat):
        return [option.id for option in self.shown(seat).options]

    def lamps(self):
        return [seat for seat in SEATS if self.shown(seat).lamp]

    def press(self, seat, *options, text=None):
        """Press these in turn. `text` is typed with the last."""
        for left, option in enumerate(options, 1 - len(options)):
            self.seats.port(seat, "box").press(self.shown(seat).revision, option, None if left else text)

    def play_out(self, seats, choose, rng, most=20_000):
        """Let `choose(shown, rng)` play these seats to the end, and return the number of presses."""
        ports = [self.seats.port(seat, "box") for seat in seats]
        presses = 0
        while not ports[0].shown().over:
            before = presses
            for port in ports:
                shown = port.shown()
                while (option := choose(shown, rng)) is not None:
                    shown = port.press(shown.revision, option)
                    presses += 1
                    assert presses < most, "the game does not end"
            assert presses > before, "nobody can move"
        return presses


class EveningTable(StoryTable):
    """All three games, and a clock that a test can move. `game` is the one that commands go to."""

    def __init__(self, game):
        self.time = FakeTime()
        super().__init__(game)

    def restart(self):
        self.table = open_table(self.journal, None, self.time.clock(), Random(0))
        self.seats = Seats(self.table)

    def play_on(self, moves, rng):
        """Let the bots make so many moves, or fewer if the game ends."""
        until = self.table.snapshot.seq + moves
        while self.table.snapshot.seq < until and not self.game.over(self.state.tale.play):
            seat = self.game.up(self.state.tale.play)[0]
            self.press(seat, BOTS[self.game.name](self.shown(seat), rng))

    def finish(self):
        """End the game soon: a voyage by agreement, and an expedition by stocking few dice."""
        seats, rng = self.state.tale.present, Random(0)
        while not self.shown(seats[0]).over:
            seat = self.game.up(self.state.tale.play)[0]
            if "stuck" in self.ids(seat):
                self.press(seat, "stuck", "end")
            elif "stock:usual" in self.ids(seat):
                self.do("stock", seat=seat, dice=[6, 8])
            else:
                self.play_on(1, rng)


def scripted(pick):
    """A player who makes `pick(ids, rng)` among the options that are not meta."""

    def choose(shown, rng):
        moves = [option.id for option in shown.options if not option.meta]
        return pick(moves, rng) if moves else None

    return choose


PICKS = {
    "first": lambda moves, rng: moves[0],
    "last": lambda moves, rng: moves[-1],
    "random": lambda moves, rng: rng.choice(moves),
}
SCRIPTS = {name: scripted(pick) for name, pick in PICKS.items()}
