"""How the boxes are doing, in words and counts for a ref."""

from __future__ import annotations

from msgspec import Struct

from pi_app.games.interface import SEATS
from pi_app.health import Health
from pi_app.seats.box import Box
from pi_app.seats.boxes import Boxes
from pi_app.seats.messages import VERSION

NAME = "Seat boxes"


class Counts(Struct, frozen=True):
    """Frames that were `damaged` or `resent` are counted in both directions."""

    presses: int
    refused: int
    damaged: int
    resent: int
    restarts: int


class BoxReport(Struct, frozen=True):
    """A box that has been unplugged has no `port`. `test` counts each control's uses during a test."""

    seat: int | None
    port: str | None
    trouble: str | None
    answering: bool = False
    counts: Counts | None = None
    test: dict[str, int] | None = None


class Report(Struct, frozen=True):
    """`offer` is the seat that the next press on a spare box will take."""

    seats: list[int]
    searching: bool
    offer: int | None
    boxes: list[BoxReport]
    passed_over: list[BoxReport]


def report(boxes: Boxes) -> Report:
    listed = [_describe(box, boxes) for box in boxes.known()]
    listed += [BoxReport(seat, None, "Its box was unplugged. Plug it in again.") for seat in boxes.missing_seats()]
    return Report(
        seats=list(SEATS),
        searching=boxes.searching,
        offer=boxes.seat_on_offer(),
        boxes=sorted(listed, key=lambda box: (box.seat or 0, box.port or "")),
        passed_over=[BoxReport(None, box.path, box.trouble) for box in boxes.passed_over()],
    )


def health(boxes: Boxes) -> Health:
    listed = report(boxes).boxes
    troubles = [f"{f'Seat {box.seat}' if box.seat else box.port}: {box.trouble}" for box in listed if box.trouble]
    if troubles:
        return Health(NAME, "trouble", " ".join(dict.fromkeys(troubles)))
    if not listed:
        return Health(
            NAME, "absent", "None is plugged in." if boxes.searching else "None is set up. Phones can be seats."
        )
    return Health(NAME, "ok", "Seated: " + ", ".join(str(box.seat) for box in listed))


def _describe(box: Box, boxes: Boxes) -> BoxReport:
    link, uses = box.link, dict(test.counts) if (test := box.test) else None
    status, answering = link.status, link.alive(boxes.clock())
    counts = status and Counts(
        presses=box.presses,
        refused=box.refused,
        damaged=link.damaged + status.damaged,
        resent=link.resent + status.resent,
        restarts=link.restarts,
    )
    trouble = _fault(box, boxes) if answering else box.trouble or "The box is not answering. Check its cable."
    return BoxReport(box.seat, box.path, trouble, answering and status is not None, counts, uses)


def _fault(box: Box, boxes: Boxes) -> str | None:
    status = box.link.status
    if status is None:
        return f"Its firmware speaks protocol {box.link.other_version}, not {VERSION}. Flash it again."
    if box.seat is None:
        return "This box has no seat. Give it one."
    if boxes.shares_its_seat(box):
        return "Two boxes have this seat, so neither counts. Give one of them another."
    if not status.display_ok:
        return "Its display does not answer. Check the display's four wires."
    return "Its program hung and restarted itself. It works, but check its wiring." if status.hung else None
