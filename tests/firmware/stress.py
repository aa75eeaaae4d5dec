"""Players pressing real firmware's buttons over bad cables, with every press audited against what the table took."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from random import Random
from typing import NamedTuple
from unittest import mock

from pi_app.seats.layout import CURSOR, lay_out
from pi_app.table.seats import Seat
from tests.firmware.cables import Cables
from tests.firmware.nano import Nano
from tests.support.tables import Served, eventually

FAULTS = ("counted twice", "on a screen that was not seen", "lost in silence")


class Odds(NamedTuple):
    """The chance of each mishap at a press."""

    reset: float = 0.0
    swap: float = 0.0
    ref_changes_the_screen: float = 0.0


def is_menu(picture):
    """Anything else is the box or the Pi saying that something went wrong."""
    return any(row.startswith(CURSOR) and row.strip() != f"{CURSOR}OK" for row in picture or ())


class Player:
    def __init__(self, seat, nano, cables, served, taken):
        self.seat, self.nano, self.tap = seat, nano, cables.taps[seat - 1]
        self.tally = Counter()
        self._bay, self._served, self._taken = cables, served, taken
        self._rng = Random(seat)
        self._audited = 0
        self._characters = [f"Ada {seat}", f"Bo {seat}"]
        for character in self._characters:
            served.command("grant", character=character, skills=["Devotion", "Passion", "Purity"])
        self._reseat()

    def play(self, presses, odds):
        while self.tally["presses"] < presses:
            self.await_menu()
            if self._rng.random() < 0.3:
                self._dial()
            self._court_mishap(odds)
            self.press()
        self.await_menu()
        self.tally["counted twice"] += len(self._taken) - self._audited

    def await_menu(self):
        def at_menu():
            if self.nano.lines and f"{CURSOR}OK" in self.nano.text:
                self._dial()
            return is_menu(self.nano.lines) and not self.tap.unanswered

        eventually(at_menu)

    def press(self):
        nano, taken, before = self.nano, self._taken, self._audited
        pressed_at, first = nano.press(self._rng.choice(["choose", "dial"]))
        nano.until(lambda: len(nano.pictures) > first)
        seen = nano.pictures[first]

        def refused():
            return not all(map(is_menu, nano.pictures[first:]))

        answered = nano.until(lambda: refused() or (len(taken) > before and len(nano.pictures) > first + 1), 10)
        self.await_menu()
        self._audited = len(taken)
        landed = taken[before : self._audited]
        self.tally["counted twice"] += len(landed) > 1
        for pictures in landed:
            if seen not in pictures:
                self.tally["on a screen that was not seen"] += 1
                self._give_evidence(pressed_at, nano.pictures[first - 2 : first + 3], pictures)
        # A notice may come up just as the finger lands, and then the press only dismisses it.
        if is_menu(seen):
            self.tally.update(["presses", "counted" if landed else "refused" if answered else "lost in silence"])

    def _give_evidence(self, pressed_at, shown, meant):
        nearby = [(round(time - pressed_at, 3), message) for time, message in self.tap.transmissions[-40:]]
        print(f"Seat {self.seat} showed, round the press:", *shown, "It counted for:", *meant, *nearby, sep="\n")

    def _dial(self):
        drawn = len(self.nano.pictures)
        self.nano.turn(self._rng.choice([-2, -1, 1, 1, 2, 3]), per_second=100)
        self.nano.until(lambda: len(self.nano.pictures) > drawn, 0.15)

    def _court_mishap(self, odds):
        if self._rng.random() < odds.reset:
            self.nano.order(f"0 reset {self._rng.randrange(1, 140)}")
            self.tally["resets in mid-frame"] += 1
        if self._rng.random() < odds.swap:
            self._bay.swap(self.seat - 1, self.seat % len(self._bay.taps))
        if self._rng.random() < odds.ref_changes_the_screen:
            self._reseat()
            self.tally["screens changed by a ref"] += 1

    def _reseat(self):
        self._characters.reverse()
        self._served.command("seat", seat=self.seat, character=self._characters[0])


@contextmanager
def seated_players(data, links, noise=0.0):
    """Yields the players and their patch cables."""
    taken = {seat: [] for seat in range(1, links + 1)}
    press = Seat.press

    def recording_press(seat, actor, revision, option, text):
        """Keeps, for each press that the table takes, the pictures on which a player could have meant it."""
        shown = seat.shown()
        after = press(seat, actor, revision, option, text)
        stops = lay_out(shown.lines, [each.label for each in shown.options])
        taken[actor.seat].append([stop.rows for stop in stops if shown.options[stop.choice].id == option])
        return after

    with ExitStack() as stack:
        stack.enter_context(mock.patch.object(Seat, "press", recording_press))
        nanos = [stack.enter_context(Nano(seat)) for seat in taken]
        cables = stack.enter_context(Cables(nanos, noise))
        served = Served(data, seats=tuple(cables.ports))
        stack.callback(served.stop)
        yield [Player(seat, nanos[seat - 1], cables, served, taken[seat]) for seat in taken], cables


def all_at_once(players, act):
    with ThreadPoolExecutor(len(players)) as pool:
        return list(pool.map(act, players))


def run_stress_test(data, links, presses, noise, odds):
    """Returns a tally of the mishaps, of what became of the presses, and of any `FAULTS`."""
    with seated_players(data, links, noise) as (players, cables):
        all_at_once(players, lambda player: player.play(presses // links, odds))
    return sum((player.tally for player in players), cables.harms)
