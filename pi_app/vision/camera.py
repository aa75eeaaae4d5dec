"""The running camera: it watches the frames, tells the game what it sees, keeps evidence and is taught."""

from __future__ import annotations

import logging
import threading
import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import compress
from pathlib import Path

import cv2
import numpy as np
from msgspec import Struct

from pi_app.base.errors import Problem
from pi_app.base.files import write_durably
from pi_app.base.health import Health
from pi_app.games.attunement.board import Board
from pi_app.vision.aim import Aim, check_aim
from pi_app.vision.judging import UNSURE
from pi_app.vision.lessons import Lessons
from pi_app.vision.pictures import BadPicture, Frame, Picture, decode, jpeg
from pi_app.vision.ports import CityLeds, GamePort
from pi_app.vision.reader import LONGEST_SIDE, Reader, Reading, Sight
from pi_app.vision.sources import FrameGrabber
from pi_app.vision.watcher import Settled, Watcher

MOST_KEPT = 2000
SIDE, GAP = 240, 8


NAME = "Camera"
TICK_SECONDS = 0.25
BLIND_SECONDS = 10.0
"""With the map out of sight for longer than this, the camera no longer claims to have watched a change."""
LOOK_SECONDS = AIM_SECONDS = 0.4
POSE_KEEPS_SECONDS = 120.0
"""Blinking LEDs in a dark tent may hide the map for a while, though it has not moved."""
NO_MAP = "The map is not in the camera's view. Open the camera's page to aim it."


log = logging.getLogger(__name__)


class Evidence:
    def __init__(self, folder: Path, most: int = MOST_KEPT) -> None:
        self._folder, self._most = folder, most
        self._kept = sorted(folder.glob("*.jpg"), key=lambda path: path.stat().st_mtime_ns)

    def keep(self, sighting: str, before: Picture, after: Picture) -> None:
        """A full disk costs the evidence, and never the sighting."""
        left, right = (cv2.resize(crop, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC) for crop in (before, after))
        path = self._folder / f"{sighting}.jpg"
        try:
            while len(self._kept) >= self._most:
                self._kept.pop(0).unlink(missing_ok=True)
            write_durably(path, jpeg(np.hstack([left, np.full((SIDE, GAP, 3), 24), right]).astype(np.uint8), 85))
            self._kept.append(path)
        except OSError as error:
            log.warning("The camera's evidence could not be stored: %s.", error.strerror)

    def of(self, sighting: str) -> bytes | None:
        path = self._folder / f"{sighting}.jpg"
        return path.read_bytes() if path in self._kept and path.exists() else None


class CameraView(Struct, frozen=True):
    """For the camera's page. `spots` are the cities' places in the frame, and `frame` counts the frames."""

    health: Health
    frame: int = 0
    size: tuple[int, int] | None = None
    aim: Aim | None = None
    spots: dict[str, tuple[int, int]] = {}
    reading: Reading = {}
    taught: dict[str, int] = {}
    look_alikes: list[tuple[str | None, str | None]] = []


class Camera:
    """One lock covers all its state. Only `health` and `look` do without, so that they never wait for a reading."""

    def __init__(self, grabber: FrameGrabber, game: GamePort, folder: Path, leds: CityLeds | None = None) -> None:
        self.grabber = grabber
        self._game, self._folder, self._leds = game, folder, leds
        self._lock = threading.RLock()
        # Each thread keeps the memory that it once needed, so all heavy work is done on one, whoever asks for it.
        self._eye = ThreadPoolExecutor(1, "camera reader")
        self._evidence = Evidence(folder / "evidence")
        self._board: Board | None = None
        self._set_up: tuple[Watcher, Lessons] | None = None
        self._trouble: str | None = None
        self._frame: Frame | None = None
        self._frames = self._outages = 0
        self._reporting = False
        self._aim: tuple[float, Aim] | None = None

    def run(self, stopping: threading.Event) -> None:
        while not stopping.is_set():
            self.grabber.tend()
            self.grabber.after(self._frame, TICK_SECONDS)
            self.step()

    def step(self) -> None:
        """Catch up with the game and the feed."""
        with self._lock:
            frame = self.grabber.newest
            if self.grabber.outages != self._outages:
                self._outages = self.grabber.outages
                self._start_afresh()
            self._follow_board()
            self._learn(self._game.confirmed())
            if frame is not self._frame:
                self._frame, self._frames = frame, self._frames + 1
                if frame:
                    self._watch(frame)

    def upload(self, data: bytes) -> None:
        """Take a phone's photo as the newest frame. One that does not show the map is still there to aim by."""
        with self._lock:
            self.grabber.offer(
                Frame(self._eye.submit(decode, data, LONGEST_SIDE).result(), time.monotonic(), photo=True)
            )
            self.step()
            self._sight()

    def teach(self, stickers: Mapping[str, str | None]) -> None:
        """Learn these cities' stickers from the present view. Others count only if they are plainly bare."""
        with self._lock:
            sight, (_, lessons) = self._sight(), self._ready()
            if any(map(stickers.get, compress(sight.cities, sight.lit))):
                raise Problem("LEDs are shining through the stickers. Turn on Blackout under Lights while you teach.")
            covered = dict(zip(sight.cities, sight.verdicts.covered.tolist(), strict=True))
            if empty := [city for city, concept in stickers.items() if concept and covered[city] < 0.001]:
                raise Problem(f"The camera sees no sticker on {', '.join(empty)}. Stick one on, or untick the city.")
            plainly_bare = {city: None for city, chance in covered.items() if chance < 0.05}
            lessons.teach(sight.examples({**plainly_bare, **stickers}))
            self._recalibrated()

    def unteach(self, concept: str | None) -> None:
        with self._lock:
            self._ready()[1].forget(concept)
            self._recalibrated()

    def evidence(self, sighting: str) -> bytes | None:
        # The page hears of a sighting a moment before its evidence is stored, and waits here for it.
        with self._lock:
            return self._evidence.of(sighting)

    def look(self) -> Picture | None:
        """A frame from after this call, in the pixels of the board's picture, by the last pose that was found."""
        frame = self.grabber.after(self.grabber.newest, LOOK_SECONDS)
        if frame and not frame.photo:
            # The first to arrive may have been taken before the call.
            frame = self.grabber.after(frame, LOOK_SECONDS)
        watcher = self._set_up[0] if self._set_up else None
        if frame is None or watcher is None or (pose := watcher.pose) is None:
            return None
        if frame.at - watcher.seen_at > POSE_KEEPS_SECONDS:
            return None
        bare, art = watcher.reader.bare, watcher.reader.bare.board.artwork
        return pose.flatten(frame.picture, (art.width, art.height), -bare.origin, bare.scale)

    def health(self) -> Health:
        set_up = self._set_up
        if trouble := self._trouble or self.grabber.trouble or (set_up and set_up[1].trouble):
            return Health(NAME, "trouble", trouble)
        if set_up is None or self._frame is None or not (self._reporting or set_up[0].lost):
            return Health(NAME, "absent", "Waiting for a picture of the map.")
        if (sight := set_up[0].sight) is None:
            return Health(NAME, "trouble", NO_MAP)
        read = sum(answer != UNSURE for answer in set_up[0].shown().values())
        if read < len(sight.cities) / 2:
            return Health(NAME, "trouble", f"Only {read} cities can be read. Open the camera's page to see why.")
        return Health(NAME, "ok", "Reading the map.")

    def view(self) -> CameraView:
        with self._lock:
            self._follow_board()
            if self._set_up is None:
                return CameraView(self.health())
            (watcher, lessons), frame = self._set_up, self._frame
            sight = watcher.sight if frame else None
            return CameraView(
                health=self.health(),
                frame=self._frames,
                size=(frame.picture.shape[1], frame.picture.shape[0]) if frame else None,
                aim=self._aim_of(frame, sight) if frame else None,
                spots={city: (round(x), round(y)) for city, (x, y) in zip(sight.cities, sight.spots, strict=True)}
                if sight
                else {},
                reading=watcher.shown() if sight else {},
                taught=lessons.counts(),
                look_alikes=watcher.reader.judge.palette.look_alikes(),
            )

    def _follow_board(self) -> None:
        board = self._game.board()
        if board is self._board or board == self._board:
            self._board = board
            return
        self._board, self._set_up, self._trouble, self._frame, self._aim = board, None, None, None, None
        try:
            watcher = Watcher(self._eye.submit(Reader, board, self._game.files(board)).result(), self._leds)
        except Problem as problem:
            self._trouble = str(problem)
            return
        lessons = Lessons(self._folder, board.artwork)
        watcher.reader.teach(lessons.examples)
        self._set_up, self._reporting = (watcher, lessons), False

    def _watch(self, frame: Frame) -> None:
        if self._set_up is None:
            return
        watcher = self._set_up[0]
        try:
            settled = self._eye.submit(watcher.watch, frame).result()
        except BadPicture:
            self._frame = None
            self.grabber.discard(frame)
            return
        if watcher.lost and watcher.beliefs and not frame.photo and frame.at - watcher.seen_at > BLIND_SECONDS:
            self._start_afresh()
        if settled:
            self._report(settled)

    def _report(self, settled: Settled) -> None:
        for city, sighting in self._game.see(settled.reading).items():
            if city in settled.changes:
                self._evidence.keep(sighting, *settled.changes[city])
        self._reporting |= any(answer != UNSURE for answer in settled.reading.values())

    def _learn(self, confirmed: Mapping[str, str]) -> None:
        """A confirmed move teaches the sticker on its city, unless the camera took that for another concept."""
        if not confirmed or self._set_up is None or (sight := self._set_up[0].sight) is None:
            return
        watcher, lessons = self._set_up
        if agreed := {city: concept for city, concept in confirmed.items() if watcher.may_show(city, concept)}:
            # A lesson that cannot be stored is no reason to stop reading.
            with suppress(Problem):
                lessons.learn(sight.examples(agreed))
                watcher.reader.teach(lessons.examples)

    def _recalibrated(self) -> None:
        watcher, lessons = self._ready()
        watcher.reader.teach(lessons.examples)
        self._start_afresh()
        self._frame = None
        self.step()

    def _start_afresh(self) -> None:
        self._game.forget()
        self._reporting = False
        if self._set_up:
            self._set_up[0].forget()

    def _aim_of(self, frame: Frame, sight: Sight | None) -> Aim:
        if self._aim is None or abs(frame.at - self._aim[0]) > (0 if frame.photo else AIM_SECONDS):
            self._aim = frame.at, self._eye.submit(check_aim, frame, sight).result()
        return self._aim[1]

    def _ready(self) -> tuple[Watcher, Lessons]:
        self._follow_board()
        if self._set_up is None:
            raise Problem(self._trouble)
        return self._set_up

    def _sight(self) -> Sight:
        sight = self._ready()[0].sight
        if sight is None or self._frame is None:
            raise Problem("This game's map is not in the picture. Take all of it, from above, in focus.")
        return sight
