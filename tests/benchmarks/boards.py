"""Drawing the shipped map, and tracing maps. Give board folders with a picture to trace those too."""

import gzip
import resource
import sys
import time
from pathlib import Path

import cv2
import numpy as np

from pi_app.boards.drawing import map_picture, map_svg
from pi_app.boards.folder import read_board
from pi_app.vision.pictures import decode
from pi_app.vision.tracing.first_draft import first_draft
from tests.vision.tracing import unrelated
from tests.vision.tracing.painter import Score, painted_map, score

# No test uses these seeds, and no threshold was chosen on them.
SEEDS = range(1000, 1008)


def timed(work):
    start = time.process_time()
    return work(), time.process_time() - start


def trace(title, maps):
    scores, cities, routes, seconds = [], 0, 0, []
    for picture, board in maps:
        draft, took = timed(lambda picture=picture, board=board: first_draft(picture, board))
        scores.append(score(draft, board))
        cities, routes, seconds = cities + len(board.cities), routes + len(board.routes), [*seconds, took]
    total = Score(*map(sum, zip(*scores, strict=True)))
    # Each slip takes one tap to mend, or two if it is a route.
    taps = 3 * cities - total.dots - total.paints - total.whites + total.false_dots
    taps += 2 * (routes - total.kinds + total.false_routes)
    print(
        f"{title}: {total.dots}/{cities} dots and {total.false_dots} false; {total.paints} paints right; "
        f"{total.routes}/{routes} routes and {total.false_routes} false; {total.kinds} of the right kind; "
        f"{max(seconds):.1f} s at most; {taps / len(scores):.0f} taps a map to mend "
        f"(with no finder, {(2 * cities + 2 * routes) / len(scores):.0f})"
    )


def main():
    cv2.setNumThreads(1)
    shipped = read_board()
    board, files = shipped.board, shipped.files
    (svg, first), (_, again) = (timed(lambda: map_svg(board, board, files)) for _ in range(2))
    print(f"map_svg: {len(gzip.compress(svg.encode())) / 1000:.0f} kB gzipped (target 120); ", end="")
    print(f"{first:.2f} s at first, then {again:.2f} s")
    picture, took = timed(lambda: map_picture(board, files))
    print(f"map_picture: {took:.1f} s")
    trace("The shipped map", [(decode(picture), board)])
    print(f"Most memory so far: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")
    for path in sys.argv[1:]:
        folder = read_board(Path(path))
        trace(folder.board.name, [(decode(map_picture(folder.board, folder.files)), folder.board)])
    trace(f"{len(SEEDS)} made-up painted maps", (painted_map(board, seed) for seed in SEEDS))
    others = [kind(np.random.default_rng(seed)) for kind in unrelated.MADE_UP for seed in SEEDS[:4]]
    fooled = sum(bool(first_draft(picture, board).dots) for picture in others)
    print(f"Made-up pictures of other things in which it finds dots: {fooled} of {len(others)} (target 0)")


if __name__ == "__main__":
    main()
