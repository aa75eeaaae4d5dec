"""Pushing alerts through Apprise, at least once each."""

from __future__ import annotations

import hashlib
import logging
import threading
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import Struct, field

from pi_app.base.errors import NotStored, Problem
from pi_app.base.health import Health
from pi_app.base.store import JsonStore
from pi_app.gameops.alerts import Alert, read_or_set_aside
from pi_app.gameops.monitor import LocalMonitor

FILE = "pushed.json"
TIMEOUT_SECONDS = 10
RETRY_SECONDS = 4

log = logging.getLogger(__name__)


class GameOpsSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The `[gameops]` section."""

    push: Literal["calls", "all"] = "calls"


class PushLog(Struct, frozen=True):
    """The keys of the messages that each target has been sent or is to skip, by a digest of its URL."""

    done: dict[str, frozenset[str]] = field(default_factory=dict)


class PushMessage(NamedTuple):
    key: str
    title: str
    body: str
    kind: str
    wanted: bool = True


class PushTarget:
    """One Apprise URL. It holds a password, so it is never shown, logged or stored."""

    def __init__(self, url: str, number: int) -> None:
        import apprise

        # Its log would repeat at each retry. `send` reports each trouble once.
        logging.getLogger("apprise").propagate = False
        self._apprise = apprise.Apprise()
        if not self._apprise.add(url):
            raise Problem(f"--alert number {number} is not a URL that Apprise knows. One looks like ntfys://TOPIC.")
        self.name = f"Push {number} ({next(iter(self._apprise)).service_name})"
        self.digest = hashlib.sha256(url.encode()).hexdigest()[:16]
        self._health = Health(self.name, "ok", "Nothing has been pushed since the table started.")

    def health(self) -> Health:
        return self._health

    def send(self, message: PushMessage) -> bool:
        body, title, kind = message.body, message.title, message.kind
        with self._apprise.notify(body, title, kind, body_format="text", timeout=TIMEOUT_SECONDS) as result:
            delivered = bool(result)
        if delivered:
            self._health = Health(self.name, "ok", "The last push was delivered.")
        elif self._health.status != "trouble":
            self._health = Health(self.name, "trouble", "The last push failed. Check the internet and its --alert URL.")
            log.warning("%s: %s", self.name, self._health.detail)
        return delivered


class PushNotifier:
    """Sends alerts to every push target, and retries until each is delivered."""

    def __init__(self, monitor: LocalMonitor, urls: Sequence[str], folder: Path, *, everything: bool) -> None:
        self.targets = [PushTarget(url, number) for number, url in enumerate(dict.fromkeys(urls), start=1)]
        self._monitor = monitor
        self._everything = everything
        self._store = JsonStore(folder / FILE, PushLog)
        self._lock = threading.Lock()
        # A target that is added halfway through the event is sent only the alerts that are still open.
        past = frozenset(
            message.key for message in self._messages(each for each in monitor.alerts.all() if not each.open)
        )
        self._done = {target.digest: past for target in self.targets} | read_or_set_aside(self._store).done

    def run(self, target: PushTarget, stopping: threading.Event) -> None:
        changes = self._monitor.table.changes
        while not stopping.is_set():
            seen = changes.count
            if self.deliver(target):
                changes.wait(seen, RETRY_SECONDS)
            else:
                stopping.wait(RETRY_SECONDS)

    def deliver(self, target: PushTarget) -> bool:
        """Send `target` its pending messages in order, and return whether all were delivered."""
        while message := self._next(target):
            if message.wanted and not target.send(message):
                return False
            # On a full disk, memory still stops repeats until the next restart.
            with self._lock, suppress(NotStored):
                self._done[target.digest] |= {message.key}
                self._store.write(PushLog(self._done))
        return True

    def test(self) -> list[Health]:
        message = PushMessage("test", f"{self._monitor.name}: test", "Alerts from this table reach you here.", "info")
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda target: target.send(message), self.targets))
        return [target.health() for target in self.targets]

    def _next(self, target: PushTarget) -> PushMessage | None:
        done = self._done[target.digest]
        pending = (alert for alert in self._monitor.alerts.all() if _last_key(alert) not in done)
        return next((message for message in self._messages(pending) if message.key not in done), None)

    def _messages(self, alerts: Iterable[Alert]) -> Iterator[PushMessage]:
        name, now = self._monitor.name, self._monitor.table.clock.now()
        for alert in alerts:
            wanted = alert.call or self._everything
            # Even a push that seemed to fail may have arrived, so its retraction is sent regardless.
            if alert.stage == "retracted":
                body = f"The ref undid the command behind this alert: {alert.text}"
                yield PushMessage(_last_key(alert), f"{name}: alert retracted", body, "info", wanted)
                continue
            late = f" This was {minutes} min ago." if (minutes := int((now - alert.at) // 60)) else ""
            title, kind = ("GameOps is called", "failure") if alert.call else ("notice", "warning")
            yield PushMessage(alert.key, f"{name}: {title}", f"{alert.text} ({alert.cause}){late}", kind, wanted)


def _last_key(alert: Alert) -> str:
    return f"{alert.key}-retracted" if alert.stage == "retracted" else alert.key
