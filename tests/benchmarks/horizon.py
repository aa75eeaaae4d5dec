"""Bots play 200 games of Conquer the Horizon, of 2 to 7 players, through the seats' menus alone."""

import statistics
import sys
import time
from collections import Counter

from pi_app.games.horizon import scoring
from pi_app.games.horizon.roles import Role
from tests.support.expedition import Voyage

GAMES = 200


def main():
    sound, presses, turns, played, scored = 0, 0, {}, Counter(), Counter()
    began = time.process_time()
    for seed in range(GAMES):
        players = 2 + seed % 6
        game = Voyage(players, seed)
        presses += game.finish()
        sound += game.dice_in_play() == game.play.stocked
        turns.setdefault(players, []).append(len(game.play.turns))
        for seat, score in scoring.scores(game.play).items():
            role = game.play.characters[seat].role
            played[role] += 1
            scored[role] += any(item.points for item in score.items[1:])
    seconds = time.process_time() - began

    print(f"Games finished with every die accounted for: {sound} (target {GAMES})")
    print(f"Presses: {presses}, at {1000 * seconds / presses:.2f} ms of CPU each, with the journal in memory")
    for players, counts in turns.items():
        print(f"{players} players: a median of {statistics.median(counts):.0f} turns")
    for role in Role:
        print(f"{role}: scored for the Goal in {scored[role]} of {played[role]} games")
    return sound == GAMES


if __name__ == "__main__":
    sys.exit(not main())
