"""The address at which other devices can reach this one."""

from __future__ import annotations

import fcntl
import ipaddress
import socket
import struct
from collections.abc import Collection, Iterable
from urllib.parse import urlsplit

import segno

SIOCGIFADDR = 0x8915


def base_url(host: str, port: int) -> str:
    if host in ("0.0.0.0", "::"):
        host = next(iter(own_addresses()), "127.0.0.1")
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def address_to_share(asked_at: str, host: str, staff: Collection[str] = ()) -> str:
    """The address that a ref's page was `asked_at`, unless it means something only on this computer.

    For an address that players are to use, give the `staff` networks, which they cannot reach.
    """
    asked = urlsplit(asked_at)
    if address := players_url(asked.port or 80, staff):
        return address
    if asked.hostname in ("localhost", "127.0.0.1", "::1") and asked.port:
        return base_url(host, asked.port)
    return asked_at.rstrip("/")


def players_url(port: int, staff: Collection[str]) -> str | None:
    """Where players reach the table, if the staff have a network of their own and there is another."""
    others = [address for address in own_addresses() if not is_within(address, staff)] if staff else []
    return base_url(others[0], port) if others else None


def is_within(address: str, networks: Iterable[str]) -> bool:
    parsed = ipaddress.ip_address(address.removeprefix("::ffff:"))
    return any(parsed in ipaddress.ip_network(network, strict=False) for network in networks)


def own_addresses() -> list[str]:
    """IPv4 addresses, Wi-Fi first. It asks each interface, because a hotspot has no route to ask by."""
    addresses = []
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        for _, name in sorted(socket.if_nameindex(), key=lambda interface: not interface[1].startswith("wl")):
            try:
                answer = fcntl.ioctl(probe, SIOCGIFADDR, struct.pack("256s", name.encode()))
            except OSError:
                continue
            addresses.append(socket.inet_ntoa(answer[20:24]))
    return [address for address in addresses if not address.startswith("127.")]


def qr_picture(link: str) -> str:
    """A link's QR code, as the `src` of an image."""
    return segno.make(link, error="m").svg_data_uri(light="white", omitsize=True)
