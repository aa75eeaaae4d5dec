"""Play in a tent, filmed for a real camera, desk and table. Time is the film's own, so nothing sleeps."""

import time

import cv2
import numpy as np

from pi_app.games.attunement.game import GAME
from pi_app.ref_desk import RefDesk
from pi_app.service.parts.camera import CameraDesk
from pi_app.vision.camera import Camera
from pi_app.vision.feed import Feed
from pi_app.vision.frames import Frame
from tests.support.tables import table_in_memory

FRAME_SECONDS = 0.1
SKINS = ((140, 165, 205), (80, 110, 160), (45, 65, 100))


class Filming:
    """With `in_real_time`, frames that come while the camera is busy are lost, by the CPU time that it takes."""

    def __init__(self, tent, board, folder, leds=False, in_real_time=False):
        self.tent, self.table = tent, table_in_memory(board)
        self.desk = RefDesk(self.table)
        self.camera = Camera(Feed(None), CameraDesk(self.table, self.desk), folder, leds)
        self.camera.step()
        self.now = self._busy_until = self.hand_left_at = 0
        self.sighted = {}
        """When each sighting was first proposed."""
        self._in_real_time = in_real_time
        self.redraw()

    @property
    def state(self):
        return self.table.snapshot.state(GAME)

    def proposed(self):
        return {each.sighting.city: each.sighting.concept for each in self.desk.agenda().proposals if each.sighting}

    def chores(self):
        return {chore.city: chore.seen for chore in self.desk.agenda().chores}

    def redraw(self, city=None):
        if city is None:
            self.scene = self.tent.expose()
        else:
            part, _ = self.tent.around(city)
            self.scene[part][3:-3, 3:-3] = self.tent.expose(part)[3:-3, 3:-3]

    def roll(self, frames=1, picture=None):
        for _ in range(frames):
            self.now += FRAME_SECONDS
            if self.now + FRAME_SECONDS <= self._busy_until:
                continue
            frame = Frame(self.tent.with_noise(self.scene if picture is None else picture), self.now)
            started = time.process_time()
            self.camera.feed.offer(frame)
            self.camera.step()
            self._busy_until = max(self.now, self._busy_until) + self._in_real_time * (time.process_time() - started)
            for proposal in self.desk.agenda().proposals:
                if proposal.sighting:
                    self.sighted.setdefault(proposal.sighting, self._busy_until)
            self.desk.judge_prepaid()

    def reach(self, city, deed=None, rest=2):
        """A hand comes to a city, rests with a finger on it while the deed is done, and goes."""
        rng = self.tent.rng
        heading, skin = np.exp(2j * np.pi * rng.random()), SKINS[rng.integers(len(SKINS))]

        def with_hand(stickers_away):
            mask = self.tent.hand(self.tent.spots[city] + stickers_away * self.tent.sticker_pixels * heading, heading)
            picture = self.scene.copy()
            cv2.subtract(picture, (25, 25, 25, 0), picture, np.roll(mask, (14, 18), (0, 1)))
            cv2.subtract(picture, picture, picture, mask)
            return cv2.add(picture, (*skin, 0), picture, mask)

        for away in (14, 5):
            self.roll(1, with_hand(away))
        if deed:
            deed()
            self.redraw(city)
        self.roll(rest, with_hand(rng.uniform(-0.3, 0.3)))
        for away in (4, 13):
            self.roll(1, with_hand(away))
        self.hand_left_at = self.now

    def place(self, city, concept):
        self.reach(city, lambda: self.tent.stick(city, concept))
        self.roll(4)
