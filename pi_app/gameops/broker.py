"""An MQTT client that reconnects by itself."""

from __future__ import annotations

import logging
import socket
import ssl
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, NamedTuple
from urllib.parse import urlsplit

from msgspec import Meta, Struct

from pi_app.base.errors import Problem

ROOT = "wondertable"
PORTS = {"mqtts": 8883, "mqtt": 1883}
LOOPBACK = ("127.0.0.1", "::1", "localhost")
# paho also gives up on a TLS handshake after the keep-alive, so a try begins at least every 14 seconds.
KEEP_ALIVE_SECONDS = 10
LONGEST_PAUSE_SECONDS = 4
LARGEST_MESSAGE = 256 * 1024

UserName = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{0,40}\Z")]

log = logging.getLogger(__name__)


class BrokerSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The `[broker]` section. A table's `user` is also its name. `ca_file` is relative to the data folder."""

    url: str = ""
    user: UserName = ""
    password: str = ""
    ca_file: str = ""


class BrokerMessage(NamedTuple):
    """A message on wondertable/`table`/`subject`. One that is `retained` may be of any age."""

    table: str
    subject: str
    payload: bytes
    retained: bool


class Broker:
    """A connection to the broker. Messages are retained state and are resent on connecting, so none is queued.

    `trouble` is None while it is connected. `on_change` is called, on paho's thread, when that changes.
    """

    def __init__(self, settings: BrokerSettings, folder: Path) -> None:
        from paho.mqtt.client import Client
        from paho.mqtt.enums import CallbackAPIVersion

        self._host, self._port, secure = address_of(settings)
        self._stopping = False
        self.trouble: str | None = f"Not yet connected to the broker at {self._host}."
        self._client = client = Client(CallbackAPIVersion.VERSION2, client_id=settings.user)
        client.username_pw_set(settings.user, settings.password)
        client.reconnect_delay_set(1, LONGEST_PAUSE_SECONDS)
        # A fault in a callback is logged, and must not end the thread that keeps the connection.
        client.suppress_exceptions = True
        if secure:
            client.tls_set_context(_tls_context(folder / settings.ca_file if settings.ca_file else None))

    def set_last_will(self, table: str, subject: str, payload: bytes) -> None:
        self._client.will_set(f"{ROOT}/{table}/{subject}", payload, qos=1, retain=True)

    @contextmanager
    def connected(
        self, topics: list[str], on_message: Callable[[BrokerMessage], None], on_change: Callable[[], None]
    ) -> Iterator[None]:
        """Connect and keep reconnecting, on paho's own thread, until the block ends."""
        self._start(topics, on_message, on_change)
        try:
            yield
        finally:
            self._stop()

    def _start(
        self, topics: list[str], on_message: Callable[[BrokerMessage], None], on_change: Callable[[], None]
    ) -> None:
        client, self._on_change, self._stopping = self._client, on_change, False
        client.enable_logger(log)

        def connected(_client: Any, _data: Any, _flags: Any, reason: Any, _properties: Any) -> None:
            if reason.is_failure:
                fix = "Check the user and password under [broker], or join with a new code."
                self._set_trouble(f"The broker refused us ({reason}). {fix}")
            else:
                client.subscribe([(f"{ROOT}/{topic}", 0) for topic in topics])
                self._set_trouble(None)

        def disconnected(*_: Any) -> None:
            if self.trouble is None and not self._stopping:
                self._set_trouble(f"Lost the broker at {self._host}. Reconnecting.")

        def delivered(_client: Any, _data: Any, message: Any) -> None:
            _, table, subject = message.topic.split("/")
            if len(message.payload) <= LARGEST_MESSAGE:
                on_message(BrokerMessage(table, subject, message.payload, message.retain))

        client.on_socket_open = _disable_nagle
        client.on_connect, client.on_disconnect, client.on_message = connected, disconnected, delivered
        client.on_connect_fail = self._unreachable
        client.connect_async(self._host, self._port, KEEP_ALIVE_SECONDS)
        client.loop_start()

    def publish(self, table: str, subject: str, payload: bytes, *, retain: bool = True) -> None:
        self._client.publish(f"{ROOT}/{table}/{subject}", payload, retain=retain)

    def _stop(self) -> None:
        self._stopping = True
        # paho's thread may find its socket gone, which is not worth logging now.
        self._client.disable_logger()
        self._client.disconnect()
        self._client.loop_stop()

    def _unreachable(self, *_: Any) -> None:
        # paho passes no cause, but calls this while it is handling the exception.
        error = sys.exception()
        if isinstance(error, ssl.SSLCertVerificationError):
            cause = f"{error.verify_message.rstrip('.')}. Check the url and ca_file under [broker], and the clock"
            self._set_trouble(f"The broker at {self._host} is not trusted: {cause}, or join with a new code.")
        else:
            fix = "Check that it is running, and that no firewall or other network lies between. Still trying."
            self._set_trouble(f"Cannot reach the broker at {self._host}, port {self._port}. {fix}")

    def _set_trouble(self, trouble: str | None) -> None:
        if trouble != self.trouble:
            self.trouble = trouble
            if trouble:
                log.warning("%s", trouble)
            self._on_change()


def _disable_nagle(_client: Any, _data: Any, connection: Any) -> None:
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def address_of(settings: BrokerSettings) -> tuple[str, int, bool]:
    """The host, the port and whether to use TLS. Raises `Problem`."""
    malformed = Problem("The url under [broker] must look like mqtts://HOST or mqtts://HOST:PORT.")
    try:
        url = urlsplit(settings.url)
        host, port = url.hostname, url.port
        (host or "").encode("idna")
    except ValueError as error:
        raise malformed from error
    if url.scheme not in PORTS or not host or url.username or url.path.strip("/"):
        raise malformed
    if url.scheme == "mqtt" and host not in LOOPBACK:
        raise Problem("mqtt:// would send the password and the game's secrets in the clear. Use mqtts://.")
    if not settings.user:
        raise Problem("[broker] needs a user, which is the name that the broker knows this computer by.")
    return host, port or PORTS[url.scheme], url.scheme == "mqtts"


def _tls_context(ca_file: Path | None) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=ca_file)
    except PermissionError as error:
        raise Problem(f"{ca_file}, the ca_file under [broker], cannot be read. Check its permissions.") from error
    except (OSError, ValueError) as error:
        raise Problem(f"{ca_file}, the ca_file under [broker], is missing or is not a PEM certificate.") from error
