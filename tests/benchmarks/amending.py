"""Amending the first move of a long game, which judges every later one again."""

import tempfile
import time
from itertools import islice
from pathlib import Path

from tests.benchmarks.table import play, side_by_side, spread, write_journal
from tests.support.processes import Serving

MOVES = 2_000
FIRST_MOVE = 2
CASES = {
    "Another concept": {"with": {"do": "attune", "city": "Rome", "concept": "Savagery", "by": "Geo"}},
    "Voided": {"with": None},
    "Voided, keeping the verdicts": {"with": None, "keep_verdicts": True},
}


def main():
    with tempfile.TemporaryDirectory(dir=Path.home()) as scratch:
        for name in ("amended", "plain"):
            write_journal(Path(scratch) / name, islice(moves := play(), MOVES + 1))
        with Serving(Path(scratch) / "amended") as table, Serving(Path(scratch) / "plain") as plain:
            for name, fields in CASES.items():
                if table.get("/api/state").json["seq"] > MOVES + 1:
                    table.send({"do": "undo"})
                start = time.perf_counter()
                reply = table.send({"do": "amend", "target": FIRST_MOVE, "reason": "a slip", **fields})
                seconds = time.perf_counter() - start
                assert reply.status == 200, reply.json
                print(f"{name}: {seconds:.2f} s, with {len(reply.json['changed'])} later verdicts changed (target 1 s)")
            after, without = side_by_side([table.port, plain.port], moves)
        print(f"A move after an amendment: {spread(after)}; with none: {spread(without)} (target: no slower)")


if __name__ == "__main__":
    main()
