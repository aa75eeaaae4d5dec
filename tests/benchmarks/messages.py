"""Refs and GameOps keep writing to each other through 200 cuts of the link, the broker, the table or the console."""

import sys
import tempfile
from pathlib import Path
from random import Random

from tests.gameops.cuts import CUTS, talk_through_cuts

EACH_CUT = 50


def main(each):
    rng = Random(0)
    cuts = rng.sample(CUTS * each, len(CUTS) * each)
    with tempfile.TemporaryDirectory() as folder:
        tally = talk_through_cuts(Path(folder), cuts, rng)
    print(f"{len(cuts)} cuts, {each} each of the {', '.join(CUTS)}")
    print("messages:", ", ".join(f"{count:,} {what}" for what, count in tally.items()), "(target 0 of each fault)")
    sys.exit(any(tally[fault] for fault in ("lost", "doubled", "out of order")))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else EACH_CUT)
