"""Pushing alerts through Apprise, at least once each."""

from __future__ import annotations

import hashlib
import logging
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from enum import IntEnum
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import Struct, field

from pi_app.base.errors import NotStored, Problem
from pi_app.base.health import Health
from pi_app.base.store import JsonStore
from pi_app.base.threads import Work
from pi_app.gameops.alerts import Alert
from pi_app.gameops.monitor import LocalMonitor
from pi_app.gameops.stores import read_or_set_aside
from pi_app.games.interface import Malformed, Refusal

FILE, TARGETS_FILE = "pushed.json", "push-targets.json"
TIMEOUT_SECONDS = 10
RETRY_SECONDS = 4
MOST_TARGETS = 10
LONGEST_URL = 1000
EXAMPLE = "One looks like ntfys://TOPIC."

log = logging.getLogger(__name__)


class Urgency(IntEnum):
    QUIET = 0
    NOTICE = 1
    CALL = 2


# What each service calls each urgency. Apprise takes a priority only from the URL.
PRIORITIES = {
    "ntfy": ("low", "default", "max"),
    "Gotify": ("low", "normal", "emergency"),
    "Pushover": ("moderate", "normal", "emergency"),
}


class GameOpsSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The `[gameops]` section."""

    push: Literal["calls", "all"] = "calls"


class PushLog(Struct, frozen=True):
    """The keys of the messages that each target has been sent or is to skip, by a digest of its URL."""

    done: dict[str, frozenset[str]] = field(default_factory=dict)


class AddedTargets(Struct, frozen=True):
    """The URLs that were added on the page."""

    urls: tuple[str, ...] = ()


class PushMessage(NamedTuple):
    key: str
    title: str
    body: str
    kind: str
    urgency: Urgency
    wanted: bool = True


class PushTarget:
    """One Apprise URL. It holds a password, so it is never shown or logged. One that is not `usable` is in trouble."""

    def __init__(self, url: str, number: int, *, removable: bool = False) -> None:
        import apprise

        # Its log would repeat at each retry. `send` reports each trouble once.
        logging.getLogger("apprise").propagate = False
        self.url, self.number, self.removable = url, number, removable
        self.digest = hashlib.sha256(url.encode()).hexdigest()[:16]
        service = next((str(each.service_name) for each in apprise.Apprise(url)), None)
        self.usable = service is not None
        self.name = f"Push {number} ({service or 'unknown'})"
        urls = [_with_priority(url, priority) for priority in PRIORITIES.get(service or "", ())] or [url] * len(Urgency)
        self._senders = [apprise.Apprise(each) for each in urls]
        self._health = Health(self.name, "ok", "Nothing has been pushed since the table started.")
        if not self.usable:
            self._health = Health(self.name, "trouble", f"It is not a URL that Apprise knows. {EXAMPLE}")

    def health(self) -> Health:
        return self._health

    def require_usable(self) -> None:
        if not self.usable:
            raise Problem(f"Alert {self.number} is not a URL that Apprise knows. {EXAMPLE}")

    def send(self, message: PushMessage) -> bool:
        if not self.usable:
            return False
        sender, body, title, kind = self._senders[message.urgency], message.body, message.title, message.kind
        with sender.notify(body, title, kind, body_format="text", timeout=TIMEOUT_SECONDS) as result:
            delivered = bool(result)
        if delivered:
            self._health = Health(self.name, "ok", "The last push was delivered.")
        elif self._health.status != "trouble":
            self._health = Health(self.name, "trouble", "The last push failed. Check the internet and its URL.")
            log.warning("%s: %s", self.name, self._health.detail)
        return delivered


def _with_priority(url: str, priority: str) -> str:
    """Of two priorities in a URL, Apprise takes the last."""
    return f"{url}{'&' if '?' in url else '?'}priority={priority}"


class PushNotifier:
    """Sends alerts to every push target, and retries until each is delivered.

    The targets are `urls`, from the settings, and those added on the page. `start_worker` is given each one's loop.
    """

    def __init__(
        self,
        monitor: LocalMonitor,
        urls: Sequence[str],
        folder: Path,
        start_worker: Callable[[str, Work], object],
        *,
        everything: bool,
    ) -> None:
        self.targets: tuple[PushTarget, ...] = ()
        self.everything = everything
        self._monitor = monitor
        self._start_worker = start_worker
        self._store = JsonStore(folder / FILE, PushLog)
        self._added = JsonStore(folder / TARGETS_FILE, AddedTargets)
        self._lock = threading.Lock()
        self._done = read_or_set_aside(self._store).done
        for number, url in enumerate(dict.fromkeys([*urls, *read_or_set_aside(self._added).urls]), start=1):
            self._enlist(PushTarget(url, number, removable=url not in urls))

    def start(self) -> None:
        for target in self.targets:
            self._start(target)

    def health(self) -> list[Health]:
        return [target.health() for target in self.targets]

    def urls(self) -> list[str]:
        return [target.url for target in self.targets]

    def add(self, typed: str) -> None:
        """Raises `Refusal` or `NotStored`."""
        url = typed.strip()
        with self._lock:
            if url in self.urls():
                return
            if len(self.targets) >= MOST_TARGETS:
                raise Refusal("too_many_targets", f"A table pushes to at most {MOST_TARGETS} targets. Remove one.")
            if len(url) > LONGEST_URL or len(url.split()) != 1:
                raise Malformed("bad_url", f"Give one URL, of up to {LONGEST_URL:,} characters. {EXAMPLE}")
            target = PushTarget(url, max((each.number for each in self.targets), default=0) + 1, removable=True)
            if not target.usable:
                raise Malformed("bad_url", f"That is not a URL that Apprise knows. {EXAMPLE}")
            self._save_targets([*self.targets, target])
            self._done.pop(target.digest, None)
            self._enlist(target)
            self._start(target)

    def remove(self, digest: str) -> None:
        with self._lock:
            if any(target.digest == digest and not target.removable for target in self.targets):
                raise Refusal("in_settings", "That target is in the table's settings or its --alert. Remove it there.")
            self._save_targets(kept := tuple(target for target in self.targets if target.digest != digest))
            self.targets = kept

    def deliver(self, target: PushTarget) -> bool:
        """Send `target` its pending messages in order, and return whether all were delivered."""
        while message := self._next(target):
            if message.wanted and not target.send(message):
                return False
            # On a full disk, memory still stops repeats until the next restart.
            with self._lock, suppress(NotStored):
                self._done[target.digest] = self._done.get(target.digest, frozenset()) | {message.key}
                self._store.write(PushLog(self._done))
        return True

    def test(self, digest: str | None = None) -> list[Health]:
        """Test one target, or all. It is as loud as a call, to show whether a call would wake anyone."""
        title, body = f"{self._monitor.name}: test", "Alerts from this table reach you here."
        chosen = [target for target in self.targets if digest in (None, target.digest)]
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda target: target.send(PushMessage("test", title, body, "info", Urgency.CALL)), chosen))
        return [target.health() for target in chosen]

    def _enlist(self, target: PushTarget) -> None:
        # A target that is added halfway through the event is sent only the alerts that are still open.
        past = self._messages(alert for alert in self._monitor.alerts.all() if not alert.open)
        self._done.setdefault(target.digest, frozenset(message.key for message in past))
        self.targets += (target,)

    def _start(self, target: PushTarget) -> None:
        if target.usable:
            self._start_worker(target.name, partial(self._run, target))

    def _save_targets(self, targets: Iterable[PushTarget]) -> None:
        self._added.write(AddedTargets(tuple(target.url for target in targets if target.removable)))

    def _run(self, target: PushTarget, stopping: threading.Event) -> None:
        changes = self._monitor.table.changes
        while not stopping.is_set() and target in self.targets:
            seen = changes.count
            if self.deliver(target):
                changes.wait(seen, RETRY_SECONDS)
            else:
                stopping.wait(RETRY_SECONDS)

    def _next(self, target: PushTarget) -> PushMessage | None:
        done = self._done.get(target.digest, frozenset())
        pending = (alert for alert in self._monitor.alerts.all() if _last_key(alert) not in done)
        return next((message for message in self._messages(pending) if message.key not in done), None)

    def _messages(self, alerts: Iterable[Alert]) -> Iterator[PushMessage]:
        name, now = self._monitor.name, self._monitor.table.clock.now()
        for alert in alerts:
            wanted, urgency = alert.call or self.everything, Urgency.QUIET if alert.quiet else Urgency.NOTICE
            # Even a push that seemed to fail may have arrived, so its retraction is sent regardless.
            if alert.stage == "retracted":
                body = f"The ref has taken this alert back: {alert.text}"
                yield PushMessage(_last_key(alert), f"{name}: alert retracted", body, "info", urgency, wanted)
                continue
            late = f" This was {minutes} min ago." if (minutes := int((now - alert.at) // 60)) else ""
            body = f"{alert.text} ({alert.cause}){late}"
            if alert.call:
                yield PushMessage(alert.key, f"{name}: GameOps is called", body, "failure", Urgency.CALL)
            else:
                yield PushMessage(alert.key, f"{name}: notice", body, "warning", urgency, wanted)


def _last_key(alert: Alert) -> str:
    return f"{alert.key}-retracted" if alert.stage == "retracted" else alert.key
