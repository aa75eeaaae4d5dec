"""What the GameOps page monitors: the table that serves it, or every table on a broker."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, Protocol

from msgspec import Struct, field

from pi_app.base.health import Health, HealthChecks
from pi_app.gameops.alerts import Alert, Alerts
from pi_app.gameops.deeds import FILE as DEEDS_FILE
from pi_app.gameops.deeds import Deed, Deeds
from pi_app.gameops.messages.thread import FILE as MESSAGES_FILE
from pi_app.gameops.messages.thread import LONGEST_MESSAGE, Message
from pi_app.gameops.pictures import PictureName, PictureSources
from pi_app.gameops.play_record import PlayRecorder
from pi_app.gameops.play_stats import PlayStats, play_stats
from pi_app.gameops.presence import Presence, Viewer
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.house_rules import Consequence, Ladder
from pi_app.games.interface import Refusal, Role
from pi_app.table.table import Table

UNNAMED_TABLE = "Wonder Table"
# These files belong to one event, so the next begins with them empty.
EVENT_FILES = (MESSAGES_FILE, DEEDS_FILE)
MOST_OPEN_ALERTS = 50
SETTLED_ALERTS = 5

Level = Literal["calm", "rising", "warning", "call"]


class Shift(Struct, frozen=True):
    """Who is at the table: the `refs` whose pages are open, the characters who are `seated`, and those who wait."""

    refs: tuple[str, ...] = ()
    seated: tuple[str, ...] = ()
    queue: tuple[str, ...] = ()
    paused: bool = False


class TableSummary(Struct, frozen=True):
    """A table's streak, alerts and health, which it sends to the console at each change.

    `unlisted` counts the open alerts that did not fit. They are listed as the others are answered. Release 0.1.0
    sends no `shift`.
    """

    seq: int
    streak: int
    next_failure: tuple[str, ...]
    alerts: tuple[Alert, ...]
    unlisted: int
    health: tuple[Health, ...]
    ladder: Ladder = Ladder()
    shift: Shift | None = None
    deeds: tuple[Deed, ...] = ()

    def levels(self) -> dict[Level, int]:
        """The streak at which each level above calm begins, highest first."""
        ladder = self.ladder
        lowest_rung = min(ladder.rungs.values(), default=None)
        starts: dict[Level, int | None] = {
            "call": ladder.call_gameops,
            "warning": ladder.warning,
            "rising": lowest_rung,
        }
        return {level: streak for level, streak in starts.items() if streak}


class TableStatus(Struct, frozen=True, omit_defaults=True):
    """One table in the page's overview. Every table's is sent at each change, so it is kept small.

    `edition` changes whenever the table's detail does, and `alerts` are those that are open or retracted. Adding
    `offset` to its times puts them on the page's clock. `heard` is when a `lost` table last reported, if that is known.
    `thread` changes whenever its messages do, and `messages` are those that wait for GameOps.
    """

    name: str
    edition: int
    streak: int | None = None
    level: Level = "calm"
    next_failure: str | None = None
    alerts: tuple[Alert, ...] = ()
    unlisted: int = 0
    troubled_devices: tuple[str, ...] = ()
    offset: float = 0
    lost: bool = False
    heard: float | None = None
    trouble: str | None = None
    paused: bool = False
    thread: int | None = None
    messages: tuple[Message, ...] = ()

    @classmethod
    def of(cls, name: str, summary: TableSummary | None, edition: object = None, **connection: Any) -> TableStatus:
        """`edition` is anything hashable that changes when the rest of the table's detail does."""
        if summary is None:
            return cls(name, 0, **connection)
        return cls(
            name=name,
            edition=hash((edition, summary)) % 2**32,
            streak=summary.streak,
            level=next((level for level, streak in summary.levels().items() if summary.streak >= streak), "calm"),
            next_failure=summary.next_failure[-1] if summary.next_failure else None,
            alerts=tuple(alert for alert in summary.alerts if alert.stage != "acknowledged"),
            unlisted=summary.unlisted,
            troubled_devices=tuple(device.name for device in summary.health if device.status == "trouble"),
            paused=bool(summary.shift and summary.shift.paused),
            **connection,
        )


class Overview(Struct, frozen=True):
    tables: tuple[TableStatus, ...]
    trouble: str | None = None


class TableDetail(Struct, frozen=True):
    """All that is known of one table. `returning` has the keys of acknowledgements that it has yet to confirm."""

    summary: TableSummary | None = field(name="vitals")
    play_stats: PlayStats | None = field(name="bulletin")
    returning: tuple[str, ...]
    rungs: dict[Consequence, int]
    levels: dict[Level, int]

    @classmethod
    def of(cls, summary: TableSummary | None, latest: PlayStats | None, returning: tuple[str, ...] = ()) -> TableDetail:
        rungs, levels = (summary.ladder.rungs, summary.levels()) if summary else ({}, {})
        return cls(summary, latest, returning, rungs, levels)


class GameOpsForRefs(Struct, frozen=True):
    """GameOps's part of the ref's page. `thread` changes whenever the messages do, and `waiting` need an answer.

    `call` is the oldest of the refs' own calls that is open, or else their last.
    """

    thread: int
    waiting: tuple[Message, ...]
    call: Alert | None
    watchers: tuple[Viewer, ...]
    longest_message: int = LONGEST_MESSAGE


class Monitor(Protocol):
    """What the GameOps page reads and answers: a `LocalMonitor` or a `Console`."""

    watchers: Presence

    def overview(self) -> Overview: ...

    def detail(self, table: str) -> TableDetail: ...

    def receive(self, table: str, keys: Iterable[str]) -> None: ...

    def acknowledge(self, table: str, notes: Mapping[str, str], sender: str) -> None: ...

    def tick_deed(self, table: str, city: str, holder: str | None) -> None: ...

    def picture(self, table: str, name: PictureName) -> bytes: ...


class LocalMonitor:
    """Monitors the table in this process. There is only one, so the `table` arguments are ignored."""

    def __init__(
        self, name: str, table: Table, folder: Path, checks: HealthChecks, pictures: PictureSources | None = None
    ) -> None:
        self.name = name
        self.table = table
        self.alerts = Alerts(table, folder)
        self.messages = self.alerts.messages
        self.deeds = Deeds(table, folder)
        self.watchers = Presence(table.clock.now)
        self.refs = Presence(table.clock.now)
        self._pictures = pictures or {}
        self.recorder = PlayRecorder(table)
        self._checks = checks
        self._lock = threading.Lock()
        self._latest: tuple[int, PlayStats] | None = None

    def health(self) -> Health:
        """All is not well merely because no call is overdue: somebody must be there to hear the next."""
        health = self.alerts.health()
        if health.status == "ok" and not self.watchers.viewers():
            return Health(health.name, "absent", f"Nobody has GameOps's page open. {health.detail}")
        return health

    def summary(self) -> TableSummary:
        snapshot, alerts = self.table.snapshot, self.alerts.all()
        state = snapshot.state(GAME)
        open_alerts = sorted((alert for alert in alerts if alert.open), key=lambda each: (each.call, not each.quiet))
        settled = sorted((alert for alert in alerts if not alert.open), key=lambda alert: alert.settled or 0)
        disk = [Health("Disk", "trouble", self.table.trouble)] if self.table.trouble else []
        return TableSummary(
            seq=snapshot.seq,
            streak=state.streak,
            next_failure=state.house_rules.ladder.consequences(state.streak + 1),
            alerts=tuple(reversed(settled[-SETTLED_ALERTS:] + open_alerts[-MOST_OPEN_ALERTS:])),
            unlisted=max(0, len(open_alerts) - MOST_OPEN_ALERTS),
            health=(*disk, *self._checks.all()),
            ladder=state.house_rules.ladder,
            shift=Shift(
                refs=tuple(ref.name for ref in self.refs.viewers()),
                seated=tuple(name for _, name in sorted(state.sitters().items())),
                queue=state.waiting(),
                paused=state.paused,
            ),
            deeds=self.deeds.all(),
        )

    def play_stats(self) -> PlayStats:
        with self._lock:
            if self._latest is None or self._latest[0] != self.table.snapshot.seq:
                play = self.recorder.snapshot()
                self._latest = play.snapshot.seq, play_stats(play)
            return self._latest[1]

    def overview(self) -> Overview:
        thread = self.messages.thread
        waiting = thread.waiting_for(Role.GAMEOPS)
        return Overview((TableStatus.of(self.name, self.summary(), thread=thread.edition, messages=waiting),))

    def detail(self, table: str) -> TableDetail:
        return TableDetail.of(self.summary(), self.play_stats())

    def receive(self, table: str, keys: Iterable[str]) -> None:
        self.alerts.receive(keys)

    def acknowledge(self, table: str, notes: Mapping[str, str], sender: str = "GameOps") -> None:
        self.alerts.acknowledge(notes, dict.fromkeys(notes, sender))

    def tick_deed(self, table: str, city: str, holder: str | None) -> None:
        self.deeds.tick({city: holder})

    def picture(self, table: str, name: PictureName) -> bytes:
        if name not in self._pictures:
            raise Refusal("no_picture", "This table has no such picture.")
        return self._pictures[name]()

    def for_refs(self) -> GameOpsForRefs:
        thread, calls = self.messages.thread, self.alerts.refs_calls()
        call = next((call for call in calls if call.open), calls[-1] if calls else None)
        return GameOpsForRefs(thread.edition, thread.waiting_for(Role.REF), call, self.watchers.viewers())
