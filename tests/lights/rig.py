"""A real table and its lights on a fake clock, stepped a frame at a time, with a simulated string."""

from functools import cache
from random import Random

import cv2
import numpy as np
from msgspec.structs import replace

from pi_app.boards import drawing
from pi_app.boards.folder import SHIPPED, read_board
from pi_app.gameops.announcements.announcer import Announcer
from pi_app.games.attunement.game import GAME
from pi_app.lights.controls import Controls, LightSettings
from pi_app.lights.drivers import SpiDriver
from pi_app.lights.mask import LedMask, MappingSignal
from pi_app.lights.safety import PowerSupply
from pi_app.lights.show import Show
from pi_app.lights.strip import LedStrip
from pi_app.refs.desk import RefDesk
from pi_app.service.adapters import RoomForLights
from pi_app.simulator.leds import SimulatedStrip
from pi_app.table.seats import Room
from tests.support.tables import FakeTime, command, table_in_memory

FOLDER = read_board(SHIPPED)
BOARD = FOLDER.board
PLACES = drawing.places(BOARD)
ADDRESSES = [(place, point) for place, points in PLACES.items() for point in range(len(points))]
# Longer than any animation.
AT_REST = 30


class Rig:
    def __init__(self, data, strip=None, **settings):
        self.time = FakeTime()
        self.table = table_in_memory(time=self.time)
        self.desk = RefDesk(self.table)
        self.announcer = Announcer(self.table, data)
        self.room = RoomForLights(self.table, Room(self.table), self.desk, self.announcer.animation)
        self.controls = Controls(data)
        self.show = Show(self.room, self.table.changes, self.room.geometry, self.controls, since=0)
        self.strip = strip or SimulatedStrip(BOARD)
        self.capture = lambda: None
        supply = PowerSupply(LightSettings(**settings))
        self.mapping = MappingSignal(self.room.now)
        camera = LedMask(self.room.now), self.mapping, lambda: self.capture()
        self.led_strip = LedStrip(self.show, self.controls, supply, SpiDriver("GRB", self.strip.spi), *camera)
        self.mapper = self.led_strip.mapper

    @property
    def state(self):
        return self.table.snapshot.state(GAME)

    def do(self, do, **fields):
        outcome = command(self.table, do, **fields)
        assert outcome["result"] != "refused", outcome
        return outcome

    def allow_everything(self):
        for magisterium in BOARD.magisteria:
            self.do("allow", magisterium=magisterium, concepts=list(BOARD.concepts))

    def dim(self, **changes):
        self.controls.dimmer.change(lambda dimmer: replace(dimmer, **changes))

    def frame(self):
        """What each LED gives out now."""
        self.led_strip.step()
        return self.strip.pixels().astype(int)

    def record_frames(self, seconds, rate=30):
        frames = []
        for _ in range(round(seconds * rate)):
            frames.append(self.frame())
            self.time.advance(1 / rate)
        return np.array(frames)

    def at_rest(self):
        self.frame()
        self.time.advance(AT_REST)
        return self.frame()

    def survey(self):
        """Map by camera, and return the table time that it took."""
        began = self.time()
        self.mapper.survey()
        while self.mapper.mapping().progress is not None:
            self.time.advance(self.led_strip.step())
        return self.time() - began


def led_at(place, point=0):
    """Its number on a string that is threaded in the assumed order."""
    return ADDRESSES.index((place, point))


def threaded_at_random(leds, dead, seed):
    """A string through every city and dial and most of the arcs, and the address that each LED truly has."""
    rng = Random(seed)
    on_arcs = [address for address in ADDRESSES if address[0].startswith("arc:")]
    truth = [address for address in ADDRESSES if address not in on_arcs]
    truth += rng.sample(on_arcs, leds - len(truth))
    rng.shuffle(truth)
    # Each is pushed into its hole up to 3 mm off centre.
    positions = [tuple(along + rng.uniform(-6, 6) for along in PLACES[place][point]) for place, point in truth]
    return SimulatedStrip(BOARD, positions, rng.sample(range(leds), dead)), truth


@cache
def bare_map():
    return cv2.imdecode(np.frombuffer(drawing.map_picture(BOARD, FOLDER.files), np.uint8), cv2.IMREAD_COLOR)


class Camera:
    """It takes a quarter of a second, is a little out of focus and register, is noisy and wanders in exposure."""

    def __init__(self, strip, time, *, tent_light=0.45, noise=6, hand_over=(), seed=0):
        self._strip, self._time, self._hand_over = strip, time, hand_over
        self._rng = Random(seed)
        self._map = cv2.convertScaleAbs(bare_map(), alpha=tent_light)
        height, width, _ = self._map.shape
        self._noise = np.empty((height + 64, width, 3), np.int8)
        cv2.setRNGSeed(seed)
        cv2.randn(self._noise, (0,) * 3, (noise,) * 3)
        self.taken = 0

    def __call__(self):
        self._time.advance(0.25)
        scene = self._strip.shine(self._map)
        if self.taken in self._hand_over:
            cv2.ellipse(scene, (1100, 1300), (220, 600), 20, 0, 360, (60, 80, 120), -1)
        self.taken += 1
        seen = cv2.blur(scene, (7, 7), anchor=(0, 6))
        noise = self._noise[self._rng.randrange(64) :][: len(seen)]
        return cv2.addWeighted(seen, self._rng.uniform(0.93, 1.07), noise, 1, 0, dtype=cv2.CV_8U)
