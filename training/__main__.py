"""python -m training: draws the examples, trains the sticker finder and writes its weights."""

from __future__ import annotations

from pathlib import Path

import click
import cv2
import numpy as np
from threadpoolctl import threadpool_limits

from pi_app.vision.network import WEIGHTS
from training.datasets import finder_examples
from training.fitting import fit

SEEDS, EXAMPLES_A_SEED, STEPS = 40, 2000, 12000
"""How the shipped weights were made."""


@click.command()
@click.option("--out", type=click.Path(exists=True, path_type=Path), default=WEIGHTS, help="The weights' folder.")
def main(out: Path) -> None:
    """Train the camera's sticker finder. It takes about twelve minutes on one core."""
    # On one thread, sums are always taken in the same order, so that a run can be repeated exactly.
    cv2.setNumThreads(1)
    threadpool_limits(1)
    with click.progressbar(range(SEEDS), label="Drawing") as seeds:
        parts = [finder_examples(seed, EXAMPLES_A_SEED) for seed in seeds]
    examples = {name: np.concatenate([part.pop(name) for part in parts]) for name in list(parts[0])}
    np.savez(out / "finder.npz", **fit(examples, STEPS))


if __name__ == "__main__":
    main()
