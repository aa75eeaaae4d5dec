"""The code with which a table joins a console: the broker's address, a name, a password and a certificate to trust."""

from __future__ import annotations

import base64
import re
import ssl
import zlib

import msgspec
from msgspec import Struct

from pi_app.gameops.broker import BrokerSettings, UserName
from pi_app.games.interface import Malformed

PREFIX = "WT1"
LARGEST_UNPACKED = 16 * 1024


class Invitation(Struct, frozen=True, array_like=True):
    """`certificate` is in DER."""

    url: str
    user: UserName
    password: str
    certificate: bytes

    @property
    def pem(self) -> str:
        return ssl.DER_cert_to_PEM_cert(self.certificate)

    def settings(self, ca_file: str) -> BrokerSettings:
        return BrokerSettings(self.url, self.user, self.password, ca_file)


def write_code(invitation: Invitation) -> str:
    """Base 32 is one word to a chat program, survives a change of case, and packs tightly into a QR code."""
    return PREFIX + base64.b32encode(zlib.compress(msgspec.msgpack.encode(invitation))).decode().rstrip("=")


def read_code(pasted: str) -> Invitation:
    """Line breaks, quotes and words around the code are ignored. zlib's checksum shows a code that was changed."""
    found = re.search(f"{PREFIX}([A-Z2-7]+)", re.sub(r"[\s\u00ad\u200b]", "", pasted).upper())
    if found is None:
        raise Malformed("bad_code", f'That is not a code from "Add a table" on the console. One begins with {PREFIX}.')
    # Words that follow the code run into it, and are left over once it is unpacked.
    letters, unpacker = found[1] + "A" * (-len(found[1]) % 8), zlib.decompressobj()
    try:
        packed = unpacker.decompress(base64.b32decode(letters), LARGEST_UNPACKED)
        invitation = msgspec.msgpack.decode(packed if unpacker.eof else b"", type=Invitation)
        ssl.create_default_context(cadata=invitation.pem)
    except (zlib.error, msgspec.DecodeError, ValueError, ssl.SSLError) as error:
        raise Malformed("bad_code", "That code is cut short or changed. Copy the whole of it again.") from error
    return invitation
