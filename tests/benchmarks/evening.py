"""Simulated Saturday nights: with the table as it is, and with each of its safeguards taken away."""

import argparse
import tempfile
from collections import Counter, deque
from contextlib import nullcontext
from pathlib import Path
from statistics import median
from unittest.mock import patch

from msgspec.structs import asdict

from pi_app.games.interface import Actor, Role
from pi_app.players.passes import PlayerKeys
from pi_app.service.settings import Settings
from pi_app.simulator.evening.evening import PLAYERS, Evening


def without_since():
    return patch("pi_app.games.attunement.conflicts.check", lambda *_: None)


def with_lasting_keys():
    """A key that has once opened a seat goes on opening it."""
    real, opened = PlayerKeys.actors, {}

    def actors(self, key):
        now = real(self, key)
        opened.setdefault(key, set()).update(Actor(Role.SEAT, each.seat) for each in now if each.seat)
        return now | opened[key]

    return patch.object(PlayerKeys, "actors", actors)


def hold(folder, seed, players=PLAYERS):
    with Evening(Settings(folder), seed, players) as evening:
        deque(evening.play(), maxlen=0)
        return evening.report()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--evenings", type=int, default=3)
    cases = {
        "As it is": (nullcontext, parser.parse_args().evenings),
        "With `since` ignored": (without_since, 1),
        "With keys that outlast the sitting": (with_lasting_keys, 1),
    }
    for name, (change, evenings) in cases.items():
        with tempfile.TemporaryDirectory() as scratch, change():
            reports = [hold(Path(scratch) / str(seed), seed) for seed in range(100, 100 + evenings)]
        incidents, errors = Counter(), Counter()
        for report in reports:
            incidents.update(report.incidents)
            errors.update(asdict(report.errors))
        print(
            f"{name}, {evenings} of {PLAYERS} players: {sum(each.seated for each in reports)} sittings, "
            f"{sum(each.moves for each in reports)} moves, "
            f"{median(each.seconds for each in reports) / 3600:.1f} h long, "
            f"a median wait of {median(each.median_wait for each in reports) / 60:.0f} min, "
            f"at most {max(each.longest_queue for each in reports)} in the queue"
        )
        print(f"  {dict(incidents)}\n  {dict(errors)} (target: none)")
        assert change is not nullcontext or not errors.total()


if __name__ == "__main__":
    main()
