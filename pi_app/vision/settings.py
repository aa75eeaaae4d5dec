"""The [camera] section of settings.toml."""

from __future__ import annotations

from typing import Annotated

from msgspec import Meta, Struct


class CameraSettings(Struct, frozen=True, forbid_unknown_fields=True):
    width: Annotated[int, Meta(ge=320, le=2600)] = 1920
    height: Annotated[int, Meta(ge=240, le=2600)] = 1080
    frames_a_second: Annotated[int, Meta(ge=2, le=30)] = 10
    # Camera Module 3's full field of view. It focuses once at the start, so that it does not refocus on hands.
    rpicam_options: tuple[str, ...] = ("--mode", "2304:1296", "--autofocus-mode", "auto")
