"""Functions that write SVG elements and paths, and the colours that the whole drawing shares."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape
from itertools import pairwise

Point = tuple[float, float]

INK = "#251b12"
PAPER = "#f6ecd2"
GOLD = "#e9b949"
NIGHT = "#1b2440"
SEA_INK = "#14506e"


def number(value: float) -> str:
    return f"{value:.6g}" if abs(value) < 1 else f"{round(value, 1):g}"


def pair(point: Point) -> str:
    return f"{number(point[0])} {number(point[1])}"


def tag(name: str, *children: str, **attributes: str | float) -> str:
    """An element. `stroke_width=2` becomes `stroke-width="2"`, and every value is escaped."""
    written = "".join(
        f' {key.replace("_", "-")}="{escape(value) if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def transformed(at: Point, scale: float, *children: str, **attributes: str | float) -> str:
    """A group that is moved to `at` and scaled."""
    return tag("g", *children, transform=f"translate({pair(at)}) scale({scale:.5g})", **attributes)


def stroke(path: str, colour: str, width: float, **attributes: str | float) -> str:
    return tag("path", d=path, fill="none", stroke=colour, stroke_width=width, **attributes)


def polyline(points: Iterable[Point]) -> str:
    return "M" + " ".join(map(pair, points))


def interpolate(one: Point, other: Point, share: float = 0.5) -> Point:
    return one[0] + (other[0] - one[0]) * share, one[1] + (other[1] - one[1]) * share


def smooth_path(points: Sequence[Point], *, closed: bool) -> str:
    """A smooth path that cuts each corner, in relative steps because they compress well."""
    corners = [*points, *points[:2]] if closed else [points[0], *points, points[-1]]
    joints = [interpolate(one, other) for one, other in pairwise(corners)]
    steps = (
        f"{pair((corner[0] - x, corner[1] - y))} {pair((end[0] - x, end[1] - y))}"
        for corner, ((x, y), end) in zip(corners[1:], pairwise(joints), strict=False)
    )
    return f"M{pair(joints[0])}q{' '.join(steps)}{'z' * closed}"


def mix(colour: str, other: str, share: float) -> str:
    """`colour` blended with a `share` of `other`."""
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + (added - own) * share) for own, added in channels).hex()
