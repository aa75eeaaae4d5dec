"""Measures a sticker's colour as it would be in even white light."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from pi_app.vision.arrays import Array, brightness, length, tone
from pi_app.vision.lighting import CorrectedFrame, gain_and_veil
from pi_app.vision.local_lighting import relit_cores
from pi_app.vision.patches import AROUND, CORE, DISTANCE, pixels

RIM = (DISTANCE > 0.62) & (DISTANCE < 0.85)
NOTICEABLE = 0.07
"""A difference of this many tones in the paint is more than noise."""
UNEVEN_SHARE = 0.2
"""Where more of the paint at a sticker's rim than this differs from the bare map, its light may be uneven."""
DARKEST_FLAP, LARGEST_FLAP = 0.6, 0.36
"""A flap is this pale in every channel, and covers less of the core than one half of a two-coloured sticker does."""
NEARLY_BLACK = 0.35
"""A face that is this dark beside its pale part is more likely a black and white sticker than a peeled black one."""
LEAST_PAINTED_SPOT = 0.15
"""A spot has this much more of a colour than the paint round it. The edge of a city's dot has less."""
MOST_OVERFLOW = 0.08
"""Where more of the rim than this is in the sticker's own colour, it is a large piece and not light."""


@dataclass(frozen=True)
class Colours:
    """One row for each place."""

    looks: Array
    """Three guesses: as it is seen, with any change in the paint by it taken for light, and without any pale flap."""
    glare: Array
    """The share of the light round the sticker that is glare."""
    painted: Array
    """Whether the bare map itself has a spot of that colour there, such as an emblem or a dial."""


def measure_colours(frame: CorrectedFrame, middles: Array, covered: Array) -> Colours:
    """Only places that may be `covered` are relit, which takes longer."""
    seen, bare = frame.patches(middles)
    gain, veil = gain_and_veil(pixels(seen, AROUND, 3), pixels(bare, AROUND, 3))
    core, rim = (tone((pixels(seen, part) - veil[:, None]) / gain[:, None]) for part in (CORE, RIM))
    paint, glare = brightness(pixels(bare, AROUND, 3)).mean(axis=1) * brightness(gain), np.maximum(brightness(veil), 0)
    glare = glare / (paint + glare + 1e-3)
    apart = length(rim - tone(pixels(bare, RIM)))
    looks = _looks(core)
    changed = apart > NOTICEABLE
    overflow = changed & (length(rim - looks[:, None, :3]) < apart / 2)
    uneven = covered & (changed.mean(axis=1) > UNEVEN_SHARE) & (overflow.mean(axis=1) < MOST_OVERFLOW)
    relit = looks.copy()
    if uneven.any():
        relit[uneven] = _looks(tone(relit_cores(seen[uneven], bare[uneven])))
    return Colours(np.stack([looks, relit, _without_flaps(core, looks)], axis=1), glare, _painted(bare, looks))


def _painted(bare: Array, looks: Array) -> Array:
    inside, around = (
        (length(tone(pixels(bare, part, 3)) - looks[:, None, :3]) < 2 * NOTICEABLE).mean(axis=1)
        for part in (DISTANCE < 0.5, AROUND)
    )
    return np.asarray(inside - around > LEAST_PAINTED_SPOT)


def _without_flaps(faces: Array, looks: Array) -> Array:
    """A half-peeled sticker shows its white underside over a small part of its face."""
    ranked, count = _darkest_first(faces), faces.shape[1]
    levels, palest = brightness(ranked), ranked[:, -count // 20]
    pale = levels > (levels[:, count // 10, None] + brightness(palest)[:, None]) / 2
    peeled = (palest.min(axis=1) > DARKEST_FLAP) & (pale.mean(axis=1) < LARGEST_FLAP)
    rest = _looks(ranked[:, : round((1 - LARGEST_FLAP) * count)])
    return np.where((peeled & (rest[:, :3].max(axis=1) > NEARLY_BLACK))[:, None], rest, looks)


def _darkest_first(faces: Array) -> Array:
    return np.take_along_axis(faces, np.argsort(brightness(faces), axis=1)[..., None], axis=1)


def _looks(faces: Array) -> Array:
    """The tones of blue, green and red, and the gap between dark and pale that marks foil or a pattern.

    The very darkest and palest pixels are left out: they may be a highlight, or the edge of a sticker beneath.
    """
    ranked, tenth = _darkest_first(faces), faces.shape[1] // 10 + 1
    dark, pale = np.median(ranked[:, tenth : 4 * tenth], axis=1), np.median(ranked[:, -4 * tenth : -tenth], axis=1)
    return np.column_stack([(dark + pale) / 2, brightness(ranked[:, -tenth - 1] - ranked[:, tenth])])
