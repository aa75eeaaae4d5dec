"""Announcements, and the sounds that the display makes. Players hear all of it, so it is built from an allow-list."""

from __future__ import annotations

import secrets
import threading
from pathlib import Path
from typing import Literal

from msgspec import Struct

from pi_app.base.store import JsonStore
from pi_app.gameops.presence import Presence
from pi_app.gameops.stores import read_or_set_aside
from pi_app.games.attunement.cards import Card
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.house_rules import Consequence
from pi_app.games.cue import FINALE, Animation, AnimationKind, FinaleTimes
from pi_app.games.interface import Malformed, Refusal, Stale
from pi_app.table.table import Table

FILE = "sounds.json"
LONGEST_ANNOUNCEMENT = 200
# Long enough to read three sensations aloud.
SHOWN_SECONDS = 25
# The consequences that fall on everyone. The others are the mover's, or would give the streak away.
FOR_THE_TENT = {
    Consequence.MASS_STRIKEDOWN: "Mass Strikedown! Everyone takes 1 damage.",
    Consequence.HEALING_BEAD_PULL: "Healing from incapacitated needs a bead pull.",
}


class MoveSounds(Struct, frozen=True):
    """Which moves the display makes a sound for."""

    success: bool = False
    failure: bool = False
    payout: bool = False


class Announcement(Struct, frozen=True):
    """`lines` are large, and `sensations` follow. `sound` never depends on which fault was felt."""

    id: str
    at: float
    sound: Literal["words", "sensation", "damage"]
    lines: tuple[str, ...]
    sensations: tuple[str, ...] = ()


class ForTheDisplay(Struct, frozen=True):
    announcement: Announcement | None
    sounds: MoveSounds
    finale: FinaleTimes = FINALE


class DisplayForRefs(Struct, frozen=True):
    """`cards` has each open card with a tent-wide effect, by seq, and whether it has been announced."""

    audible: bool
    showing: Announcement | None
    cards: dict[int, bool]
    sounds: MoveSounds
    longest: int = LONGEST_ANNOUNCEMENT


class Announcer:
    """An announcement is not stored, so a restart cannot play it again."""

    def __init__(self, table: Table, folder: Path) -> None:
        self.displays = Presence(table.clock.now)
        self._table = table
        self._store = JsonStore(folder / FILE, MoveSounds)
        self._sounds = read_or_set_aside(self._store)
        self._lock = threading.Lock()
        # With the seq of its card, or the id of its words.
        self._latest: tuple[int | str, Announcement] | None = None
        self._announced: set[int | str] = set()

    def announce_card(self, seq: int) -> None:
        card = next((card for card in self._table.snapshot.state(GAME).cards if card.seq == seq), None)
        if card is None:
            raise Stale("card_gone", "That card has been dealt with.")
        lines, sensations = self._effect_of(card)
        if not (lines or sensations):
            raise Refusal("no_tent_effect", "That card has no effect on the whole tent.")
        damage = Consequence.MASS_STRIKEDOWN in card.consequences
        self._show(seq, Announcement(_new_id(), self._now(), "damage" if damage else "sensation", lines, sensations))

    def announce(self, typed: str, request_id: str | None = None) -> None:
        text = " ".join(typed.split())
        if not 0 < len(text) <= LONGEST_ANNOUNCEMENT:
            raise Malformed("bad_announcement", f"An announcement has 1 to {LONGEST_ANNOUNCEMENT} characters.")
        self._show(request_id or _new_id(), Announcement(_new_id(), self._now(), "words", (text,)))

    def clear(self) -> None:
        self._latest = None
        self._table.changes.notify()

    def set_sounds(self, sounds: MoveSounds) -> None:
        with self._lock:
            self._store.write(sounds)
            self._sounds = sounds
        self._table.changes.notify()

    def animation(self) -> Animation | None:
        """The sweep of the lights that goes with an effect."""
        showing = self._showing()
        return Animation(AnimationKind.SWEEP, showing.at) if showing and showing.sound != "words" else None

    def for_the_display(self) -> ForTheDisplay:
        return ForTheDisplay(self._showing(), self._sounds)

    def for_refs(self) -> DisplayForRefs:
        displays, cards = self.displays.viewers(), self._table.snapshot.state(GAME).cards
        announced = {card.seq: card.seq in self._announced for card in cards if any(self._effect_of(card))}
        audible = any(display.audible for display in displays)
        return DisplayForRefs(audible, self._showing(), announced, self._sounds)

    def _show(self, once: int | str, announcement: Announcement) -> None:
        with self._lock:
            if once not in self._announced:
                self._announced.add(once)
                self._latest = once, announcement
        self._table.changes.notify()

    def _showing(self) -> Announcement | None:
        if (latest := self._latest) is None:
            return None
        source, announcement = latest
        over = source in self._table.snapshot.undone or self._now() - announcement.at >= SHOWN_SECONDS
        return None if over else announcement

    def _effect_of(self, card: Card) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """A sensation that the board has no text for is left out, since its name is a secret."""
        texts = self._table.snapshot.state(GAME).board.texts.faults
        lines = tuple(FOR_THE_TENT[each] for each in card.consequences if each in FOR_THE_TENT)
        return lines, tuple(text for effect in card.read if effect.to == "tent" and (text := texts.get(effect.of)))

    def _now(self) -> float:
        return self._table.clock.now()


def _new_id() -> str:
    return secrets.token_hex(8)
