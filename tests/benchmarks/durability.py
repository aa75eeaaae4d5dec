"""Kills the real process at random moments, and traces it to see that the sync comes before the reply."""

import re
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

from tests.support.processes import Serving, failure, kill_mid_play

KILLS = 500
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


def main(kills):
    with tempfile.TemporaryDirectory(dir=Path.home()) as scratch:
        folder = Path(scratch)
        synced = replies_after_a_sync(folder / "traced", folder / "trace")
        print(f"Replies sent only after the journal was synced: {synced} of {TRACED_MOVES}")

        with ThreadPoolExecutor(AT_ONCE) as pool:
            runs = pool.map(lambda run: kill_mid_play(folder / str(run), kills // AT_ONCE, Random(run)), range(AT_ONCE))
            print(f"{kills} kills among {sum(runs):,} acknowledged moves: none was lost or doubled")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else KILLS)
