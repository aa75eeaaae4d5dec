"""One box's display: the cursor's position, any popup, and which option a press picks."""

from __future__ import annotations

import math
import secrets
from dataclasses import dataclass

from msgspec.structs import replace

from pi_app.games.ports import ShownOption, ShownScreen
from pi_app.seats.layout import DialStop, lay_out, to_cells
from pi_app.seats.link import BoxScreen
from pi_app.seats.protocol import Control, Input

STALE = "The screen changed. Look again."
POPUP_SECONDS = 2.0
STEPS = {Control.UP: -1, Control.DOWN: 1}


@dataclass
class Cursor:
    """A menu's dial stops, and the index of the current one."""

    stops: list[DialStop]
    place: int = 0

    @property
    def stop(self) -> DialStop:
        return self.stops[self.place]

    def move(self, steps: int) -> bool:
        before, self.place = self.place, max(0, min(self.place + steps, len(self.stops) - 1))
        return self.place != before


@dataclass
class Popup:
    """A message that covers the menu. A `brief` one closes by itself, timed from when the box confirms showing it."""

    cursor: Cursor
    brief: bool
    arrived_at: float = math.inf


class BoxDisplay:
    """What a box shows. Every screen has its own revision, and a choice counts only if made on the current one."""

    def __init__(self) -> None:
        self.shown = ShownScreen(0, False, (), (), False)
        self.refused = 0
        self._menu = Cursor(lay_out((), ()))
        self._popup: Popup | None = None
        self._chose = False
        # A random start, so that a press meant for another box or an earlier connection is stale.
        self._revision = self._first_revision = 1 + secrets.randbelow(2**31)

    def screen(self, on_box: int, now: float) -> BoxScreen:
        """What the box should show, given the revision that it has."""
        if (popup := self._popup) and on_box == self._revision:
            popup.arrived_at = min(popup.arrived_at, now)
            if popup.brief and now - popup.arrived_at >= POPUP_SECONDS:
                self._dismiss()
        return BoxScreen(self._revision, self.shown.lamp, to_cells(self._cursor.stop.rows))

    def show(self, shown: ShownScreen) -> None:
        # A box has no keys, so it leaves out whatever must be typed.
        shown = replace(shown, options=tuple(option for option in shown.options if not option.needs_text))
        if shown == self.shown:
            return
        menu = Cursor(lay_out(shown.lines, [option.label for option in shown.options]))
        if not self._chose and shown.options == self.shown.options:
            # A change made elsewhere keeps the cursor's position, if all the text is visible from there.
            same = (place for place, stop in enumerate(menu.stops) if stop.choice == self._menu.stop.choice)
            menu.place = next((place for place in same if menu.stops[place].whole), 0)
        self.shown, self._menu, self._chose = shown, menu, False
        if self._popup:
            self._popup.brief = True
        else:
            self.invalidate_inputs()

    def show_popup(self, words: str, *, brief: bool = True) -> None:
        """Cover the menu with `words`.

        Unless `brief`, they stay until the player dismisses them or the menu changes.
        """
        self._popup = Popup(Cursor(lay_out([words], ["OK"])), brief)
        self.invalidate_inputs()

    def refuse(self, words: str, *, brief: bool = True) -> None:
        self.refused += 1
        self._chose = False
        self.show_popup(words, brief=brief)

    def take(self, given: Input) -> ShownOption | None:
        """Act on an input, and return the option that it picks, if any."""
        control = Control(given.control)
        steps = given.detents if control is Control.TURN else STEPS.get(control)
        # A turn counts on any revision of this menu, but a choice only on the current one.
        oldest = self._revision if steps is None else self._first_revision
        if not oldest <= given.revision <= self._revision:
            if control is not Control.TURN:
                self.refuse(STALE)
        elif steps is not None:
            self._move(steps)
        elif self._popup:
            self._dismiss()
        else:
            option = self._back_option() if control is Control.BACK else self._under_cursor()
            self._chose = option is not None
            return option
        return None

    def invalidate_inputs(self) -> None:
        """Start a new revision, so that any input that is still in transit is refused as stale."""
        self._revision += 1
        self._first_revision = self._revision

    @property
    def _cursor(self) -> Cursor:
        return self._popup.cursor if self._popup else self._menu

    def _move(self, steps: int) -> None:
        if self._cursor.move(steps):
            self._revision += 1
        elif self._popup and (steps < 0 or len(self._cursor.stops) == 1):
            self._dismiss()

    def _under_cursor(self) -> ShownOption | None:
        choice = self._menu.stop.choice
        if choice is None:
            self._move(1)
            return None
        return self.shown.options[choice]

    def _back_option(self) -> ShownOption | None:
        backs = (option for option in self.shown.options if option.id == "back" or option.label == "Back")
        back = next((option for option in backs if option.meta), None)
        if back is None:
            self._move(-self._menu.place)
        return back

    def _dismiss(self) -> None:
        self._popup = None
        self.invalidate_inputs()
