"""Ports for servers that are told their port before they start, or that stop and start again on it."""

import itertools
import os
import socket
from contextlib import suppress

# Below the ports that the kernel hands out, and apart for each worker, so that nobody takes one while it lies unused.
FIRST_PORT, PORTS_EACH = 20_000, 500

_first = FIRST_PORT + PORTS_EACH * int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_ports = itertools.cycle(range(_first, _first + PORTS_EACH))


def free_port():
    for port in itertools.islice(_ports, PORTS_EACH):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise AssertionError(f"All {PORTS_EACH} ports from {_first} are taken.")
