from contextlib import ExitStack

import pytest

from tests.gameops.rig import Mosquitto, ServedConsole


@pytest.fixture
def mosquitto(tmp_path):
    """A broker that knows the tables north and south."""
    broker = Mosquitto(tmp_path / "mosquitto", "north", "south")
    broker.start()
    yield broker
    broker.kill()


@pytest.fixture
def console(mosquitto):
    with ExitStack() as stack:
        served = ServedConsole(mosquitto.folder_of("gameops"))
        stack.callback(served.stop)
        yield served
