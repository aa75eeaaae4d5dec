"""Bots play whole voyages of 2 to 8 players through seat menus alone, on a real table in memory."""

import time
from concurrent.futures import ProcessPoolExecutor
from random import Random
from statistics import median

from pi_app.games.atlantis.game import GAME
from pi_app.players.stories.keepsake_pdf import keepsake_pdf
from pi_app.simulator.bots.atlantis import choose
from tests.games.atlantis.voyages import check_invariants, play_voyage

VOYAGES = 200


def sail(seed):
    began = time.process_time()
    story, presses = play_voyage(2 + seed % 7, choose, Random(seed))
    check_invariants(story.state.tale)
    return story.state.tale, presses, time.process_time() - began


def main():
    with ProcessPoolExecutor() as cores:
        tales, presses, seconds = zip(*cores.map(sail, range(VOYAGES)), strict=True)
    arrivals = [tale.play for tale in tales if tale.play.arrived]
    print(f"voyages finished: {len(tales)} (target {VOYAGES})")
    print(f"reached Atlantis by the rules: {len(arrivals)} (target: some)")
    print(f"turns to Atlantis: median {median(voyage.turn for voyage in arrivals):.0f}")
    print(f"presses a voyage: median {median(presses):.0f}, most {max(presses)}")
    print(f"CPU time a press, with the seats' screens: {1000 * sum(seconds) / sum(presses):.2f} ms")

    longest, began = max(tales, key=lambda tale: len(tale.play.history)), time.process_time()
    pdf = keepsake_pdf(GAME.keepsake(longest))
    print(f"longest chronicle as a PDF: {time.process_time() - began:.1f} s of CPU, {len(pdf) // 1024} kB")


if __name__ == "__main__":
    main()
