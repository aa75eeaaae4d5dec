"""The steps from an empty table to a ready one. Each is ticked by a check of the table, or skipped by a ref."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pi_app.base.errors import NotStored, Problem
from pi_app.base.files import digest_of
from pi_app.base.health import Health, HealthChecks
from pi_app.base.store import JsonStore
from pi_app.boards.folder import read_board
from pi_app.boards.review import warnings
from pi_app.games.attunement.board import Board
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.house_rules import HouseRules
from pi_app.games.attunement.reprints import CRIB, on_the_crib, on_the_slips, outdated_by_rules, reprint_reminder
from pi_app.games.attunement.state import State
from pi_app.table.event import LiveEvent
from pi_app.table.table import Table

FILE = "setup.json"
StepId = Literal["event", "board", "roster", "rules", "printing", "seats", "gameops", "devices", "backup"]

SEAT_SIGNED_IN, GAMEOPS_SIGNED_IN, BACKUP_DOWNLOADED = "seat", "gameops", "backup"
# The items of the kit that no event can do without. The map and the stickers may be the writers' own.
ESSENTIAL_PRINTS = {"handout": "the ghosts' handout", "slips": "the skill slips", "crib": CRIB}
# These are the names of health checks.
BOXES, BACKUPS, GAMEOPS = "Seat boxes", "Backups", "GameOps"
DEVICES = ("Camera", BOXES, "Lights", "Panel")

log = logging.getLogger(__name__)


class Progress(Struct, frozen=True):
    """The steps that refs have skipped, and the `milestones` of this event that leave no other trace.

    `printed` has each item of the kit that was downloaded, with the rules that it was last made for.
    `printed_boards` has a digest of what the slips and the crib then took from the board.
    """

    skipped: frozenset[str] = frozenset()
    milestones: frozenset[str] = frozenset()
    printed: dict[str, HouseRules] = {}
    printed_boards: dict[str, str] = {}


class Step(Struct, frozen=True):
    """`href` is the page on which to do it, and `skip` says what skipping it settles for."""

    id: StepId
    title: str
    href: str
    skip: str
    status: Literal["todo", "done", "skipped"] = "todo"
    detail: str = ""


class Finding(NamedTuple):
    done: bool
    detail: str


STEPS = (
    Step("event", "Name and time zone", "/ref/setup", "Leave it unnamed"),
    Step("board", "Board", "/ref/board", "Play on this board"),
    Step("roster", "Roster", "/ref/board", "Keep this roster"),
    Step("rules", "Rules", "/ref#House%20rules", "Keep the rulebook's"),
    Step("printing", "Printing", "/ref/print", "Print nothing more"),
    Step("seats", "Seats", "/ref#Sign-in%20codes", "Refs enter every move"),
    Step("gameops", "GameOps", "/ref#Sign-in%20codes", "Go on without"),
    Step("devices", "Devices", "/ref/care", "Go on as it is"),
    Step("backup", "Backup", "/ref/care", "Go on without"),
)


def start_afresh(folder: Path) -> None:
    """Give the event in this data folder a checklist with nothing done."""
    JsonStore(folder / FILE, Progress).write(Progress())


@cache
def _shipped() -> Board:
    return read_board().board


class Checklist:
    def __init__(self, table: Table, event: LiveEvent, checks: HealthChecks, data: Path) -> None:
        self._table, self._event, self._checks = table, event, checks
        self._store = JsonStore(data / FILE, Progress)
        self._lock = threading.Lock()
        self._reviewed: tuple[Board, list[str]] | None = None
        try:
            self._progress = self._store.read() or Progress()
        except Problem as problem:
            log.warning("The checklist starts afresh. %s", problem)
            self._progress = Progress()

    def steps(self) -> list[Step]:
        findings, skipped = self._findings(), self._progress.skipped
        return [
            replace(step, status="done" if done else "skipped" if step.id in skipped else "todo", detail=detail)
            for step in STEPS
            for done, detail in [findings[step.id]]
        ]

    def skip(self, step: StepId, *, skipped: bool) -> None:
        """Raises `NotStored`."""
        self._change(lambda old: replace(old, skipped=old.skipped | {step} if skipped else old.skipped - {step}))

    def reach(self, milestone: str) -> None:
        """If it cannot be stored, it is reached again the next time."""
        if milestone not in self._progress.milestones:
            with suppress(NotStored):
                self._change(lambda old: replace(old, milestones=old.milestones | {milestone}))

    def note_printed(self, item: str) -> None:
        state = self._table.snapshot.state(GAME)
        rules = {item: state.house_rules}
        board = {each: digest for each, digest in _board_digests(state.board).items() if each == item}
        with suppress(NotStored):
            self._change(
                lambda old: replace(old, printed=old.printed | rules, printed_boards=old.printed_boards | board)
            )

    def _change(self, changed: Callable[[Progress], Progress]) -> None:
        with self._lock:
            self._store.write(progress := changed(self._progress))
            self._progress = progress

    def _findings(self) -> dict[StepId, Finding]:
        health = {check.name: check for check in self._checks.all()}
        # At a console, GameOps signs in where this table cannot see it.
        if GAMEOPS in health and health[GAMEOPS].status == "ok":
            self.reach(GAMEOPS_SIGNED_IN)
        state, reached = self._table.snapshot.state(GAME), self._progress.milestones
        return {
            "event": _event(self._event),
            "board": _board(state, self._warnings(state.board)),
            "roster": _roster(state.board),
            "rules": _rules(state.house_rules),
            "printing": _printing(self._progress, state),
            "seats": _seats(reached, health.get(BOXES)),
            "gameops": _gameops(reached),
            "devices": _devices(health),
            "backup": _backup(reached, health.get(BACKUPS)),
        }

    def _warnings(self, board: Board) -> list[str]:
        """The search behind them is slow, so it is made once for each board."""
        if self._reviewed is None or self._reviewed[0] is not board:
            self._reviewed = board, warnings(board)
        return self._reviewed[1]


def _event(event: LiveEvent) -> Finding:
    if event.name and event.details.time_zone:
        return Finding(True, f"{event.name}, in {event.zone.key}.")
    return Finding(False, "They name the event's backups, and set the times in its history and exports.")


def _board(state: State, flaws: list[str]) -> Finding:
    printed, shipped = state.printed, _shipped()
    summary = f"{printed.name}: {len(printed.cities)} cities and {len(state.board.routes)} routes."
    if flaws:
        return Finding(False, f"{summary} {flaws[0]}")
    if (printed.artwork, printed.routes) == (shipped.artwork, shipped.routes):
        return Finding(False, f"{summary} This is the sample map. Upload your own, or trace it from a photo.")
    return Finding(True, summary)


def _roster(board: Board) -> Finding:
    if not board.roster:
        return Finding(False, "It is empty. Upload your booking sheet, or type each name as its player arrives.")
    if board.roster.keys() == _shipped().roster.keys():
        return Finding(False, f"It has the rulebook's {len(board.roster)} characters. Upload your booking sheet.")
    return Finding(True, f"Characters on it: {len(board.roster)}.")


def _rules(rules: HouseRules) -> Finding:
    if not outdated_by_rules(HouseRules(), rules):
        return Finding(False, "These are the rulebook's numbers. Forecast what they will pay out, then set your own.")
    return Finding(True, "You have set your own numbers.")


def _board_digests(board: Board) -> dict[str, str]:
    taken = {"slips": on_the_slips(board), "crib": on_the_crib(board)}
    return {item: digest_of(msgspec.json.encode(each, order="sorted")) for item, each in taken.items()}


def _printing(progress: Progress, state: State) -> Finding:
    printed, rules, digests = progress.printed, state.house_rules, _board_digests(state.board)
    if missing := [name for item, name in ESSENTIAL_PRINTS.items() if item not in printed]:
        return Finding(False, f"Still to download for this event: {', '.join(missing)}.")
    if outdated := [ESSENTIAL_PRINTS[item] for item in digests if progress.printed_boards.get(item) != digests[item]]:
        return Finding(False, " ".join(["The board has changed since.", *reprint_reminder(outdated)]))
    outdated = [each for each in outdated_by_rules(printed["slips"], rules) if each != CRIB]
    outdated += [each for each in outdated_by_rules(printed["crib"], rules) if each == CRIB]
    if outdated:
        return Finding(False, " ".join(["The rules have changed since.", *reprint_reminder(outdated)]))
    return Finding(True, f"Downloaded: {', '.join(sorted(printed))}.")


def _seats(reached: frozenset[str], boxes: Health | None) -> Finding:
    if boxes and boxes.status != "absent":
        return Finding(boxes.status == "ok", boxes.detail)
    if SEAT_SIGNED_IN in reached:
        return Finding(True, "A phone has opened a seat.")
    return Finding(False, "No seat has been tried. Scan a seat's code with a phone, or plug in a box.")


def _gameops(reached: frozenset[str]) -> Finding:
    if GAMEOPS_SIGNED_IN in reached:
        return Finding(True, "GameOps has signed in.")
    return Finding(False, "Nobody has signed in as GameOps, so a call may go unheard. Give them their code or PIN.")


def _devices(health: dict[str, Health]) -> Finding:
    if troubled := [check for check in health.values() if check.status == "trouble" and check.name != BACKUPS]:
        return Finding(False, " ".join(f"{check.name}: {check.detail}" for check in troubled))
    if working := [name for name in DEVICES if name in health and health[name].status == "ok"]:
        return Finding(True, f"Working: {', '.join(working)}.")
    return Finding(False, "No camera, box, lights or panel is in use. All are optional, as phones are enough.")


def _backup(reached: frozenset[str], backups: Health | None) -> Finding:
    if backups and backups.status != "absent":
        return Finding(backups.status == "ok", backups.detail)
    if BACKUP_DOWNLOADED in reached:
        return Finding(True, "A backup has been downloaded. A USB stick would keep one up to date.")
    return Finding(False, "The only copy is on the Pi. Plug in a USB stick, or download a backup.")
