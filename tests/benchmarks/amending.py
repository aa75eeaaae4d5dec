"""Amending the start of a long game, which judges every later move again, and what ordinary moves pay for that."""

import argparse
import tempfile
import time
from contextlib import chdir
from itertools import count, islice
from pathlib import Path
from statistics import median

from tests.benchmarks.table import play, side_by_side, spread, write_journal
from tests.support.processes import Serving

MOVES = 2_000
CHARACTERS = 200
FIRST_MOVE = CHARACTERS + 1
ROUNDS = 5
WARM_UP = 300


def weekend():
    """The characters take turns, and each move's card is dealt with."""
    grant, *moves = islice(play(), MOVES + 1)
    names = [f"Player {number}" for number in range(CHARACTERS)]
    yield from ({**grant, "character": name} for name in names)
    for turn, (seq, move) in enumerate(zip(count(FIRST_MOVE, 2), moves)):
        yield {**move, "by": names[turn % CHARACTERS]}
        yield {"do": "dismiss", "cards": [seq]}
    yield grant


def amendments(first):
    prices = {"do": "house_rules", "attune_cost": 2, "reattune_cost": 3}
    return {
        "Another concept": {"target": FIRST_MOVE, "with": {**first, "concept": "Savagery"}},
        "Voided": {"target": FIRST_MOVE, "with": None},
        "Voided, keeping the verdicts": {"target": FIRST_MOVE, "with": None, "keep_verdicts": True},
        "New prices inserted before it": {"after": FIRST_MOVE - 1, "with": prices},
    }


def timed(table, command):
    start = time.perf_counter()
    reply = table.send(command)
    seconds = time.perf_counter() - start
    assert reply.status == 200, reply.json
    return seconds, reply.json


def amend_a_long_game(folder):
    commands = list(weekend())
    for name in ("amended", "plain"):
        write_journal(folder / name, commands)
    with Serving(folder / "amended") as table, Serving(folder / "plain") as plain:
        assert table.get("/api/state").json["seq"] == len(commands)
        for name, fields in amendments(commands[FIRST_MOVE - 1]).items():
            amend, times = {"do": "amend", "reason": "a slip", **fields}, []
            for _ in range(ROUNDS):
                seconds, outcome = timed(table, amend)
                times.append(seconds)
                timed(table, {"do": "undo"})
            changed = f"{len(outcome['changed']):,} later verdicts change"
            print(f"{name} ({changed}): median {median(times):.2f} s, slowest {max(times):.2f} s (target 1)")
        timed(table, amend)
        after, without = side_by_side([table.port, plain.port], islice(play(), MOVES + 1, None))
    print(f"A move after the last of those: {spread(after)}; with no amendment: {spread(without)} (target: no slower)")


def compare_moves(folder, checkout):
    moves = play()
    with chdir(checkout):
        other = Serving(folder / "other")
    with other, Serving(folder / "this") as this:
        for command in islice(moves, WARM_UP):
            for table in (this, other):
                timed(table, command)
        ours, theirs = side_by_side([this.port, other.port], moves)
    print(f"A move: {spread(ours)}; in {checkout}: {spread(theirs)} (target: no slower)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT", help="also time a move against another version")
    checkout = parser.parse_args().beside
    with tempfile.TemporaryDirectory(dir=Path.home()) as scratch:
        amend_a_long_game(Path(scratch))
        if checkout:
            compare_moves(Path(scratch), checkout)


if __name__ == "__main__":
    main()
