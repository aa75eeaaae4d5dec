"""One box's display and controls: where its dial stands, and what a press on that picture means."""

from __future__ import annotations

import math
import secrets
from dataclasses import dataclass

from pi_app.games.ports import ShownOption, ShownScreen
from pi_app.seats.layout import Stop, lay_out, to_cells
from pi_app.seats.link import BoxScreen
from pi_app.seats.protocol import Control, Input

STALE = "The screen changed. Look again."
BRIEF_SECONDS = 2.0
STEPS = {Control.UP: -1, Control.DOWN: 1}


@dataclass
class Cursor:
    """Stops, and the dial's place among them."""

    stops: list[Stop]
    place: int = 0

    @property
    def stop(self) -> Stop:
        return self.stops[self.place]

    def move(self, steps: int) -> bool:
        before, self.place = self.place, max(0, min(self.place + steps, len(self.stops) - 1))
        return self.place != before


@dataclass
class Overlay:
    """Words that cover the menu. Once `brief`, they go by themselves, but only after the box has shown them."""

    cursor: Cursor
    brief: bool
    arrived_at: float = math.inf


class BoxDisplay:
    """Every picture has a revision of its own, and a choice counts only on the picture that is current."""

    def __init__(self) -> None:
        self.shown = ShownScreen(0, False, (), (), False)
        self.refused = 0
        self._menu = Cursor(lay_out((), ()))
        self._notice: Overlay | None = None
        self._chose = False
        # A random start, so that a press meant for another box or an earlier connection is stale.
        self._revision = self._first_revision = 1 + secrets.randbelow(2**31)

    def picture(self, on_box: int, now: float) -> BoxScreen:
        """What the box should show, given the revision that it has."""
        if (notice := self._notice) and on_box == self._revision:
            notice.arrived_at = min(notice.arrived_at, now)
            if notice.brief and now - notice.arrived_at >= BRIEF_SECONDS:
                self._dismiss()
        return BoxScreen(self._revision, self.shown.lamp, to_cells(self._cursor.stop.rows))

    def show(self, shown: ShownScreen) -> None:
        if shown == self.shown:
            return
        menu = Cursor(lay_out(shown.lines, [option.label for option in shown.options]))
        if not self._chose and shown.options == self.shown.options:
            # News from elsewhere leaves the dial where it was, if it can all be read from there.
            same = (place for place, stop in enumerate(menu.stops) if stop.choice == self._menu.stop.choice)
            menu.place = next((place for place in same if menu.stops[place].whole), 0)
        self.shown, self._menu, self._chose = shown, menu, False
        if self._notice:
            self._notice.brief = True
        else:
            self.begin_afresh()

    def tell(self, words: str, *, brief: bool = True) -> None:
        """Words that are not `brief` stay until the player or the table moves on."""
        self._notice = Overlay(Cursor(lay_out([words], ["OK"])), brief)
        self.begin_afresh()

    def refuse(self, words: str, *, brief: bool = True) -> None:
        self.refused += 1
        self._chose = False
        self.tell(words, brief=brief)

    def take(self, given: Input) -> ShownOption | None:
        """Act on an input, and return the option that it picks, if any."""
        control = Control(given.control)
        steps = given.detents if control is Control.TURN else STEPS.get(control)
        # The dial may run ahead of the display, but not into another menu. A choice may do neither.
        oldest = self._revision if steps is None else self._first_revision
        if not oldest <= given.revision <= self._revision:
            if control is not Control.TURN:
                self.refuse(STALE)
        elif steps is not None:
            self._move(steps)
        elif self._notice:
            self._dismiss()
        else:
            option = self._way_back() if control is Control.BACK else self._under_cursor()
            self._chose = option is not None
            return option
        return None

    def begin_afresh(self) -> None:
        """Make every input that is still on its way stale."""
        self._revision += 1
        self._first_revision = self._revision

    @property
    def _cursor(self) -> Cursor:
        return self._notice.cursor if self._notice else self._menu

    def _move(self, steps: int) -> None:
        if self._cursor.move(steps):
            self._revision += 1
        elif self._notice and (steps < 0 or len(self._cursor.stops) == 1):
            self._dismiss()

    def _under_cursor(self) -> ShownOption | None:
        choice = self._menu.stop.choice
        if choice is None:
            self._move(1)
            return None
        return self.shown.options[choice]

    def _way_back(self) -> ShownOption | None:
        ways = (option for option in self.shown.options if option.id == "back" or option.label == "Back")
        way = next((option for option in ways if option.meta), None)
        if way is None:
            self._move(-self._menu.place)
        return way

    def _dismiss(self) -> None:
        self._notice = None
        self.begin_afresh()
