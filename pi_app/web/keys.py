"""Credentials: a token for each role and seat, and a PIN for those who must type theirs."""

from __future__ import annotations

import hmac
import secrets
from collections.abc import Iterable, Mapping
from pathlib import Path
from urllib.parse import quote

import msgspec
from msgspec import Struct

from pi_app.files import write_durably
from pi_app.games.interface import SEATS, Actor, Role
from pi_app.problem import Problem

FILE = "keys.json"
PIN_DIGITS = 6

REF = Actor(Role.REF)
GAMEOPS = Actor(Role.GAMEOPS)
HOLDERS = {"ref": REF, "gameops": GAMEOPS} | {f"seat{seat}": Actor(Role.SEAT, seat) for seat in SEATS}


class Keys(Struct, frozen=True):
    """`tokens` and `pins` are by holder, as in `HOLDERS`. `table` tells this table's cookies from another's."""

    table: str
    tokens: dict[str, str]
    pins: dict[str, str]

    def sign_in_path(self, holder: str) -> str:
        return f"/signin?key={quote(self.tokens[holder], safe='')}"

    def holder_of_token(self, token: str) -> str | None:
        return _holder(self.tokens, token)

    def holder_of_pin(self, pin: str) -> str | None:
        return _holder(self.pins, "".join(pin.split()))

    def actors(self, tokens: Iterable[str]) -> set[Actor]:
        return {HOLDERS[holder] for token in tokens if (holder := self.holder_of_token(token))}


def load_keys(folder: Path, ref_token: str | None = None) -> Keys:
    """Read the keys, making them the first time. A `ref_token` replaces the stored one for this run."""
    path = folder / FILE
    if not path.exists():
        _store(path, _new_keys())
    try:
        keys = msgspec.json.decode(path.read_bytes(), type=Keys)
    except OSError as error:
        raise Problem(f"{path} cannot be used: {error.strerror}.") from error
    except msgspec.DecodeError as error:
        raise Problem(f"{path} is damaged ({error}). Delete it to get new keys; everyone signs in again.") from error
    return Keys(keys.table, keys.tokens | {"ref": ref_token}, keys.pins) if ref_token else keys


def change_staff_keys(folder: Path) -> Keys:
    """New tokens and PINs for refs and GameOps. The seats keep theirs, since those are printed."""
    old, new = load_keys(folder), _new_keys()
    keys = Keys(old.table, old.tokens | {holder: new.tokens[holder] for holder in new.pins}, new.pins)
    _store(folder / FILE, keys)
    return keys


def _store(path: Path, keys: Keys) -> None:
    try:
        write_durably(path, msgspec.json.format(msgspec.json.encode(keys)))
    except OSError as error:
        raise Problem(f"{path} cannot be written: {error.strerror}.") from error


def _new_keys() -> Keys:
    pins = secrets.SystemRandom().sample(range(10**PIN_DIGITS), 2)
    return Keys(
        table=secrets.token_hex(4),
        tokens={holder: secrets.token_hex(16) for holder in HOLDERS},
        pins={holder: f"{pin:0{PIN_DIGITS}}" for holder, pin in zip(("ref", "gameops"), pins, strict=True)},
    )


def _holder(secrets_by_holder: Mapping[str, str], offered: str) -> str | None:
    for holder, secret in secrets_by_holder.items():
        if secret and hmac.compare_digest(secret.encode(), offered.encode(errors="replace")):
            return holder
    return None
