"""The finder in PyTorch, its loss, and the training loop."""

from __future__ import annotations

from collections import defaultdict

import click
import numpy as np
import torch
from torch import Tensor, nn

from pi_app.vision import finder
from pi_app.vision.arrays import Array
from pi_app.vision.bare_map import STICKER
from pi_app.vision.network import Network, network_input
from training.datasets import LEVELS_A_TONE

BATCH, OUTPUTS = 64, 4
MATRIX_RATE, OTHER_RATE, WEIGHT_DECAY, MOMENTUM = 0.012, 0.004, 0.02, 0.93
WARM_UP_STEPS, REPORT_STEPS = 50, 250
CELL = finder.STRIDE / STICKER
IMPOSSIBLE = -1e4


class Model(nn.Module):
    """A `Network`, with batch normalisation that `weights` folds away."""

    def __init__(self, network: Network, context: int, outputs: int) -> None:
        super().__init__()
        self.network = network
        widths = [6, *(layer.channels for layer in network.layers)]
        self.convolutions = nn.ModuleList(
            nn.Conv2d(width, layer.channels, layer.kernel, layer.stride, layer.padding, layer.dilation, bias=False)
            for width, layer in zip(widths, network.layers, strict=False)
        )
        self.norms = nn.ModuleList(nn.BatchNorm2d(width, momentum=0.03) for width in widths[1:])
        self.context = nn.Linear(context, widths[network.joins_after], bias=False)
        self.head = nn.Linear(widths[-1], outputs)
        nn.init.zeros_(self.head.weight)

    def forward(self, patches: Tensor, context: Tensor) -> Tensor:
        values = patches.permute(0, 3, 1, 2)
        for number, layer in enumerate(self.network.layers):
            if number == self.network.joins_after:
                values = values + self.context(context).permute(0, 3, 1, 2)
            result = self.norms[number](self.convolutions[number](values)).relu_()
            values = values + result if layer.residual else result
        return self.head(values.permute(0, 2, 3, 1))

    @torch.no_grad()
    def weights(self) -> dict[str, Array]:
        found = {"context": self.context.weight.T, "head": self.head.weight.T, "head_bias": self.head.bias}
        for number, (convolution, norm) in enumerate(zip(self.convolutions, self.norms, strict=True)):
            scale = norm.weight / (norm.running_var + norm.eps).sqrt()
            found[f"kernel{number}"] = (convolution.weight.permute(2, 3, 1, 0) * scale).flatten(0, 2)
            found[f"bias{number}"] = norm.bias - scale * norm.running_mean
        return {name: np.ascontiguousarray(values.detach().numpy()) for name, values in found.items()}


def augmented(batch: dict[str, Array], rng: np.random.Generator) -> dict[str, Tensor]:
    """The batch mirrored at random, with its colour channels shuffled."""
    order = rng.permutation(3)
    mirrors = [
        (lambda each: each[:, ::-1], np.conj),
        (lambda each: each.swapaxes(1, 2), lambda top: 1j * np.conj(top)),
        (lambda each: each[:, :, ::-1], lambda top: -np.conj(top)),
    ]
    for mirror, move in mirrors:
        if rng.random() < 0.5:
            batch |= {name: mirror(batch[name]) for name in ("patches", "context")} | {"top": move(batch["top"])}
    # The input is linear in the tones, so one product makes it, shuffle included.
    basis = np.vstack([np.eye(6) / LEVELS_A_TONE, np.zeros(6)])[None, None]
    mixed = torch.from_numpy(network_input(basis[..., order], basis[..., order + 3])[0, 0])
    tensors = {name: torch.from_numpy(np.ascontiguousarray(values)) for name, values in batch.items()}
    return tensors | {"patches": tensors["patches"].float() @ (mixed[:6] - mixed[6]) + mixed[6]}


def finder_loss(outputs: Tensor, batch: dict[str, Tensor]) -> tuple[Tensor, dict[str, Tensor]]:
    """One choice among bare, a sticker in each cell, and an obstacle. Any allowed answer counts as right."""
    stickers, obstacles, offsets = outputs.flatten(1, 2).split([1, 1, 2], dim=2)
    away = torch.view_as_real(batch["top"][:, None] - torch.from_numpy(finder.CELLS.ravel())).float()
    near = away.abs().amax(dim=2) < 0.8 * CELL
    bare, obstacle = torch.full([len(outputs)], finder.BARE_SCORE), obstacles[..., 0].logsumexp(1)
    kinds = torch.stack([bare, stickers[..., 0].logsumexp(1), obstacle], dim=1)
    placed = torch.stack([bare, stickers[..., 0].masked_fill(~near, IMPOSSIBLE).logsumexp(1), obstacle], dim=1)
    choice = kinds.logsumexp(1) - placed.masked_fill(~batch["allowed"], IMPOSSIBLE).logsumexp(1)
    miss = ((offsets * CELL - away).abs().sum(dim=2) * near).sum(1) / near.sum(1) * batch["allowed"][:, 1]
    wrong = ~batch["allowed"].gather(1, kinds.argmax(1, keepdim=True))
    return (choice + 2 * miss).mean(), {"choice": choice, "miss": miss, "wrong": wrong.float()}


@torch.no_grad()
def muon_step(matrix: Tensor, velocity: Tensor, rate: float) -> None:
    """Muon (Keller Jordan and others, 2024): momentum, made nearly orthogonal by Newton-Schulz iteration."""
    velocity.lerp_(matrix.grad, 1 - MOMENTUM)
    step = matrix.grad.lerp(velocity, MOMENTUM).flatten(1)
    step /= step.norm() + 1e-7
    for _ in range(4):
        gram = step @ step.T
        step = 3.4445 * step + (2.0315 * gram @ gram - 4.775 * gram) @ step
    matrix.mul_(1 - rate * WEIGHT_DECAY).sub_(step.view(matrix.shape), alpha=rate)


def fit(examples: dict[str, Array], steps: int) -> dict[str, Array]:
    """Train the finder from nothing, and return its weights."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    model, rng = Model(finder.NETWORK, examples["context"].shape[-1], OUTPUTS), np.random.default_rng(steps)
    model.to(memory_format=torch.channels_last)
    velocities = {matrix: torch.zeros_like(matrix) for matrix in model.convolutions.parameters()}
    others = torch.optim.Adam([each for each in model.parameters() if each.dim() < 4])
    totals: defaultdict[str, float] = defaultdict(float)
    for step in range(1, steps + 1):
        pace = min(step / WARM_UP_STEPS, 1.02 - step / steps)
        rows = rng.integers(len(examples["patches"]), size=BATCH)
        batch = augmented({key: values[rows] for key, values in examples.items()}, rng)
        loss, figures = finder_loss(model(batch["patches"], batch["context"]), batch)
        model.zero_grad()
        loss.backward()
        others.param_groups[0]["lr"] = pace * OTHER_RATE
        others.step()
        for matrix, velocity in velocities.items():
            muon_step(matrix, velocity, pace * MATRIX_RATE)
        for key, values in figures.items():
            totals[key] += values.mean().item() / REPORT_STEPS
        if step % REPORT_STEPS == 0:
            click.echo(f"{step}: " + ", ".join(f"{key} {totals.pop(key):.4f}" for key in list(totals)))
    return model.weights()
