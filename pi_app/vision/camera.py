"""The running camera: it reads frames, reports to the game, stores evidence and learns from examples."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

from msgspec import Struct

from pi_app.base.errors import Problem
from pi_app.base.health import Health
from pi_app.games.attunement.board import Board
from pi_app.games.attunement.indicators import Indicator, Wonders
from pi_app.vision.aim import Aim, check_aim
from pi_app.vision.classifier import LIKELY, UNSURE
from pi_app.vision.evidence import EvidenceStore
from pi_app.vision.examples import ExampleStore
from pi_app.vision.finder import BARE
from pi_app.vision.indicators import IndicatorReader
from pi_app.vision.labelled_frames import LabelledFrames, Labels, Occasion
from pi_app.vision.palette import LookAlikes
from pi_app.vision.pictures import BadPicture, Frame, Picture, decode
from pi_app.vision.ports import Circle, CityLeds, GamePort
from pi_app.vision.reader import LONGEST_SIDE, FrameAnalysis, FrameReader, Reader, Reading
from pi_app.vision.reader_process import ReaderProcess, ReaderStopped
from pi_app.vision.sources import FrameGrabber
from pi_app.vision.watcher import LONGEST_UNSEEN_SECONDS, MapWatcher, SettledReading

NAME = "Camera"
TICK_SECONDS = 0.25
FRAME_WAIT_SECONDS = AIM_SECONDS = 0.4
POSE_VALID_SECONDS = 120.0
"""Blinking LEDs in a dark tent may hide the map for a while, though it has not moved."""
NO_MAP = "The map is not in the camera's view. Open the camera's page to aim it."
SURELY_BARE = 0.001
"""Below this chance of a sticker, there is none to learn from."""
MOST_UNSEEN_SHARE = 0.1
"""A long lesson goes ahead without the odd sticker that cannot be seen. With more, the ref has marked another view."""


class MarkView(Struct, frozen=True):
    """A marked dial or string: where it is in the frame, the states that it was `shown` in, and the one `seen` now."""

    wonders: Wonders
    circle: Circle | None
    shown: list[str]
    seen: str | None


class CameraView(Struct, frozen=True):
    """The state that the camera's page shows. `spots` are the cities' positions, and `frame` counts the frames."""

    health: Health
    frame: int = 0
    size: tuple[int, int] | None = None
    aim: Aim | None = None
    spots: dict[str, tuple[int, int]] = {}
    reading: Reading = {}
    taught: dict[str, int] = {}
    look_alikes: LookAlikes = []
    marks: list[MarkView] = []
    labelled_frames: int = 0


@dataclass
class Pipeline:
    """All that belongs to one board."""

    watcher: MapWatcher
    examples: ExampleStore
    indicators: IndicatorReader
    look_alikes: LookAlikes

    def teach_reader(self) -> None:
        self.look_alikes = self.watcher.reader.teach(self.examples.examples)


class Camera:
    """Connects a frame source to the game.

    One lock covers all its state. `health` and `warped_frame` do not take it, so that they never wait for a reading.
    """

    def __init__(
        self,
        grabber: FrameGrabber,
        game: GamePort,
        folder: Path,
        leds: CityLeds | None = None,
        open_reader: Callable[[Board, Mapping[str, bytes]], FrameReader] = Reader,
    ) -> None:
        self.grabber = grabber
        self.labelled = LabelledFrames(folder / "labelled")
        self._game, self._folder, self._leds, self._open_reader = game, folder, leds, open_reader
        self._lock = threading.RLock()
        # Each thread keeps the memory that it once needed, so all heavy work is done on one, whoever asks for it.
        self._executor = ThreadPoolExecutor(1, "camera reader")
        self._evidence = EvidenceStore(folder / "evidence")
        self._board: Board | None = None
        self._pipeline: Pipeline | None = None
        self._trouble: str | None = None
        self._frame: Frame | None = None
        self._uploaded: Frame | None = None
        self._frames = self._outages = 0
        self._reporting = False
        self._aim: tuple[float, Aim] | None = None
        self._attunements = game.attunements()
        self._indicator_states: dict[Wonders, str] = {}

    def run(self, stopping: threading.Event) -> None:
        while not stopping.is_set():
            # The reader is opened before the source is started, so that a video's opening is not missed.
            self.step()
            self.grabber.supervise()
            self.grabber.after(self._frame, TICK_SECONDS)

    def close(self) -> None:
        self.grabber.close()
        self._close_reader()

    def step(self) -> None:
        """Follow any change of board, learn from what refs have entered, and process the newest frame."""
        with self._lock:
            frame = self.grabber.newest
            if self.grabber.outages != self._outages:
                self._outages = self.grabber.outages
                self._reset()
            try:
                self._follow_board()
                self._follow_refs()
                if frame is not self._frame:
                    self._frame, self._frames = frame, self._frames + 1
                    if frame:
                        self._watch(frame)
            except ReaderStopped:
                self._board = None
                raise

    def upload(self, data: bytes) -> None:
        """Use a phone's photo as the newest frame. One without the map raises `Problem`, but is kept for aiming."""
        with self._lock:
            self._uploaded = Frame(self._executor.submit(decode, data, LONGEST_SIDE).result(), time.monotonic(), True)
            self.grabber.offer(self._uploaded)
            self.step()
            self._require_view()

    def teach(self, stickers: Mapping[str, str | None]) -> None:
        """Learn these cities' stickers from the present view. Others count only if they look bare."""
        with self._lock:
            pipeline, frame, analysis = self._require_view()
            if any(map(stickers.get, compress(analysis.cities, analysis.lit))):
                raise Problem("LEDs are shining through the stickers. Turn on Blackout under Lights while you teach.")
            covered = dict(zip(analysis.cities, analysis.classification.covered.tolist(), strict=True))
            empty = [city for city, concept in stickers.items() if concept and covered[city] < SURELY_BARE]
            if len(empty) > MOST_UNSEEN_SHARE * sum(map(bool, stickers.values())):
                raise Problem(f"The camera sees no sticker on {', '.join(empty)}. Stick one on, or untick the city.")
            # Doubtful bare cities are taught too, or every lesson would tilt the finder towards stickers.
            bare = dict.fromkeys(compress(analysis.cities, analysis.findings.scores.argmax(axis=1) == BARE))
            known = {city: concept for city, concept in {**bare, **stickers}.items() if city not in empty}
            pipeline.examples.teach(analysis.examples(known))
            labels = Labels("taught", known, sorted(stickers.keys() - empty), [], analysis.positions)
            self.labelled.keep(pipeline.watcher.reader.bare.board.artwork, frame, labels)
            self._recalibrated(pipeline)

    def forget_examples(self, concept: str | None) -> None:
        with self._lock:
            pipeline = self._require_pipeline()
            pipeline.examples.forget(concept)
            self._recalibrated(pipeline)

    def teach_indicator(self, indicator: Indicator, state: str, circle: Circle | None) -> None:
        """Learn a dial's or a string's state from the present view, and with a `circle` where it lies."""
        with self._lock:
            pipeline, frame, analysis = self._require_view()
            pipeline.indicators.teach(indicator, state, (self._frame or frame).picture, analysis.pose, circle)
            self._read_indicators(pipeline, self._frame)

    def forget_indicator(self, wonders: Wonders | None) -> None:
        with self._lock:
            pipeline = self._require_pipeline()
            pipeline.indicators.forget(wonders)
            self._read_indicators(pipeline, self._frame)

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
        watcher = self._pipeline.watcher if self._pipeline else None
        if frame is None or watcher is None or (pose := watcher.pose) is None:
            return None
        if frame.at - watcher.seen_at > POSE_VALID_SECONDS:
            return None
        bare, art = watcher.reader.bare, watcher.reader.bare.board.artwork
        return pose.flatten(frame.picture, (art.width, art.height), -bare.origin, bare.scale)

    def health(self) -> Health:
        pipeline, frame = self._pipeline, self._frame
        stored = pipeline and (pipeline.examples.file.trouble or pipeline.indicators.file.trouble)
        if trouble := self._trouble or self.grabber.trouble or stored:
            return Health(NAME, "trouble", trouble)
        if pipeline is None or frame is None or pipeline.watcher.frame is None:
            return Health(NAME, "absent", "Waiting for a picture of the map.")
        if frame is self._uploaded:
            # The ref who sent a bad photo is told so at once. It is no fault of the table's, and nothing needs mending.
            fault = _fault_in_photo(pipeline.watcher)
            return Health(NAME, "absent" if fault else "ok", fault or "The last photo was read.")
        if not (self._reporting or pipeline.watcher.lost or pipeline.watcher.doubt):
            return Health(NAME, "absent", "Waiting for a picture of the map.")
        fault = _fault_in_view(pipeline.watcher)
        return Health(NAME, "trouble" if fault else "ok", fault or "Reading the map.")

    def view(self) -> CameraView:
        with self._lock:
            self._follow_board()
            if (pipeline := self._pipeline) is None:
                return CameraView(self.health())
            watcher, frame = pipeline.watcher, self._frame
            analysis = watcher.analysis if frame else None
            return CameraView(
                health=self.health(),
                frame=self._frames,
                size=(frame.picture.shape[1], frame.picture.shape[0]) if frame else None,
                aim=self._aim_of(frame, analysis) if frame else None,
                spots=analysis.positions if analysis else {},
                reading=watcher.shown() if analysis else {},
                taught=pipeline.examples.counts(),
                look_alikes=pipeline.look_alikes,
                marks=[
                    MarkView(
                        wonders,
                        mark.in_frame(analysis.pose) if analysis else None,
                        list(dict.fromkeys(each.state for each in mark.close_ups)),
                        self._indicator_states.get(wonders),
                    )
                    for wonders, mark in pipeline.indicators.marks.items()
                ],
                labelled_frames=self.labelled.count(watcher.reader.bare.board.artwork),
            )

    def _follow_board(self) -> None:
        board = self._game.board()
        if board is self._board or board == self._board:
            self._board = board
            return
        self._close_reader()
        self._board, self._pipeline, self._trouble, self._frame, self._aim = None, None, None, None, None
        try:
            # Not on the executor: Python waits for that at its exit, and opening can outlast a stop.
            reader = self._open_reader(board, self._game.files(board))
        except ReaderStopped:
            raise
        except Problem as problem:
            self._board, self._trouble = board, str(problem)
            return
        examples, indicators = ExampleStore(self._folder, board.artwork), IndicatorReader(self._folder, board.artwork)
        self._pipeline = Pipeline(MapWatcher(reader, self._leds), examples, indicators, [])
        self._pipeline.teach_reader()
        self._board, self._reporting = board, False

    def _close_reader(self) -> None:
        if self._pipeline and isinstance(reader := self._pipeline.watcher.reader, ReaderProcess):
            reader.close()

    def _watch(self, frame: Frame) -> None:
        if (pipeline := self._pipeline) is None:
            return
        watcher = pipeline.watcher
        try:
            settled = self._executor.submit(watcher.watch, frame, self._attunements).result()
        except BadPicture:
            self._frame = None
            self.grabber.discard(frame)
            return
        unseen = watcher.lost and not frame.photo and frame.at - watcher.seen_at > LONGEST_UNSEEN_SECONDS
        if unseen and watcher.accepted:
            self._reset()
        if settled:
            self._report(settled)
            self._read_indicators(pipeline, frame)

    def _report(self, settled: SettledReading) -> None:
        if settled.fresh:
            self._game.forget()
        for city, sighting in self._game.see(settled.reading, settled.between, settled.guesses).items():
            if city in settled.changes:
                self._evidence.keep(sighting, *settled.changes[city])
        self._reporting |= any(answer != UNSURE for answer in settled.reading.values())

    def _read_indicators(self, pipeline: Pipeline, frame: Frame | None) -> None:
        analysis = pipeline.watcher.analysis
        self._indicator_states = pipeline.indicators.read(frame.picture, analysis.pose) if frame and analysis else {}
        self._game.see_indicators(self._indicator_states)

    def _follow_refs(self) -> None:
        """Learn from the moves and corrections that refs have entered, and keep the frame that bears them out."""
        before, self._attunements = self._attunements, self._game.attunements()
        confirmed, corrected, pipeline = self._game.confirmed(), self._game.corrected(), self._pipeline
        if not (confirmed or corrected) or pipeline is None or (analysis := pipeline.watcher.analysis) is None:
            return
        # A move may be entered before its sticker is stuck on, and a correction before the map is mended.
        placed = {city: each for city, each in confirmed.items() if _shows_new_sticker(analysis, city, before)}
        borne_out = sum(analysis.reading.get(city, UNSURE) == each for city, each in corrected.items())
        if checked := {**placed, **(corrected if 2 * borne_out > len(corrected) else {})}:
            self._keep_frame(pipeline.watcher, checked)
        if agreed := {city: each for city, each in confirmed.items() if pipeline.watcher.may_show(city, each)}:
            # A lesson that cannot be stored is no reason to stop reading.
            with suppress(Problem):
                pipeline.examples.learn(analysis.examples(agreed))
            pipeline.teach_reader()

    def _keep_frame(self, watcher: MapWatcher, checked: Reading) -> None:
        assert watcher.analysis
        assert watcher.frame
        right = all(watcher.analysis.reading.get(city) == concept for city, concept in checked.items())
        occasion: Occasion = "confirmed" if right else "corrected"
        labels = Labels.of(occasion, watcher.analysis, checked, self._game.attunements())
        self.labelled.keep(watcher.reader.bare.board.artwork, watcher.frame, labels)

    def _recalibrated(self, pipeline: Pipeline) -> None:
        pipeline.teach_reader()
        self._reset()
        self._frame = None
        self.step()

    def _reset(self) -> None:
        self._game.forget()
        self._reporting, self._indicator_states = False, {}
        if self._pipeline:
            self._pipeline.watcher.forget()

    def _aim_of(self, frame: Frame, analysis: FrameAnalysis | None) -> Aim:
        if self._aim is None or abs(frame.at - self._aim[0]) > (0 if frame.photo else AIM_SECONDS):
            self._aim = frame.at, self._executor.submit(check_aim, frame, analysis).result()
        return self._aim[1]

    def _require_pipeline(self) -> Pipeline:
        self._follow_board()
        if self._pipeline is None:
            raise Problem(self._trouble)
        return self._pipeline

    def _require_view(self) -> tuple[Pipeline, Frame, FrameAnalysis]:
        """The last frame that was read, if the map was in it."""
        pipeline = self._require_pipeline()
        frame, analysis = pipeline.watcher.frame, pipeline.watcher.analysis
        if frame is None or analysis is None or self._frame is None:
            raise Problem("This game's map is not in the picture. Take all of it, from above, in focus.")
        return pipeline, frame, analysis


def _shows_new_sticker(analysis: FrameAnalysis, city: str, before: Mapping[str, str]) -> bool:
    if city not in analysis.cities:
        return False
    at, classification = analysis.cities.index(city), analysis.classification
    plain = classification.covered[at] > LIKELY and not classification.hidden[at]
    return bool(plain) and analysis.reading[city] not in (None, before.get(city))


def _fault_in_view(watcher: MapWatcher) -> str | None:
    if watcher.analysis is None:
        return NO_MAP
    if doubt := watcher.doubt:
        return f"{doubt.surprises} cities changed at once, so none of it is taken for a move. Check the light."
    read = _cities_read(watcher)
    too_few = 2 * read < len(watcher.analysis.cities)
    return f"Only {read} cities can be read. Open the camera's page to see why." if too_few else None


def _fault_in_photo(watcher: MapWatcher) -> str | None:
    if watcher.analysis is None:
        return "The last photo did not show the map."
    if doubt := watcher.doubt:
        return f"The photo differs from the last one in {doubt.surprises} cities. If it is right, send another."
    read = _cities_read(watcher)
    return f"Only {read} cities could be read in the last photo." if 2 * read < len(watcher.analysis.cities) else None


def _cities_read(watcher: MapWatcher) -> int:
    return sum(answer != UNSURE for answer in watcher.shown().values())
