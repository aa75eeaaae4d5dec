"""The expected colour of each kind of sticker: from taught examples, or else from the board's own colours."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from pi_app.vision.arrays import DARKEST, Array, length, linear, tone

BLACK = "#303030"
SAME_COLOUR = 0.14
"""An untaught kind whose listed colour is this near a taught look, in tones, is out of the running."""
LOOK_ALIKE = 3.5
"""Two kinds that are fewer standard deviations apart than this would be confused about once in 25 readings."""
MISLABELLED = 5
"""A taught look that is further than this many standard deviations from its kind counts as if it were this far."""
EXAMPLES_TO_HALVE_UNTAUGHT = 20
"""The more that has been taught, the less likely it is that the refs own the stickers that were left out."""
TAIL = 8
"""Degrees of freedom of the t distribution. Its long tail allows for light that was misjudged."""
T_CONSTANT = 3.45
"""The logarithm of that distribution's normalising constant, in four dimensions."""
ANYTHING_ELSE = -3.5
"""The log density of a look that is no sticker's."""
# Standard deviations of a look: from noise, and from misjudging the light's level, its tint and the glare.
NOISE, LEVEL, TINT, VEIL = 0.018, 0.07, 0.04, 0.012
REFITS = 3
MEASURING_ERROR = 0.025
"""A further standard deviation in play, where the light is seldom as even as in a lesson."""
# How many stickers' worth of trust goes to each assumption, against what is seen.
TRUST_IN_SPREAD, TRUST_IN_LIGHT, TRUST_IN_LESSONS = 5, 3, 4

LookAlikes = list[tuple[str | None, str | None]]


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
        if any((mean[:3] < _printed(BLACK)[:3]).all() for mean in known):
            # A concept that was taught as darker still has taken black for itself.
            means.pop(None, None)
        self.kinds = list(means)
        self._means = np.array(list(means.values()))
        self._taught = np.array([kind in looks for kind in self.kinds])
        self._spreads = np.array([_spread(kind, mean, looks.get(kind or "")) for kind, mean in means.items()])
        in_play = self._spreads + MEASURING_ERROR**2 * np.eye(4)
        self._precision, self._volume = np.linalg.inv(in_play), np.linalg.slogdet(in_play)[1] / 2
        left_out = 1 / (1 + sum(map(len, looks.values())) / EXAMPLES_TO_HALVE_UNTAUGHT)
        self._expected = np.log([1 if kind is None or kind in looks else left_out for kind in self.kinds])

    def fits(self, looks: Array, covered: Array | None = None) -> Array:
        """The log density under each kind of each sticker, which has a row of looks that are equally likely.

        With `covered`, the kinds are first refitted to those stickers' first looks.
        """
        means = np.broadcast_to(self._means, (len(looks), *self._means.shape))

        def log_density() -> Array:
            away = looks.swapaxes(0, 1)[:, :, None] - means
            distance = np.einsum("lnki,kij,lnkj->lnk", away, self._precision, away, optimize=True)
            tails = np.logaddexp.reduce(-(TAIL + 4) / 2 * np.log1p(distance / TAIL)) - np.log(len(distance))
            return np.asarray(self._expected - self._volume - T_CONSTANT + tails)

        if covered is not None:
            for _ in range(REFITS):
                means = self._refit(looks[:, 0], shares(log_density()) ** 2 * covered[:, None])
        return log_density()

    def look_alikes(self) -> LookAlikes:
        """Pairs of taught kinds that would often be mistaken for each other."""
        pairs = []
        for one, other in combinations(range(len(self.kinds)), 2):
            away, spread = self._means[one] - self._means[other], (self._spreads[one] + self._spreads[other]) / 2
            settled = all(self._taught[at] or self.kinds[at] is None for at in (one, other))
            if settled and away @ np.linalg.solve(spread, away) < LOOK_ALIKE**2:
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
    trust = np.minimum(1, MISLABELLED**2 / (np.einsum("ni,ij,nj->n", away, np.linalg.inv(spread), away) + 1e-9))
    return np.asarray(
        (TRUST_IN_SPREAD * spread + (away.T * trust) @ away) / (TRUST_IN_SPREAD + len(looks)) * (1 + 1 / len(looks))
    )
