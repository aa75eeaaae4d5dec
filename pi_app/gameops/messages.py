"""What a table and the console say to each other, under wondertable/TABLE/."""

from __future__ import annotations

from msgspec import field

from pi_app.gameops.alerts import Note
from pi_app.gameops.stored import Versioned
from pi_app.gameops.watch import Vitals

PULSE, BULLETIN, PRESENCE, ANSWERS = "pulse", "bulletin", "presence", "answers"
ONLINE, OFFLINE = b"online", b"offline"
PULSE_SECONDS = 5.0


class Pulse(Versioned, frozen=True):
    """Sent at each change, and every `PULSE_SECONDS`. `origin` tells one data folder from another."""

    origin: str
    now: float
    wall: float | None
    vitals: Vitals


class Answers(Versioned, frozen=True):
    """What the console holds that the table has yet to confirm. `acknowledged` has each key's note."""

    received: frozenset[str] = frozenset()
    acknowledged: dict[str, Note] = field(default_factory=dict)
