import pytest

from tests.support.tables import FakeTime, fetch

NAMES = ("Ada", "Bel", "Cy", "Dov", "Eli")


class Player:
    """A phone that holds a key, and uses the API."""

    def __init__(self, served, key):
        self.served, self.key = served, key

    def get(self, path):
        return fetch(self.served.port, "GET", path, token=self.key)

    def post(self, path, body=None):
        return fetch(self.served.port, "POST", path, body, self.key)

    def sit(self, seat):
        return self.post(f"/api/seats/{seat}/sit")

    def press(self, seat, *options):
        for option in options:
            revision = self.served.get(f"/api/seats/{seat}").json["revision"]
            reply = self.post(f"/api/seats/{seat}", {"revision": revision, "option": option})
        return reply

    def dial(self, seat, number):
        return self.press(seat, "pass", *number)

    @property
    def page(self):
        return self.get("/api/player").json["character"]


class Tent:
    """A table with two seats in use, five characters, and a clock that moves only when told."""

    def __init__(self, serve, **options):
        self.time = FakeTime()
        self.served = serve(clock=self.time.clock(), **options)
        self.command = self.served.command
        self.command("house_rules", seats_in_use=2)
        for name in NAMES:
            self.command("grant", character=name, skills=["Devotion", "Purity"])

    def player(self, name):
        return Player(self.served, self.served.pass_of(name)["key"])

    def holder_of(self, key):
        return Player(self.served, key)

    def tablet(self, seat):
        return Player(self.served, self.served.service.keys.tokens[f"seat{seat}"])

    def fill(self, *queue):
        """Ada and Bel take the seats, and the others wait."""
        assert [self.player(name).sit(seat).status for seat, name in enumerate(NAMES[:2], 1)] == [200, 200]
        assert all(self.player(name).post("/api/queue/join").status == 200 for name in queue)

    def wait(self, minutes):
        self.served.service.seating.apply_timers()
        self.time.advance(minutes * 60)
        self.served.service.seating.apply_timers()

    @property
    def seated(self):
        return self.served.state.seated

    @property
    def queue(self):
        return list(self.served.state.queue)


@pytest.fixture
def tent(serve):
    return Tent(serve)


@pytest.fixture
def tent_with(serve):
    return lambda **options: Tent(serve, **options)
