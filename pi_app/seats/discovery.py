"""Which ports might hold a box, judged by their USB ids alone, without opening any."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple, Protocol

# The USB bridges on Nanos: FTDI's FT232R on Arduino's own, and WCH's CH340 on most copies.
BRIDGES = {(0x0403, 0x6001), (0x1A86, 0x7523)}


class ListedPort(Protocol):
    device: str
    vid: int | None
    pid: int | None


PortLister = Callable[[], Iterable[ListedPort]]


class Candidate(NamedTuple):
    """`plugging` differs each time that a device is plugged in, even if it gets the same path."""

    path: str
    plugging: int


def system_ports() -> Iterable[ListedPort]:
    from serial.tools.list_ports import comports

    return comports()


def candidates(list_ports: PortLister) -> set[Candidate]:
    found = set()
    for port in list_ports():
        if (port.vid, port.pid) in BRIDGES:
            try:
                found.add(Candidate(port.device, Path(port.device).stat().st_ino))
            except FileNotFoundError:
                continue
    return found
