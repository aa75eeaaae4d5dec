"""Play in a tent, filmed for a real camera, desk and table. Time is the film's own, so nothing sleeps."""

import time

import cv2
import numpy as np

from pi_app.games.attunement.game import GAME
from pi_app.games.cue import city_place
from pi_app.lights.mask import LedMask
from pi_app.refs.desk import RefDesk
from pi_app.service.adapters import GameForCamera, LedsForCamera
from pi_app.vision.camera import Camera
from pi_app.vision.pictures import Frame
from pi_app.vision.sources import FrameGrabber
from tests.support.painting import SHOP, pigment
from tests.support.tables import table_in_memory

FRAME_SECONDS = 0.1
SKINS = ((140, 165, 205), (80, 110, 160), (45, 65, 100))


class Backlights:
    """An LED under each city, behind the real LED mask: steady in its attunement's colour, and pulsing for a chore."""

    def __init__(self, film, strength):
        self.mask = LedMask(lambda: film.now)
        self.extra = {}
        """Colours that override the game's, by city."""
        self._film, self._strength = film, strength
        self._cities = list(film.tent.spots)
        self._places = [city_place(city) for city in self._cities]
        self.shining = dict.fromkeys(self._cities, (0, 0, 0))

    def step(self):
        film, chores = self._film, self._film.chores()
        pulse = 0.55 + 0.45 * np.cos(2 * np.pi * film.now / 2.5)
        colours = dict.fromkeys(chores, "#ffffff") | {c: SHOP[each][0] for c, each in film.state.attunements.items()}
        frame = np.zeros((len(self._cities), 3))
        for city, colour in (colours | self.extra).items():
            frame[self._cities.index(city)] = pigment(colour) / pigment(colour).max() * (pulse if city in chores else 1)
        frame = self.mask.apply(self._places, frame)
        self.mask.record_sent(self._places, frame)
        for city, light in zip(self._cities, map(tuple, frame), strict=True):
            if light != self.shining[city]:
                self.shining[city] = light
                film.tent.shine_through(city, self._strength * np.array(light))
                film.redraw(city)

    def after_a_bump(self):
        for city, light in self.shining.items():
            self._film.tent.shine_through(city, self._strength * np.array(light))


class Filming:
    """With `in_real_time`, frames that come while the camera is busy are lost, by the CPU time that it takes.

    With a `backlight`, LEDs shine through the map that strongly, where 1 is the light of the room.
    """

    def __init__(self, tent, board, folder, backlight=0, in_real_time=False):
        self.tent, self.table = tent, table_in_memory(board)
        self.desk = RefDesk(self.table)
        self.now = self._busy_until = self.hand_left_at = 0
        self.leds = Backlights(self, backlight) if backlight else None
        lamps = self.leds and LedsForCamera(self.table, self.leds.mask)
        self.camera = Camera(FrameGrabber(None), GameForCamera(self.table, self.desk), folder, lamps)
        self.camera.step()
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
            part, _ = self.tent.around(city, 1.8)
            self.scene[part][3:-3, 3:-3] = self.tent.expose(part)[3:-3, 3:-3]

    def roll(self, frames=1, picture=None):
        for _ in range(frames):
            self.now += FRAME_SECONDS
            if self.leds:
                self.leds.step()
            if self.now + FRAME_SECONDS <= self._busy_until:
                continue
            frame = Frame(self.tent.with_noise(self.scene if picture is None else picture), self.now)
            started = time.process_time()
            self.camera.grabber.offer(frame)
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

    def place(self, city, concept, **exactly):
        self.reach(city, lambda: self.tent.stick(city, concept, **exactly))
        self.roll(4)
