"""Checks the camera's view for bad light, blur and framing, and gives advice on fixing each."""

from __future__ import annotations

from typing import Literal

import cv2
import numpy as np
from msgspec import Struct

from pi_app.vision.arrays import Array, blur
from pi_app.vision.pictures import THUMBNAIL_SCALE, Frame
from pi_app.vision.reader import UNFIT_ADVICE, FrameAnalysis

DARKEST_PAPER = 70
ENOUGH_PIXELS_A_STICKER = 12
MOST_BLUR_IN_STICKERS, MOST_BLUR_IN_PIXELS = 0.11, 2.2
REBLUR = 1.5
MOST_NAMED = 3

Code = Literal["no_map", "dark", "bright", "colour", "glare", "blur", "cut_off", "small"]


class AimFault(Struct, frozen=True):
    code: Code
    advice: str


class Aim(Struct, frozen=True):
    """The result of the check. `sharpness` runs from 0 to 100, and rises as the lens comes into focus."""

    faults: list[AimFault]
    sharpness: int
    sticker_pixels: int | None


def check_aim(frame: Frame, analysis: FrameAnalysis | None) -> Aim:
    height, width = frame.picture.shape[:2]
    left, top, right, bottom = 0, 0, width, height
    if analysis and analysis.out_of_view.mean() < 0.5:
        spots = analysis.spots[~analysis.out_of_view]
        left, top = np.maximum(spots.min(axis=0) - 32, 0).astype(int).tolist()
        right, bottom = (spots.max(axis=0) + 32).astype(int).tolist()
    levels = frame.thumbnail[
        top // THUMBNAIL_SCALE : bottom // THUMBNAIL_SCALE, left // THUMBNAIL_SCALE : right // THUMBNAIL_SCALE
    ]
    spread = _blur(cv2.cvtColor(frame.picture[top:bottom, left:right], cv2.COLOR_BGR2GRAY))
    size = float(np.quantile(analysis.sticker_pixels, 0.1)) if analysis else None

    faults = []
    if unfit := "dark" if np.quantile(levels.max(axis=2), 0.9) < DARKEST_PAPER else analysis and analysis.unfit:
        faults.append(AimFault(unfit, UNFIT_ADVICE[unfit]))
    elif spread > (max(MOST_BLUR_IN_STICKERS * size, 1.5) if size else MOST_BLUR_IN_PIXELS):
        faults.append(AimFault("blur", "The picture is blurred. Focus the camera, wipe its lens, and stop it swaying."))
    if analysis and size:
        faults += _faults_at_cities(analysis, size)
    else:
        if (levels.min(axis=2) > 250).mean() > 0.03:
            faults.append(AimFault("glare", "There is glare. Move the lamp to one side, or shade it."))
        faults.append(
            AimFault("no_map", "This game's map is not in view. Aim at all of it, or trace your own map first.")
        )
    return Aim(faults, round(100 / (1 + (spread / 2) ** 2)), round(size) if size else None)


def _faults_at_cities(analysis: FrameAnalysis, size: float) -> list[AimFault]:
    faults = []
    if (in_glare := analysis.in_glare & ~analysis.out_of_view).any() and not analysis.unfit:
        faults.append(
            AimFault("glare", f"Glare hides {_short_list(analysis, in_glare)}. Move the lamp to one side, or shade it.")
        )
    if analysis.out_of_view.any():
        faults.append(
            AimFault(
                "cut_off",
                f"The picture cuts off {_short_list(analysis, analysis.out_of_view)}. Turn or raise the camera.",
            )
        )
    if size < ENOUGH_PIXELS_A_STICKER:
        advice = (
            f"A sticker is only {size:.0f} pixels wide, and needs {ENOUGH_PIXELS_A_STICKER}. Bring the camera closer."
        )
        faults.append(AimFault("small", advice))
    return faults


def _short_list(analysis: FrameAnalysis, which: Array) -> str:
    names = [analysis.cities[at] for at in np.flatnonzero(which)]
    return ", ".join(names[:MOST_NAMED]) + (f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else "")


def _blur(grey: Array) -> float:
    """The width of the steepest edges, in pixels. More blur flattens a sharp edge greatly, and a soft one hardly."""
    slopes = []
    for sigma in (1, float(np.hypot(1, REBLUR))):
        soft = blur(grey.astype(np.float32), sigma)
        slope = cv2.magnitude(cv2.Sobel(soft, -1, 1, 0, ksize=1), cv2.Sobel(soft, -1, 0, 1, ksize=1))
        slopes.append(float(np.quantile(slope[::3, ::3], 0.998)) + 1e-3)
    return float(np.sqrt(max(REBLUR**2 / max((slopes[0] / slopes[1]) ** 2 - 1, 0.01) - 1, 0)))
