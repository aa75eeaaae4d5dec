import os
import sys
import threading
from functools import partial

import cv2
import numpy as np
import pytest

from pi_app.base.errors import Problem
from pi_app.vision.pictures import BadPicture, jpeg
from pi_app.vision.settings import CameraSettings
from pi_app.vision.sources import HUNG_SECONDS, RETRY_SECONDS, FrameGrabber, JpegSplitter, open_source
from tests.support.tables import FakeTime, eventually


def grey(level):
    return np.full((96, 128, 3), level, np.uint8)


def level(frame):
    return frame and round(frame.picture.mean(), -1)


def frames(source):
    return open_source(str(source), CameraSettings(), threading.Event())


@pytest.fixture
def rpicam(tmp_path, monkeypatch):
    """Puts a program called rpicam-vid on the path, and gives a feed from it with its clock."""
    clock = FakeTime()
    feed = FrameGrabber(partial(open_source, "picam", CameraSettings()), clock)
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(script):
        (tmp_path / "rpicam-vid").write_text(f"#!{sys.executable}\nimport os, sys, time\n{script}")
        (tmp_path / "rpicam-vid").chmod(0o755)
        return feed, clock

    yield install
    feed.close()


def test_motion_jpeg_is_split_however_it_arrives():
    pictures, splitter = [jpeg(grey(50)), jpeg(grey(150))], JpegSplitter()
    stream = b"noise" + b"".join(pictures)

    assert [frame for byte in stream if (frame := splitter.feed(bytes([byte])))] == pictures
    assert splitter.feed(stream + pictures[0][:100]) == pictures[1]


def test_a_hung_pi_camera_is_reported_killed_and_started_again(rpicam, tmp_path):
    pid = tmp_path / "pid"
    feed, clock = rpicam(
        "assert 'mjpeg' in sys.argv and '--flush' in sys.argv\n"
        f"open({str(pid)!r}, 'w').write(str(os.getpid()))\nos.write(1, {jpeg(grey(100))!r})\ntime.sleep(60)"
    )
    feed.supervise()
    assert level(eventually(lambda: feed.newest)) == 100
    first = pid.read_text()

    clock.advance(HUNG_SECONDS + 1)
    feed.supervise()
    assert (feed.newest, feed.outages) == (None, 1)
    assert "stopped answering" in feed.trouble
    eventually(lambda: not os.access(f"/proc/{first}", os.F_OK))

    clock.advance(RETRY_SECONDS)
    feed.supervise()
    eventually(lambda: feed.newest)
    assert feed.trouble is None


def test_the_pi_cameras_pipe_holds_a_whole_frame_so_that_none_waits_behind_another(rpicam):
    feed, _ = rpicam("import fcntl\nsys.exit(f'{fcntl.fcntl(1, fcntl.F_GETPIPE_SZ) >> 10} kB')")

    feed.supervise()

    assert "1024 kB" in eventually(lambda: feed.trouble)


def test_a_missing_pi_camera_is_reported_in_its_own_words(rpicam):
    feed, _ = rpicam("sys.exit('ERROR: *** no cameras available ***')")

    feed.supervise()

    assert "no cameras available" in eventually(lambda: feed.trouble)


def test_a_webcam_is_drained_and_its_unplugging_is_reported(monkeypatch):
    class Capture:
        grabbed, released = 0, False

        def __init__(self, *_):
            pass

        isOpened = set = lambda *_: True

        def grab(self):
            Capture.grabbed += 1
            return Capture.grabbed <= 20

        def retrieve(self):
            return True, grey(10 * Capture.grabbed)

        def release(self):
            Capture.released = True

    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    monkeypatch.setattr("pi_app.vision.sources.monotonic", lambda: Capture.grabbed / 50)
    webcam = frames("0")

    assert [level(next(webcam)) for _ in range(4)] == [10, 60, 110, 160]
    with pytest.raises(Problem, match="stopped sending pictures"):
        next(webcam)
    assert Capture.released


def test_a_video_plays_through_and_its_last_frame_stays(tmp_path):
    writer = cv2.VideoWriter(str(tmp_path / "play.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 20, (128, 96))
    for each in (20, 60, 100, 140):
        writer.write(grey(each))
    writer.release()
    video = frames(tmp_path / "play.avi")

    seen = [next(video) for _ in range(3)]

    assert [(level(frame), frame.photo) for frame in seen] == [(20, False), (100, False), (140, True)]


def test_a_folder_gives_the_last_picture_to_arrive_and_names_a_bad_one(tmp_path):
    def put(name, data, date):
        (tmp_path / name).write_bytes(data)
        os.utime(tmp_path / name, (date, date))

    put("new.jpg", jpeg(grey(20)), 2000)
    put("old.jpg", jpeg(grey(40)), 1000)
    put("notes.txt", b"", 3000)
    folder = frames(tmp_path)
    assert (level(next(folder)), next(folder)) == (20, None)

    put("copied.JPG", jpeg(grey(60))[:300], 500)
    assert isinstance(next(folder), BadPicture)
    put("copied.JPG", jpeg(grey(60)), 500)
    assert level(next(folder)) == 60


def test_a_source_that_is_not_there_or_not_a_video_is_named(tmp_path):
    (tmp_path / "notes.mp4").write_text("not a video")

    with pytest.raises(Problem, match="no camera, video or folder"):
        frames(tmp_path / "video0")
    with pytest.raises(Problem, match="not a video that can be played"):
        next(frames(tmp_path / "notes.mp4"))
