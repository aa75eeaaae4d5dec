"""Kills the real process, damages its files, and traces it to see that the sync comes before the reply."""

import logging
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

from tests.support.damage import damage, killed_after, outcome_of
from tests.support.kills import kill_mid_change
from tests.support.processes import Serving, failure

TRIALS = 500
MOVES_BEFORE_DAMAGE = 150
AT_ONCE = 2
TRACED_MOVES = 50


def replies_after_a_sync(data, trace):
    with Serving(data) as table:
        calls = "trace=fsync,fdatasync,sendto,recvfrom"
        command = ["strace", "-f", "-y", "-e", calls, "-o", trace, "-p", str(table.process.pid)]
        with subprocess.Popen(command, stderr=subprocess.PIPE) as tracer:
            assert b"attached" in tracer.stderr.readline()
            for number in range(TRACED_MOVES):
                table.send(failure(number))
            tracer.send_signal(signal.SIGINT)
            tracer.stderr.read()

    steps = {"R": r'"POST /api', "S": r"sync\(.*journal.sqlite-wal>\) += 0|sync resumed>\) += 0", "A": r'"HTTP/1.1 200'}
    order = "".join(step for line in trace.read_text().splitlines() for step in steps if re.search(steps[step], line))
    return len(re.findall("RS+A", order))


def outcome_of_damage(folder, set_up, seed):
    data = shutil.copytree(folder / "killed", folder / f"damaged-{seed}")
    what = damage(data, MOVES_BEFORE_DAMAGE, Random(seed))
    try:
        return outcome_of(data, MOVES_BEFORE_DAMAGE, set_up)
    except Exception as error:
        return f"FAILED (seed {seed}, {what}: {error!r})"
    finally:
        shutil.rmtree(data)


def kill_run(folder, kills, seed):
    return kill_mid_change(folder / f"kills-{seed}", kills, Random(seed))


def main(trials):
    logging.disable()
    with tempfile.TemporaryDirectory(dir=Path.home()) as scratch:
        folder = Path(scratch)
        synced = replies_after_a_sync(folder / "traced", folder / "trace")
        print(f"Replies sent only after the journal was synced: {synced} of {TRACED_MOVES}")

        set_up = killed_after(MOVES_BEFORE_DAMAGE, folder / "played", folder / "killed")
        with ProcessPoolExecutor(AT_ONCE) as pool:
            outcomes = Counter(pool.map(partial(outcome_of_damage, folder, set_up), range(trials)))
            print(f"{trials} kinds of damage: {', '.join(f'{number} {how}' for how, number in outcomes.items())}")
            acknowledged = sum(pool.map(partial(kill_run, folder, trials // AT_ONCE), range(AT_ONCE)))
            print(f"{trials} kills among {acknowledged:,} acknowledged changes: none was lost, doubled or half made")
    sys.exit(any(outcome.startswith("FAILED") for outcome in outcomes))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else TRIALS)
