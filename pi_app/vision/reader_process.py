"""Runs a `Reader` in a process of its own, so that reading never holds the interpreter that moves and lights need."""

from __future__ import annotations

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import IO, Any

import cv2

from pi_app.base.errors import Problem
from pi_app.games.attunement.board import Board
from pi_app.vision.arrays import Array
from pi_app.vision.bare_map import BareMap
from pi_app.vision.classifier import LabelledExample
from pi_app.vision.palette import LookAlikes
from pi_app.vision.pictures import Picture
from pi_app.vision.reader import FrameAnalysis, Reader
from pi_app.vision.registration import Pose

PIPE_BYTES = 1 << 20
"""The most that Linux gives a pipe unasked. Through the usual 64 kB a frame comes in pieces, and frames queue up."""


class ReaderStopped(Problem):
    """The process has gone. Open another."""


class ReaderProcess:
    """Calls must come from one thread at a time. The process ends with `close`, or when its parent does."""

    def __init__(self, board: Board, files: Mapping[str, bytes]) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-m", __name__], stdin=subprocess.PIPE, stdout=subprocess.PIPE, pipesize=PIPE_BYTES
        )
        try:
            self.bare: BareMap = self._ask(board, dict(files))
        except Problem:
            self.close()
            raise

    def teach(self, examples: Sequence[LabelledExample]) -> LookAlikes:
        look_alikes: LookAlikes = self._ask("teach", examples)
        return look_alikes

    def read(self, frame: Picture, last: Pose | None = None, lit: Array | None = None) -> FrameAnalysis | None:
        analysis: FrameAnalysis | None = self._ask("read", frame, last, lit)
        return analysis

    def close(self) -> None:
        with suppress(BrokenPipeError), self._process:
            self._process.kill()

    def _ask(self, *request: object) -> Any:
        assert self._process.stdin
        assert self._process.stdout
        try:
            _send(request, self._process.stdin)
            reply = pickle.load(self._process.stdout)
        except (OSError, ValueError, EOFError, pickle.UnpicklingError) as error:
            raise ReaderStopped("The camera's reader stopped, and is being restarted. Memory may be short.") from error
        if isinstance(reply, Problem):
            raise reply
        return reply


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def _serve(requests: IO[bytes], replies: IO[bytes]) -> None:
    try:
        reader = Reader(*pickle.load(requests))
    except Problem as problem:
        _send(problem, replies)
        return
    _send(reader.bare, replies)
    while True:
        method, *arguments = pickle.load(requests)
        _send(getattr(reader, method)(*arguments), replies)


if __name__ == "__main__":
    # Ctrl-C and systemd signal every process of the table at once. This one is stopped by its parent, in order.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    # One core is always left for moves and lights.
    cv2.setNumThreads(max((os.cpu_count() or 1) - 1, 1))
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        _serve(sys.stdin.buffer, sys.stdout.buffer)
