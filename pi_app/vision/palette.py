"""The expected colour of each kind of sticker: from taught examples, or else from the board's own colours."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from pi_app.vision.arrays import DARKEST, Array, length, linear, tone

BLACK = "#303030"
SAME_COLOUR = 0.14
TAIL = 8
"""Degrees of freedom of the t distribution. Its long tail allows for light that was misjudged."""
T_CONSTANT = 3.45
ANYTHING_ELSE = -3.5
"""The log density of a look that is no sticker's."""
# Standard deviations of a look: from noise, and from misjudging the light's level, its tint and the glare.
NOISE, LEVEL, TINT, VEIL = 0.018, 0.07, 0.04, 0.012
MURK = 0.5
# How many stickers' worth of trust goes to each assumption, against what is seen.
TRUST_IN_SPREAD, TRUST_IN_LIGHT, TRUST_IN_LESSONS = 5, 3, 4


class Palette:
    """`kinds` has the concepts, and None for the black sticker that means bare."""

    def __init__(self, colours: Mapping[str, str], taught: Mapping[str, Sequence[Sequence[float]]]) -> None:
        looks = {concept: np.array(taught[concept]) for concept in colours if taught.get(concept)}
        means: dict[str | None, Array] = {concept: np.median(each, axis=0) for concept, each in looks.items()}
        known = list(means.values())
        for kind, colour in [*colours.items(), (None, BLACK)]:
            # The stickers that the refs really own come before the board's list of them.
            if kind not in means and all(length(_printed(colour) - mean) > SAME_COLOUR for mean in known):
                means[kind] = _printed(colour)
        self.kinds = list(means)
        self._means = np.array(list(means.values()))
        self._taught = np.array([kind in looks for kind in self.kinds])
        self._spreads = np.array([_spread(kind, mean, looks.get(kind or "")) for kind, mean in means.items()])
        # The more that has been taught, the less likely it is that the refs own the stickers that were left out.
        left_out = 1 / (1 + sum(map(len, looks.values())) / 20)
        self._expected = np.log([1 if kind is None or kind in looks else left_out for kind in self.kinds])

    def fits(self, looks: Array, murk: Array, covered: Array | None = None) -> Array:
        """The log density of each look under each kind. With `covered`, the kinds are first refitted to those looks."""
        means = np.broadcast_to(self._means, (len(looks), *self._means.shape))
        spreads = self._spreads + (MURK * murk[:, None, None, None]) ** 2 * np.eye(4)
        precision, volume = np.linalg.inv(spreads), np.linalg.slogdet(spreads)[1] / 2

        def log_density() -> Array:
            away = looks[:, None] - means
            distance = np.einsum("nki,nkij,nkj->nk", away, precision, away)
            return np.asarray(self._expected - volume - T_CONSTANT - (TAIL + 4) / 2 * np.log1p(distance / TAIL))

        if covered is not None:
            trust = covered / (1 + (murk / 0.06) ** 2)
            for _ in range(3):
                means = self._refit(looks, shares(log_density()) ** 2 * trust[:, None])
        return log_density()

    def look_alikes(self) -> list[tuple[str | None, str | None]]:
        """Pairs of taught kinds that would often be mistaken for each other."""
        pairs = []
        for one, other in combinations(range(len(self.kinds)), 2):
            away, spread = self._means[one] - self._means[other], (self._spreads[one] + self._spreads[other]) / 2
            settled = all(self._taught[at] or self.kinds[at] is None for at in (one, other))
            if settled and away @ np.linalg.solve(spread, away) < 3.5**2:
                pairs.append((self.kinds[one], self.kinds[other]))
        return pairs

    def _refit(self, looks: Array, belonging: Array) -> Array:
        """Each kind's look in this frame's light, for each city, as all the other cities show it."""
        counts = belonging.sum(axis=0)
        errors = belonging.T @ looks - counts[:, None] * self._means
        # What moves every kind alike is the light's doing, and so moves the kinds that are not on the map too.
        terms = np.column_stack([self._means[:, :3], np.full(len(counts), 0.3)])
        weights = 1 / (1 + counts / 6)
        normal = (terms.T * counts * weights) @ terms + TRUST_IN_LIGHT * np.eye(4)
        shared = terms @ np.linalg.solve(normal, (terms.T * weights) @ errors) * (1, 1, 1, 0)
        own = belonging[..., None] * (looks[:, None] - self._means - shared)
        others = counts - belonging
        return np.asarray(self._means + shared + (own.sum(axis=0) - own) / (others + TRUST_IN_LESSONS)[..., None])


def shares(fits: Array) -> Array:
    """How likely each kind is. What is missing from 1 is the chance of its being none of them."""
    density = np.exp(fits)
    return np.asarray(density / (density.sum(axis=1, keepdims=True) + np.exp(ANYTHING_ELSE)))


def _printed(colour: str) -> Array:
    """No ink is as pure as a screen's colour."""
    light = linear(np.frombuffer(bytes.fromhex(colour[1:]), np.uint8)[::-1].reshape(1, 1, 3).copy()).ravel()
    return np.append(tone(0.015 + 0.95 * light), 0.02)


def _spread(kind: str | None, mean: Array, looks: Array | None) -> Array:
    """The covariance that misjudged light would give, blended with that of the taught looks."""
    colour = mean[:3]
    level, veil = np.append(colour - DARKEST / colour, mean[3]), np.append(0.5 / np.maximum(colour, 0.2), 0)
    apart = np.append(NOISE**2 + (TINT * level[:3]) ** 2 + (0.3 * VEIL * veil[:3]) ** 2, (0.015 + 0.2 * mean[3]) ** 2)
    spread = np.diag(apart) + (LEVEL + min(mean[3], 0.1)) ** 2 * np.outer(level, level) + VEIL**2 * np.outer(veil, veil)
    if looks is None:
        return np.asarray(spread * (1 if kind is None else 2) + np.diag([0, 0, 0, 0.03**2]))
    away = looks - mean
    # A look that was taught under the wrong name must not stretch its kind over another.
    trust = np.minimum(1, 25 / (np.einsum("ni,ij,nj->n", away, np.linalg.inv(spread), away) + 1e-9))
    return np.asarray(
        (TRUST_IN_SPREAD * spread + (away.T * trust) @ away) / (TRUST_IN_SPREAD + len(looks)) * (1 + 1 / len(looks))
    )
