"""The Mosquitto that a console runs for itself, and the tables that may use it."""

from __future__ import annotations

import os
import pwd
import re
import secrets
import shutil
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec import Struct, field

from pi_app.base.errors import Problem
from pi_app.base.files import write_durably
from pi_app.base.store import JsonStore
from pi_app.gameops.broker import LARGEST_MESSAGE, LOOPBACK, ROOT, BrokerSettings, UserName
from pi_app.gameops.joining.certificates import AUTHORITY, certify, run_tool
from pi_app.gameops.joining.code import Invitation
from pi_app.gameops.pictures import PICTURE_TOPIC, REQUEST_TOPIC
from pi_app.gameops.uplink import ANSWERS_TOPIC, HEARTBEAT_TOPIC, PRESENCE_TOPIC, STATS_TOPIC
from pi_app.games.interface import Malformed, Refusal

FOLDER, USERS_FILE = "broker", "users.json"
CONSOLE_USER = "gameops"
START_SECONDS = 10.0
POLL_SECONDS = 0.5
FROM_TABLES = (HEARTBEAT_TOPIC, STATS_TOPIC, PRESENCE_TOPIC, PICTURE_TOPIC)
TO_TABLES = (ANSWERS_TOPIC, REQUEST_TOPIC)
ACL = (
    *(f"pattern write {ROOT}/%u/{topic}" for topic in FROM_TABLES),
    *(f"pattern read {ROOT}/%u/{topic}" for topic in TO_TABLES),
    f"user {CONSOLE_USER}",
    *(f"topic read {ROOT}/+/{topic}" for topic in FROM_TABLES),
    *(f"topic write {ROOT}/+/{topic}" for topic in TO_TABLES),
)
CONFIG = """\
# Written again at each start.
user {user}
listener {port} {interface}
certfile broker.crt
keyfile broker.key
allow_anonymous false
password_file passwords
acl_file acl
use_username_as_clientid true
persistence true
autosave_interval 30
max_packet_size {largest}
set_tcp_nodelay true
pid_file pid
"""
# What Mosquitto logs when it turns a table away, and what that means. It does not say which table.
REFUSALS = {
    "not authorised": "A table's password was refused. Give it its code again.",
    "alert unknown ca": "A table does not trust this console, so its code is from another. Give it a new one.",
    "alert bad certificate": "A table dialled an address that is not in the certificate. Give it a new code.",
}
# A table dials again every few seconds, so an older refusal has been mended.
REFUSAL_SHOWN_SECONDS = 20
LOG_TAIL_BYTES = 16 * 1024


class Users(Struct, frozen=True):
    """Each password is kept, so that a code can be shown again."""

    passwords: dict[str, str] = field(default_factory=dict)


class OwnBroker:
    """`hosts` are the names and addresses at which tables may reach this computer, the likeliest first."""

    def __init__(self, data: Path, hosts: Sequence[str], port: int) -> None:
        for host in hosts:
            if not re.fullmatch(r"[A-Za-z0-9-]{1,63}(\.[A-Za-z0-9-]{1,63})*", host):
                raise Problem(f'"{host}" is not a host name or an IPv4 address.')
        self.hosts, self.port = tuple(hosts), port
        self._folder = data.resolve() / FOLDER
        self._folder.mkdir(mode=0o700, exist_ok=True)
        self._store = JsonStore(self._folder / USERS_FILE, Users)
        self._passwords = (self._store.read() or Users()).passwords
        self._authority = certify(self._folder, list(dict.fromkeys([*hosts, LOOPBACK[0]])))
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._set_passwords({CONSOLE_USER: secrets.token_hex(16)} | self._passwords)

    def console_settings(self) -> BrokerSettings:
        url, authority = f"mqtts://{LOOPBACK[0]}:{self.port}", f"{FOLDER}/{AUTHORITY}.crt"
        return BrokerSettings(url, CONSOLE_USER, self._passwords[CONSOLE_USER], authority)

    def tables(self) -> list[str]:
        return sorted(self._passwords.keys() - {CONSOLE_USER}, key=str.casefold)

    def invite(self, typed: str, host: str | None = None) -> Invitation:
        """Add a table, unless it is there already."""
        name = _table_name(typed)
        if (host := host or self.hosts[0]) not in self.hosts:
            raise Refusal("unknown_host", f"Tables can reach this computer only at {', '.join(self.hosts)}.")
        with self._lock:
            name = next((known for known in self._passwords if known.casefold() == name.casefold()), name)
            if name not in self._passwords:
                self._set_passwords(self._passwords | {name: secrets.token_hex(16)})
            return Invitation(f"mqtts://{host}:{self.port}", name, self._passwords[name], self._authority)

    def revoke(self, table: str) -> None:
        with self._lock:
            if table in self.tables():
                self._set_passwords({user: each for user, each in self._passwords.items() if user != table})

    def refusals(self) -> list[str]:
        """Why tables have lately been turned away."""
        recent = time.time() - REFUSAL_SHOWN_SECONDS
        lines = [text for stamp, text in re.findall(r"^(\d+): (.*)", self._log(), re.MULTILINE) if int(stamp) >= recent]
        return [meaning for words, meaning in REFUSALS.items() if any(words in line for line in lines)]

    @contextmanager
    def running(self) -> Iterator[None]:
        self._stop_leftover()
        interface = LOOPBACK[0] if set(self.hosts) <= set(LOOPBACK) else ""
        user = pwd.getpwuid(os.getuid()).pw_name
        config = CONFIG.format(user=user, port=self.port, interface=interface, largest=LARGEST_MESSAGE)
        write_durably(self._folder / "mosquitto.conf", config.encode())
        write_durably(self._folder / "acl", "\n".join([*ACL, ""]).encode())
        try:
            self._start()
            yield
        finally:
            if self._process:
                self._process.terminate()
                self._process.wait()

    def run(self, stopping: threading.Event) -> None:
        """Start Mosquitto again whenever it has stopped."""
        while not stopping.wait(POLL_SECONDS):
            with self._lock:
                if self._process and self._process.poll() is not None:
                    self._start()

    def _start(self) -> None:
        # Debian keeps it where only root's PATH looks.
        program = shutil.which("mosquitto") or shutil.which("mosquitto", path="/usr/sbin:/usr/local/sbin")
        if program is None:
            raise Problem("mosquitto is missing. Install the package mosquitto.")
        with (self._folder / "log").open("wb") as log:
            command = [program, "-c", str(self._folder / "mosquitto.conf")]
            self._process = subprocess.Popen(command, cwd=self._folder, stdout=log, stderr=log, start_new_session=True)
        deadline = time.monotonic() + START_SECONDS
        while not re.search(r"mosquitto version \S+ running", self._log()):
            if self._process.poll() is not None or time.monotonic() > deadline:
                said = self._log().strip().rpartition("\n")[2].partition(": ")[2]
                fix = "If another program has that port, stop it or choose another --broker-port."
                raise Problem(f"Mosquitto did not start on port {self.port} ({said.rstrip('.')}). {fix}")
            time.sleep(0.02)

    def _stop_leftover(self) -> None:
        """A console that was killed leaves its Mosquitto running. It is known by this folder in its command line."""
        deadline = time.monotonic() + START_SECONDS
        with suppress(OSError, ValueError):
            pid, own = int((self._folder / "pid").read_text()), os.fsencode(self._folder / "mosquitto.conf")
            while own in Path(f"/proc/{pid}/cmdline").read_bytes().split(b"\0") and time.monotonic() < deadline:
                os.kill(pid, signal.SIGTERM)
                time.sleep(0.05)

    def _set_passwords(self, passwords: dict[str, str]) -> None:
        # They are hashed in a file, so that none is in a command line for others to see.
        with tempfile.NamedTemporaryFile("w", dir=self._folder) as draft:
            draft.writelines(f"{user}:{password}\n" for user, password in passwords.items())
            draft.flush()
            run_tool("mosquitto_passwd", "-U", draft.name, folder=self._folder)
            hashed = Path(draft.name).read_bytes()
        self._store.write(Users(passwords))
        write_durably(self._folder / "passwords", hashed)
        self._passwords = passwords
        if self._process:
            self._process.send_signal(signal.SIGHUP)

    def _log(self) -> str:
        with (self._folder / "log").open("rb") as log:
            log.seek(max(0, log.seek(0, os.SEEK_END) - LOG_TAIL_BYTES))
            return log.read().decode(errors="replace")


def _table_name(typed: str) -> str:
    """A name is part of a topic and of the ACL, so spaces become hyphens and most signs are refused."""
    name = "-".join(typed.split())
    if name.casefold() == CONSOLE_USER:
        raise Refusal("bad_name", f'"{name}" is the console\'s own name. Give the table another.')
    with suppress(msgspec.ValidationError):
        if name:
            return str(msgspec.convert(name, UserName))
    raise Malformed("bad_name", "Give the table a name of up to 40 plain letters, digits and hyphens.")
