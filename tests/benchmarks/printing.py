"""How long the kit takes to make, and how well the camera reads it: python -m tests.benchmarks.printing"""

import resource
from collections import Counter

import cv2

from pi_app.boards.folder import read_board
from pi_app.pdf.maker import PdfMaker
from pi_app.printing.kit import KitItem
from pi_app.vision.reader import Reader
from tests.printing.printouts import photographed, played_on, printed, punched

JOBS = [("map", "a0"), ("map", "a4"), ("map", "letter"), ("stickers", "a4"), ("slips", "a4"), ("crib", "a4")]
SEEDS = range(1000, 1010)


def main():
    cv2.setNumThreads(1)
    folder, pdfs, spent = read_board(), {}, 0
    for job in JOBS:
        pdfs[job] = PdfMaker().make(KitItem(*job, folder.board, dict(folder.files)))
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        seconds, spent = used.ru_utime + used.ru_stime - spent, used.ru_utime + used.ru_stime
        print(f"{' on '.join(job)}: {seconds:.1f} s of processor, {len(pdfs[job]) / 1000:.0f} kB")
    print(f"Most memory for one PDF: {used.ru_maxrss / 1024:.0f} MB, in a process of its own")

    reader, tally = Reader(folder.board, folder.files), Counter()
    sheet, stickers = printed(pdfs["map", "a0"])[0], punched(folder.board, pdfs["stickers", "a4"])
    for seed in SEEDS:
        played, truth = played_on(folder.board, sheet, stickers, seed)
        for city, answer in reader.read(photographed(played, seed)).reading.items():
            tally["right" if answer == truth[city] else "unsure" if answer == "?" else "wrong"] += 1
    print(
        f"Read untaught in {len(SEEDS)} frames: {tally['right']} right, {tally['unsure']} unsure, "
        f"{tally['wrong']} wrong (target: none wrong)"
    )


if __name__ == "__main__":
    main()
