"""Where frames come from (the Pi's camera, a webcam, a video or a folder of photos), and keeping only the newest."""

from __future__ import annotations

import logging
import os
import select
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from pathlib import Path
from time import monotonic

import cv2
import numpy as np

from pi_app.base.errors import Problem
from pi_app.base.images import MOST_PIXELS
from pi_app.vision.pictures import LARGEST_FILE, BadPicture, Frame, read_picture
from pi_app.vision.reader import LONGEST_SIDE
from pi_app.vision.reader_process import PIPE_BYTES
from pi_app.vision.settings import CameraSettings

POLL_SECONDS = 0.1
PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif")
JPEG_START, JPEG_END = b"\xff\xd8", b"\xff\xd9"

Frames = Generator[Frame | BadPicture | None, None, None]
"""None means that the source is working but has nothing new. A source that cannot go on raises `Problem`."""


HUNG_SECONDS = 8.0
RETRY_SECONDS = 1.0


log = logging.getLogger(__name__)


def open_source(source: str, settings: CameraSettings, cancelled: threading.Event) -> Frames:
    path = Path(source)
    if source == "picam":
        return _pi_camera(settings, cancelled)
    if source.isdecimal() or path.is_char_device():
        return _webcam(source, settings)
    if path.is_dir():
        return _folder(path, cancelled)
    if path.is_file():
        return _video(path, settings, cancelled)
    raise Problem(f"There is no camera, video or folder at {source}. Plug the camera in, or check --camera.")


class JpegSplitter:
    """Splits a motion JPEG stream, returning only the newest whole frame."""

    def __init__(self) -> None:
        self._pending = bytearray()

    def feed(self, data: bytes) -> bytes | None:
        searched = max(len(self._pending) - 1, 0)
        self._pending += data
        end = self._pending.rfind(JPEG_END, searched)
        if end < 0:
            if len(self._pending) > LARGEST_FILE:
                self._pending.clear()
            return None
        start = self._pending.rfind(JPEG_START, 0, end)
        frame = bytes(self._pending[start : end + 2]) if start >= 0 else None
        del self._pending[: end + 2]
        return frame


def _pi_camera(settings: CameraSettings, cancelled: threading.Event) -> Frames:
    size = f"--width {settings.width} --height {settings.height} --framerate {settings.frames_a_second}"
    command = [*f"rpicam-vid -t 0 -n -v 0 --codec mjpeg -q 90 --flush {size} -o -".split(), *settings.rpicam_options]
    with tempfile.TemporaryFile() as stderr:
        try:
            process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=stderr, pipesize=PIPE_BYTES
            )
        except OSError as error:
            raise Problem(f"rpicam-vid cannot be run: {error.strerror}. Install rpicam-apps.") from error
        with process:
            assert process.stdout
            try:
                yield from _motion_jpeg(process.stdout.fileno(), cancelled)
            finally:
                process.kill()
        stderr.seek(max(stderr.tell() - 1000, 0))
        last_line = stderr.read().decode(errors="replace").strip().rpartition("\n")[2].strip("* ")
    raise Problem(f"The Pi's camera stopped ({last_line or 'it gave no reason'}). Check its ribbon cable.")


def _motion_jpeg(pipe: int, cancelled: threading.Event) -> Frames:
    splitter = JpegSplitter()
    while not cancelled.is_set():
        if select.select([pipe], [], [], POLL_SECONDS)[0]:
            if not (data := os.read(pipe, PIPE_BYTES)):
                return
            if frame := splitter.feed(data):
                yield Frame(frame, monotonic())


def _webcam(source: str, settings: CameraSettings) -> Frames:
    capture = cv2.VideoCapture(int(source) if source.isdecimal() else source, cv2.CAP_V4L2)
    try:
        if not capture.isOpened():
            raise Problem(f"The camera {source} cannot be opened. Plug it in, or close whatever else is using it.")
        # Uncompressed frames of this size do not fit through USB 2, and the format must be chosen before the size.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, settings.width)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, settings.height)
        due = 0.0
        # The driver queues old frames, so every one is taken from it, and only those that are due are decoded.
        while capture.grab():
            if (now := monotonic()) >= due:
                due = now + 0.9 / settings.frames_a_second
                decoded, picture = capture.retrieve()
                if decoded:
                    yield Frame(np.asarray(picture, np.uint8), now)
        raise Problem(f"The camera {source} stopped sending pictures. Check its cable.")
    finally:
        capture.release()


def _video(path: Path, settings: CameraSettings, cancelled: threading.Event) -> Frames:
    """Play a video once at its own speed. Its last frame then stays in view."""
    capture, picture = cv2.VideoCapture(str(path.resolve())), None
    try:
        if capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT) > MOST_PIXELS / 4:
            raise Problem(f"The frames of {path} are too large. Save it at 4K or less.")
        rate = capture.get(cv2.CAP_PROP_FPS)
        interval, started, played, due = 1 / (rate if 0 < rate <= 240 else 25), monotonic(), 0.0, 0.0
        while (frame := capture.read())[0]:
            picture = np.asarray(frame[1], np.uint8)
            cancelled.wait(started + played - monotonic())
            if played >= due:
                due = played + 0.9 / settings.frames_a_second
                yield Frame(picture, started + played)
            played += interval
    finally:
        capture.release()
    if picture is None:
        raise Problem(f"{path} is not a video that can be played. Save it as MP4 or AVI.")
    yield Frame(picture, monotonic(), photo=True)
    while not cancelled.wait(1):
        yield None


def _folder(folder: Path, cancelled: threading.Event) -> Frames:
    known: set[tuple[int, str, int, int]] = set()
    current = None
    while not cancelled.is_set():
        present = _pictures_in(folder)
        # A photo that is copied in may keep its old date, and it is still the newest to arrive.
        newest = max(present - known, default=current if current in present else max(present, default=None))
        known, changed, current = present, newest != current, newest
        try:
            picture = read_picture(folder / newest[1], LONGEST_SIDE) if newest and changed else None
            yield None if picture is None else Frame(picture, monotonic(), photo=True)
        except BadPicture as problem:
            yield problem
        cancelled.wait(POLL_SECONDS)


def _pictures_in(folder: Path) -> set[tuple[int, str, int, int]]:
    found = set()
    try:
        entries = list(os.scandir(folder))
    except OSError as error:
        raise Problem(f"The camera's folder {folder} cannot be read: {error.strerror}.") from error
    for entry in entries:
        if entry.name.lower().endswith(PICTURE_SUFFIXES) and not entry.name.startswith("."):
            with suppress(FileNotFoundError):
                if entry.is_file():
                    status = entry.stat()
                    found.add((status.st_mtime_ns, entry.name, status.st_size, status.st_ino))
    return found


class FrameGrabber:
    """Keeps the newest frame from a source, and restarts the source if it fails or hangs.

    Each attempt has its own thread, since a call into a hung driver cannot be interrupted.
    """

    def __init__(
        self, source: Callable[[threading.Event], Frames] | None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.newest: Frame | None = None
        self.trouble: str | None = None
        self.outages = 0
        """How many times the source has been lost, so that things may have happened unseen."""
        self._source, self._clock = source, clock
        self._arrived = threading.Condition()
        self._cancelled = threading.Event()
        self._cancelled.set()
        self._thread: threading.Thread | None = None
        self._heard_at = self._retry_at = clock()
        self._closed = self._delivering = False

    def supervise(self) -> None:
        """Start the source if it is stopped, and abandon it if it has hung. Call this often."""
        with self._arrived:
            if self._source is None or self._closed:
                return
            if not self._cancelled.is_set() and self._clock() - self._heard_at > HUNG_SECONDS:
                self._abandon_source("The camera has stopped answering, and is being restarted. Check its cable.")
            if self._cancelled.is_set() and self._clock() >= self._retry_at:
                self._cancelled, self._heard_at = threading.Event(), self._clock()
                self._thread = threading.Thread(
                    target=self._read_source, args=(self._source, self._cancelled), name="camera source", daemon=True
                )
                self._thread.start()

    def restart(self) -> None:
        with self._arrived:
            if self._source:
                self._abandon_source(None)

    def close(self) -> None:
        with self._arrived:
            self._closed = True
            self._cancelled.set()
            self._arrived.notify_all()
        if self._thread:
            self._thread.join(2)

    def offer(self, frame: Frame) -> None:
        with self._arrived:
            self.newest = frame
            self._arrived.notify_all()

    def discard(self, frame: Frame) -> None:
        with self._arrived:
            if self.newest is frame:
                self.newest = None

    def after(self, frame: Frame | None, timeout: float) -> Frame | None:
        """Wait for a frame newer than this one, and return the newest even if none arrives in time."""
        with self._arrived:
            self._arrived.wait_for(lambda: self.newest is not frame or self._closed, timeout)
            return self.newest

    def _read_source(self, source: Callable[[threading.Event], Frames], cancelled: threading.Event) -> None:
        trouble = "The camera stopped, and is being restarted."
        try:
            with closing(source(cancelled)) as frames:
                for frame in frames:
                    with self._arrived:
                        if cancelled.is_set():
                            return
                        self._receive(frame)
        except Problem as problem:
            trouble = str(problem)
        except Exception:
            log.exception("The camera's source failed.")
        with self._arrived:
            if not cancelled.is_set():
                self._abandon_source(trouble)

    def _receive(self, frame: Frame | Problem | None) -> None:
        self._heard_at = self._clock()
        if frame is not None or not self._delivering:
            self.trouble = str(frame) if isinstance(frame, Problem) else None
        self._delivering = True
        if isinstance(frame, Frame):
            self.offer(frame)

    def _abandon_source(self, trouble: str | None) -> None:
        if trouble and trouble != self.trouble:
            log.warning("%s", trouble)
        self._cancelled.set()
        self.trouble, self._retry_at = trouble, self._clock() + RETRY_SECONDS
        if self._delivering:
            self.newest, self._delivering = None, False
            self.outages += 1
        self._arrived.notify_all()
