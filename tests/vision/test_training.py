"""The parts of training/ that need no PyTorch, and that the shipped weights fit what it draws."""

import numpy as np

from pi_app.vision.finder import BARE_SCORE, NETWORK
from pi_app.vision.network import network_input
from training.datasets import LEVELS_A_TONE, finder_examples

UNUSED_SEED, COUNT = 1000, 200


def test_a_seed_always_draws_the_same_examples():
    np.testing.assert_equal(finder_examples(1, 10), finder_examples(1, 10))


def test_the_shipped_finder_answers_scenes_that_it_was_not_trained_on():
    examples = finder_examples(UNUSED_SEED, COUNT)

    outputs, _ = NETWORK(network_input(*np.split(examples["patches"] / LEVELS_A_TONE, 2, axis=3)), examples["context"])

    scores = np.logaddexp.reduce(outputs[..., :2].reshape(COUNT, -1, 2), axis=1)
    kinds = np.column_stack([np.full(COUNT, BARE_SCORE), scores]).argmax(axis=1)
    assert examples["allowed"][np.arange(COUNT), kinds].mean() > 0.85
