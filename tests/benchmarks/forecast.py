"""How long a forecast takes, what it finds, and whether it slows a game in play."""

import json
import subprocess
import tempfile
import time
from itertools import islice
from pathlib import Path

from pi_app.forecast.exploits import amount
from tests.benchmarks.table import play, spread, timed, write_journal
from tests.support.processes import TOKEN, WONDERTABLE, Serving
from tests.support.tables import fetch

RUNS, MOVES = 50, 1000
ROUNDS, MOVES_A_ROUND = 5, 60
LONGEST = {"scenario": {"runs": 200, "moves": MOVES}}


def time_the_command():
    for players in (56, 200):
        flags = ["--runs", str(RUNS), "--moves", str(MOVES), "--players", str(players), "--json"]
        start = time.perf_counter()
        forecast = json.loads(subprocess.check_output([*WONDERTABLE, "forecast", *flags]))
        print(f"{RUNS} runs of {MOVES} moves, {players} players: {time.perf_counter() - start:.1f} s (target 20 s)")
    chain = forecast["best_chain"]
    print(f"The best chain: {len(chain['cities'])} cities, paying {amount(chain['reward'])} (target 77 cities)")


def time_moves_beside_a_forecast(data):
    """The two cases take turns, so that whatever else the machine is doing falls on both alike."""
    write_journal(data, islice(moves := play(), 300))
    alone, beside = [], []
    with Serving(data) as table:
        for _ in range(ROUNDS):
            alone += timed(table.port, islice(moves, MOVES_A_ROUND))
            assert fetch(table.port, "POST", "/api/forecast", LONGEST, TOKEN).status == 200
            beside += timed(table.port, islice(moves, MOVES_A_ROUND))
            assert table.get("/api/forecast").json["status"]["progress"] is not None
            fetch(table.port, "POST", "/api/forecast/stop", {}, TOKEN)
    print(f"A move during a forecast: {spread(beside)}; with none: {spread(alone)} (target: no slower)")


def main():
    time_the_command()
    with tempfile.TemporaryDirectory(dir=Path.home()) as scratch:
        time_moves_beside_a_forecast(Path(scratch) / "data")


if __name__ == "__main__":
    main()
