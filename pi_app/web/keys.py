"""Credentials: a token for each role and seat, PINs for those who must type theirs, and the limit on guessing them."""

from __future__ import annotations

import hmac
import secrets
import threading
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Protocol
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import replace

from pi_app.base.errors import NotStored, Problem
from pi_app.base.store import DamagedFile, JsonStore
from pi_app.games.interface import SEATS, Actor, Role

FILE = "keys.json"
PIN_DIGITS = 6

REF = Actor(Role.REF)
GAMEOPS = Actor(Role.GAMEOPS)
HOLDERS = {"ref": REF, "gameops": GAMEOPS} | {f"seat{seat}": Actor(Role.SEAT, seat) for seat in SEATS}


WINDOW_SECONDS = 10 * 60
TRIES_PER_PHONE = 5
# With this many wrong tries in one window, a phone is allowed only one slip.
TRIES_IN_ALL, TRIES_WHEN_BUSY = 30, 2
PHONES_REMEMBERED = 10_000


class Pass(Struct, frozen=True):
    """A character's own credentials: the `key` in its QR code, and the `number` that is dialled at a box."""

    key: str
    number: str


class PlayerKeyCheck(Protocol):
    """The keys that come and go with the game. Neither method may do I/O."""

    def actors(self, key: str) -> set[Actor]:
        """Who a key is now: a pass is its player and, while they sit, their seat too."""

    def sitting_key(self, seat: int) -> str:
        """A key that opens a seat until it next changes hands."""


def sign_in_path(key: str) -> str:
    return f"/signin?key={quote(key, safe='')}"


def seat_card_path(seat: int) -> str:
    """Where a printed seat card leads. It holds no key, since anyone may photograph it."""
    return f"/sit/{seat}"


class Keys(Struct, frozen=True):
    """`tokens` and `pins` are by holder, as in `HOLDERS`. `table` tells this table's cookies from another's."""

    table: str
    tokens: dict[str, str]
    pins: dict[str, str]

    def sign_in_path(self, holder: str) -> str:
        return sign_in_path(self.tokens[holder])

    def secrets(self) -> list[str]:
        return [*self.tokens.values(), *self.pins.values()]

    def holder_of_token(self, token: str) -> str | None:
        return _holder(self.tokens, token)

    def holder_of_pin(self, pin: str) -> str | None:
        return _holder(self.pins, "".join(pin.split()))

    def actors(self, tokens: Iterable[str]) -> set[Actor]:
        return {HOLDERS[holder] for token in tokens if (holder := self.holder_of_token(token))}


def load_keys(folder: Path, ref_token: str | None = None) -> Keys:
    """Read the keys, making them the first time. A `ref_token` replaces the stored one for this run."""
    try:
        keys = JsonStore(folder / FILE, Keys).read()
    except DamagedFile as error:
        fix = "Delete it to get new keys; everyone signs in again."
        raise Problem(f"{folder / FILE} is damaged ({error.cause}). {fix}") from error
    if keys is None:
        _store(folder, keys := new_keys())
    return replace(keys, tokens=keys.tokens | {"ref": ref_token}) if ref_token else keys


def change_staff_keys(folder: Path) -> Keys:
    """New tokens and PINs for refs and GameOps. The seats keep theirs, since older seat cards carry them."""
    old, new = load_keys(folder), new_keys()
    keys = Keys(old.table, old.tokens | {holder: new.tokens[holder] for holder in new.pins}, new.pins)
    _store(folder, keys)
    return keys


def change_seat_keys(folder: Path, in_use: Keys) -> None:
    """New tokens for the seats, on disk and then in the keys that a running table is using."""
    old, new = load_keys(folder), new_keys()
    seats = {holder: token for holder, token in new.tokens.items() if holder not in new.pins}
    _store(folder, replace(old, tokens=old.tokens | seats))
    in_use.tokens.update(seats)


def take_seat_keys(folder: Path, other: Path) -> None:
    """Give the seats the tokens that they have in another data folder, if both folders' keys can be read."""
    try:
        own, theirs = (JsonStore(each / FILE, Keys).read() for each in (folder, other))
    except Problem:
        return
    if own and theirs:
        seats = {holder: token for holder, token in theirs.tokens.items() if holder in own.tokens.keys() - own.pins}
        _store(folder, replace(own, tokens=own.tokens | seats))


def _store(folder: Path, keys: Keys) -> None:
    try:
        JsonStore(folder / FILE, Keys).write(keys)
    except NotStored as error:
        raise Problem(str(error)) from error


def new_keys() -> Keys:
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


class PinLimiter:
    """Limits on guessing a PIN, by phone, so that nobody's guesses shut another out. A QR code always works.

    A phone gets a few tries and then waits, twice as long each time. While many are guessing, a phone gets fewer.
    So even a guesser who takes every address of the tent's network tries under 1% of the PINs in a weekend.
    """

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._lock = threading.Lock()
        self._recent: deque[float] = deque(maxlen=TRIES_IN_ALL)
        self._phones: dict[str, _Tries] = {}

    def take(self, address: str) -> float:
        """Count a try and return 0, or return the seconds until one is allowed."""
        with self._lock:
            now, tries = self._now(), self._phones.get(address, _Tries())
            if now < tries.shut_until:
                return tries.shut_until - now
            self._recent.append(now)
            busy = len(self._recent) == TRIES_IN_ALL and now - self._recent[0] < WINDOW_SECONDS
            shut = tries.waits or tries.count + 1 >= (TRIES_WHEN_BUSY if busy else TRIES_PER_PHONE)
            until = now + WINDOW_SECONDS * 2**tries.waits if shut else 0
            self._phones[address] = _Tries(
                tries.count + 1, tries.waits + bool(shut), until, replace(tries, before=None)
            )
            if len(self._phones) > PHONES_REMEMBERED:
                del self._phones[next(iter(self._phones))]
            return 0

    def give_back(self, address: str) -> None:
        """The latest try was right, so it does not count. Earlier wrong ones still do."""
        with self._lock:
            if (tries := self._phones.get(address)) and tries.before:
                self._phones[address] = tries.before
                self._recent.pop()


class _Tries(Struct, frozen=True):
    count: int = 0
    waits: int = 0
    shut_until: float = 0
    before: _Tries | None = None
