"""The event that the table is at: its name, and the time zone in which its times are shown."""

from __future__ import annotations

import logging
from functools import cache
from pathlib import Path
from zoneinfo import ZoneInfo, available_timezones

from msgspec import Struct

from pi_app.base.store import DamagedFile, JsonStore
from pi_app.games.interface import Refusal
from pi_app.games.names import LONGEST_NAME

FILE = "event.json"

log = logging.getLogger(__name__)


class EventDetails(Struct, frozen=True):
    """Each is empty until a ref gives it. `time_zone` is an IANA name, such as "Europe/London"."""

    name: str = ""
    time_zone: str = ""


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def read_details(folder: Path) -> EventDetails:
    """The details stored in a data folder. A damaged file counts as none, since they take a moment to enter again."""
    try:
        return JsonStore(folder / FILE, EventDetails).read() or EventDetails()
    except DamagedFile as error:
        log.warning("%s is damaged (%s). Enter the event's name and time zone again.", folder / FILE, error.cause)
        return EventDetails()


def leave_unnamed(folder: Path, data: Path) -> None:
    """Give the game in `folder`, which is to replace the one in `data`, that one's time zone and not its name."""
    JsonStore(folder / FILE, EventDetails).write(EventDetails(time_zone=read_details(data).time_zone))


class LiveEvent:
    """The event whose game is in a data folder."""

    def __init__(self, data: Path) -> None:
        self._data = data
        self.details = read_details(data)

    @property
    def name(self) -> str:
        return self.details.name

    @property
    def zone(self) -> ZoneInfo:
        """UTC until a ref has chosen a zone, or if this computer does not know the one that was stored."""
        chosen = self.details.time_zone
        return ZoneInfo(chosen if chosen and chosen in time_zones() else "UTC")

    def set(self, name: str, time_zone: str) -> None:
        """Raises `Refusal` or `NotStored`, and then nothing has changed."""
        name = " ".join(name.split())
        if not 0 < len(name) <= LONGEST_NAME:
            raise Refusal("bad_name", f"Give the event a name of up to {LONGEST_NAME} characters.")
        if time_zone not in time_zones():
            raise Refusal("unknown_time_zone", "That is no time zone. Choose one from the list, such as Europe/London.")
        JsonStore(self._data / FILE, EventDetails).write(details := EventDetails(name, time_zone))
        self.details = details
