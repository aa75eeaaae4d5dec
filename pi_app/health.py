"""How each device is doing, in words for a ref."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct


class Health(Struct, frozen=True):
    """A device that is `absent` is not in use, which is no fault. `detail` names the cause and the mend."""

    name: str
    status: Literal["ok", "absent", "trouble"]
    detail: str = ""
