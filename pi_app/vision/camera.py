"""The running camera: it reads frames, reports to the game, stores evidence and learns from examples."""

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
from pi_app.vision.classifier import UNSURE
from pi_app.vision.examples import ExampleStore
from pi_app.vision.pictures import BadPicture, Frame, Picture, decode, jpeg
from pi_app.vision.ports import CityLeds, GamePort
from pi_app.vision.reader import LONGEST_SIDE, FrameAnalysis, Reader, Reading
from pi_app.vision.sources import FrameGrabber
from pi_app.vision.watcher import MapWatcher, SettledReading

MOST_KEPT = 2000
EVIDENCE_SIDE, EVIDENCE_GAP = 240, 8


NAME = "Camera"
TICK_SECONDS = 0.25
LONGEST_UNSEEN_SECONDS = 10.0
"""If the map is out of view for longer than this, the next change is not taken for a move."""
FRAME_WAIT_SECONDS = AIM_SECONDS = 0.4
POSE_VALID_SECONDS = 120.0
"""Blinking LEDs in a dark tent may hide the map for a while, though it has not moved."""
NO_MAP = "The map is not in the camera's view. Open the camera's page to aim it."


log = logging.getLogger(__name__)


class EvidenceStore:
    """Before-and-after pictures of each sighting, on disk. The oldest are deleted to make room."""

    def __init__(self, folder: Path, most: int = MOST_KEPT) -> None:
        self._folder, self._most = folder, most
        self._kept = sorted(folder.glob("*.jpg"), key=lambda path: path.stat().st_mtime_ns)

    def keep(self, sighting: str, before: Picture, after: Picture) -> None:
        """Store the two crops side by side. A failed write is only logged, so that the sighting still counts."""
        left, right = (
            cv2.resize(crop, (EVIDENCE_SIDE, EVIDENCE_SIDE), interpolation=cv2.INTER_CUBIC) for crop in (before, after)
        )
        path = self._folder / f"{sighting}.jpg"
        try:
            while len(self._kept) >= self._most:
                self._kept.pop(0).unlink(missing_ok=True)
            write_durably(
                path, jpeg(np.hstack([left, np.full((EVIDENCE_SIDE, EVIDENCE_GAP, 3), 24), right]).astype(np.uint8), 85)
            )
            self._kept.append(path)
        except OSError as error:
            log.warning("The camera's evidence could not be stored: %s.", error.strerror)

    def of(self, sighting: str) -> bytes | None:
        path = self._folder / f"{sighting}.jpg"
        return path.read_bytes() if path in self._kept and path.exists() else None


class CameraView(Struct, frozen=True):
    """The state that the camera's page shows. `spots` are the cities' positions, and `frame` counts the frames."""

    health: Health
    frame: int = 0
    size: tuple[int, int] | None = None
    aim: Aim | None = None
    spots: dict[str, tuple[int, int]] = {}
    reading: Reading = {}
    taught: dict[str, int] = {}
    look_alikes: list[tuple[str | None, str | None]] = []


class Camera:
    """Connects a frame source to the game.

    One lock covers all its state. `health` and `warped_frame` do not take it, so that they never wait for a reading.
    """

    def __init__(self, grabber: FrameGrabber, game: GamePort, folder: Path, leds: CityLeds | None = None) -> None:
        self.grabber = grabber
        self._game, self._folder, self._leds = game, folder, leds
        self._lock = threading.RLock()
        # Each thread keeps the memory that it once needed, so all heavy work is done on one, whoever asks for it.
        self._executor = ThreadPoolExecutor(1, "camera reader")
        self._evidence = EvidenceStore(folder / "evidence")
        self._board: Board | None = None
        self._pipeline: tuple[MapWatcher, ExampleStore] | None = None
        self._trouble: str | None = None
        self._frame: Frame | None = None
        self._frames = self._outages = 0
        self._reporting = False
        self._aim: tuple[float, Aim] | None = None

    def run(self, stopping: threading.Event) -> None:
        while not stopping.is_set():
            self.grabber.supervise()
            self.grabber.after(self._frame, TICK_SECONDS)
            self.step()

    def step(self) -> None:
        """Follow any change of board, learn from confirmed moves, and process the newest frame."""
        with self._lock:
            frame = self.grabber.newest
            if self.grabber.outages != self._outages:
                self._outages = self.grabber.outages
                self._reset()
            self._follow_board()
            self._learn(self._game.confirmed())
            if frame is not self._frame:
                self._frame, self._frames = frame, self._frames + 1
                if frame:
                    self._watch(frame)

    def upload(self, data: bytes) -> None:
        """Use a phone's photo as the newest frame. One without the map raises `Problem`, but is kept for aiming."""
        with self._lock:
            self.grabber.offer(
                Frame(self._executor.submit(decode, data, LONGEST_SIDE).result(), time.monotonic(), photo=True)
            )
            self.step()
            self._require_analysis()

    def teach(self, stickers: Mapping[str, str | None]) -> None:
        """Learn these cities' stickers from the present view. Others count only if they are plainly bare."""
        with self._lock:
            analysis, (_, store) = self._require_analysis(), self._require_pipeline()
            if any(map(stickers.get, compress(analysis.cities, analysis.lit))):
                raise Problem("LEDs are shining through the stickers. Turn on Blackout under Lights while you teach.")
            covered = dict(zip(analysis.cities, analysis.classification.covered.tolist(), strict=True))
            if empty := [city for city, concept in stickers.items() if concept and covered[city] < 0.001]:
                raise Problem(f"The camera sees no sticker on {', '.join(empty)}. Stick one on, or untick the city.")
            plainly_bare = {city: None for city, chance in covered.items() if chance < 0.05}
            store.teach(analysis.examples({**plainly_bare, **stickers}))
            self._recalibrated()

    def forget_examples(self, concept: str | None) -> None:
        with self._lock:
            self._require_pipeline()[1].forget(concept)
            self._recalibrated()

    def evidence(self, sighting: str) -> bytes | None:
        # The page hears of a sighting a moment before its evidence is stored, and waits here for it.
        with self._lock:
            return self._evidence.of(sighting)

    def warped_frame(self) -> Picture | None:
        """A frame taken after this call, warped to the pixels of the board's picture by the last known pose."""
        frame = self.grabber.after(self.grabber.newest, FRAME_WAIT_SECONDS)
        if frame and not frame.photo:
            # The first to arrive may have been taken before the call.
            frame = self.grabber.after(frame, FRAME_WAIT_SECONDS)
        watcher = self._pipeline[0] if self._pipeline else None
        if frame is None or watcher is None or (pose := watcher.pose) is None:
            return None
        if frame.at - watcher.seen_at > POSE_VALID_SECONDS:
            return None
        bare, art = watcher.reader.bare, watcher.reader.bare.board.artwork
        return pose.flatten(frame.picture, (art.width, art.height), -bare.origin, bare.scale)

    def health(self) -> Health:
        pipeline = self._pipeline
        if trouble := self._trouble or self.grabber.trouble or (pipeline and pipeline[1].trouble):
            return Health(NAME, "trouble", trouble)
        if pipeline is None or self._frame is None or not (self._reporting or pipeline[0].lost):
            return Health(NAME, "absent", "Waiting for a picture of the map.")
        if (analysis := pipeline[0].analysis) is None:
            return Health(NAME, "trouble", NO_MAP)
        read = sum(answer != UNSURE for answer in pipeline[0].shown().values())
        if read < len(analysis.cities) / 2:
            return Health(NAME, "trouble", f"Only {read} cities can be read. Open the camera's page to see why.")
        return Health(NAME, "ok", "Reading the map.")

    def view(self) -> CameraView:
        with self._lock:
            self._follow_board()
            if self._pipeline is None:
                return CameraView(self.health())
            (watcher, store), frame = self._pipeline, self._frame
            analysis = watcher.analysis if frame else None
            return CameraView(
                health=self.health(),
                frame=self._frames,
                size=(frame.picture.shape[1], frame.picture.shape[0]) if frame else None,
                aim=self._aim_of(frame, analysis) if frame else None,
                spots={city: (round(x), round(y)) for city, (x, y) in zip(analysis.cities, analysis.spots, strict=True)}
                if analysis
                else {},
                reading=watcher.shown() if analysis else {},
                taught=store.counts(),
                look_alikes=watcher.reader.classifier.palette.look_alikes(),
            )

    def _follow_board(self) -> None:
        board = self._game.board()
        if board is self._board or board == self._board:
            self._board = board
            return
        self._board, self._pipeline, self._trouble, self._frame, self._aim = board, None, None, None, None
        try:
            watcher = MapWatcher(self._executor.submit(Reader, board, self._game.files(board)).result(), self._leds)
        except Problem as problem:
            self._trouble = str(problem)
            return
        store = ExampleStore(self._folder, board.artwork)
        watcher.reader.teach(store.examples)
        self._pipeline, self._reporting = (watcher, store), False

    def _watch(self, frame: Frame) -> None:
        if self._pipeline is None:
            return
        watcher = self._pipeline[0]
        try:
            settled = self._executor.submit(watcher.watch, frame).result()
        except BadPicture:
            self._frame = None
            self.grabber.discard(frame)
            return
        if (
            watcher.lost
            and watcher.accepted
            and not frame.photo
            and frame.at - watcher.seen_at > LONGEST_UNSEEN_SECONDS
        ):
            self._reset()
        if settled:
            self._report(settled)

    def _report(self, settled: SettledReading) -> None:
        for city, sighting in self._game.see(settled.reading).items():
            if city in settled.changes:
                self._evidence.keep(sighting, *settled.changes[city])
        self._reporting |= any(answer != UNSURE for answer in settled.reading.values())

    def _learn(self, confirmed: Mapping[str, str]) -> None:
        """A confirmed move teaches the sticker on its city, unless the camera took that for another concept."""
        if not confirmed or self._pipeline is None or (analysis := self._pipeline[0].analysis) is None:
            return
        watcher, store = self._pipeline
        if agreed := {city: concept for city, concept in confirmed.items() if watcher.may_show(city, concept)}:
            # A lesson that cannot be stored is no reason to stop reading.
            with suppress(Problem):
                store.learn(analysis.examples(agreed))
                watcher.reader.teach(store.examples)

    def _recalibrated(self) -> None:
        watcher, store = self._require_pipeline()
        watcher.reader.teach(store.examples)
        self._reset()
        self._frame = None
        self.step()

    def _reset(self) -> None:
        self._game.forget()
        self._reporting = False
        if self._pipeline:
            self._pipeline[0].forget()

    def _aim_of(self, frame: Frame, analysis: FrameAnalysis | None) -> Aim:
        if self._aim is None or abs(frame.at - self._aim[0]) > (0 if frame.photo else AIM_SECONDS):
            self._aim = frame.at, self._executor.submit(check_aim, frame, analysis).result()
        return self._aim[1]

    def _require_pipeline(self) -> tuple[MapWatcher, ExampleStore]:
        self._follow_board()
        if self._pipeline is None:
            raise Problem(self._trouble)
        return self._pipeline

    def _require_analysis(self) -> FrameAnalysis:
        analysis = self._require_pipeline()[0].analysis
        if analysis is None or self._frame is None:
            raise Problem("This game's map is not in the picture. Take all of it, from above, in focus.")
        return analysis
