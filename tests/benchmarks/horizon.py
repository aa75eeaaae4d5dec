"""Bots play 200 games of Conquer the Horizon, of 2 to 7 players, through the seats' menus alone."""

import statistics
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from pi_app.games.horizon import scoring
from pi_app.games.horizon.roles import CharacterRole
from tests.support.expedition import HorizonTable

GAMES = 200


def explore(seed):
    began = time.process_time()
    game = HorizonTable(2 + seed % 6, seed)
    presses = game.finish()
    return game.play, game.dice_in_play() == game.play.stocked, presses, time.process_time() - began


def main():
    with ProcessPoolExecutor() as cores:
        plays, *figures = zip(*cores.map(explore, range(GAMES)), strict=True)
    sound, presses, seconds = map(sum, figures)
    turns, played, scored = {}, Counter(), Counter()
    for play in plays:
        turns.setdefault(len(play.party), []).append(len(play.turns))
        for seat, score in scoring.scores(play).items():
            role = play.characters[seat].role
            played[role] += 1
            scored[role] += any(item.points for item in score.items[1:])

    print(f"Games finished with every die accounted for: {sound} (target {GAMES})")
    print(f"Presses: {presses}, at {1000 * seconds / presses:.2f} ms of CPU each, with the journal in memory")
    for players, counts in turns.items():
        print(f"{players} players: a median of {statistics.median(counts):.0f} turns")
    for role in CharacterRole:
        print(f"{role}: scored for the Goal in {scored[role]} of {played[role]} games")
    return sound == GAMES


if __name__ == "__main__":
    sys.exit(not main())
