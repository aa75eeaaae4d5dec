"""Runs a small convolutional network in NumPy. `training/` makes its weights."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pi_app.base.files import digest_of
from pi_app.vision.arrays import Array

WEIGHTS = Path(__file__).with_name("weights")
BATCH = 16
"""Patches are run this many at a time, which keeps the working arrays within the processor's cache."""
MIDDLE_TONE, TONE_GAIN, DIFFERENCE_GAIN = 0.55, 2, 4
"""They bring the inputs to about unit size."""


class Layer(NamedTuple):
    """A convolution and a ReLU. A `residual` layer adds its result to its input."""

    channels: int
    kernel: int
    stride: int = 1
    padding: int = 0
    dilation: int = 1
    residual: bool = False


def network_input(seen: Array, bare: Array) -> Array:
    """Six channels, from the tones of two patches: what is seen, and how it differs from the bare map."""
    return np.concatenate([TONE_GAIN * (seen - MIDDLE_TONE), DIFFERENCE_GAIN * (seen - bare)], axis=3, dtype=np.float32)


class Network:
    """Layers in a row, then a linear head. `context` is a second input, which joins after `joins_after` layers."""

    def __init__(self, name: str, layers: Sequence[Layer], joins_after: int) -> None:
        self.name, self.layers, self.joins_after = name, layers, joins_after

    @property
    def digest(self) -> str:
        """It changes whenever the network is trained again."""
        return digest_of((WEIGHTS / f"{self.name}.npz").read_bytes())

    def __call__(self, patches: Array, context: Array) -> tuple[Array, Array]:
        """The head's outputs and the last layer's, each by patch, row, column and channel."""
        weights, batches = _weights(self.name), []
        for start in range(0, len(patches), BATCH):
            values = patches[start : start + BATCH]
            for number, layer in enumerate(self.layers):
                if number == self.joins_after:
                    values = values + context[start : start + BATCH].astype(np.float32) @ weights["context"]
                result = np.maximum(_convolve(values, layer, weights[f"kernel{number}"]) + weights[f"bias{number}"], 0)
                values = values + result if layer.residual else result
            batches.append(values)
        hidden = np.concatenate(batches)
        return hidden @ weights["head"] + weights["head_bias"], hidden


@cache
def _weights(name: str) -> dict[str, Array]:
    with np.load(WEIGHTS / f"{name}.npz") as stored:
        return dict(stored)


def _convolve(values: Array, layer: Layer, kernel: Array) -> Array:
    margin, span = (layer.padding, layer.padding), layer.dilation * (layer.kernel - 1) + 1
    padded = np.pad(values, ((0, 0), margin, margin, (0, 0)))
    windows = sliding_window_view(padded, (span, span), axis=(1, 2))
    taps = windows[:, :: layer.stride, :: layer.stride, :, :: layer.dilation, :: layer.dilation]
    columns = taps.transpose(0, 1, 2, 4, 5, 3).reshape(-1, len(kernel))
    return np.asarray(columns @ kernel).reshape(*taps.shape[:3], -1)
