import errno
from functools import partial

import pytest

from pi_app.base.health import HealthChecks
from pi_app.gameops.monitor import LocalMonitor
from pi_app.service.console import BrokerToRun
from tests.gameops.rig import Mosquitto, ServedConsole
from tests.support.ports import free_port
from tests.support.tables import FakeTime, command, table_in_memory


@pytest.fixture
def mosquitto(tmp_path):
    """A broker that knows the tables north and south."""
    broker = Mosquitto(tmp_path / "mosquitto", "north", "south")
    broker.start()
    yield broker
    broker.kill()


@pytest.fixture
def console(mosquitto):
    served = ServedConsole(mosquitto.folder_of("gameops"))
    yield served
    served.stop()


@pytest.fixture
def own_console(tmp_path):
    """A console that runs its own Mosquitto, in a folder that did not exist."""
    served = ServedConsole(tmp_path / "console", to_run=BrokerToRun(["127.0.0.1"], free_port()))
    yield served
    served.stop()


@pytest.fixture
def time():
    return FakeTime()


@pytest.fixture
def table(time):
    return table_in_memory(time=time)


@pytest.fixture
def give(table):
    return partial(command, table)


@pytest.fixture
def monitor(table, tmp_path):
    return LocalMonitor("north", table, tmp_path, HealthChecks())


@pytest.fixture
def full_disk(monkeypatch):
    """`full_disk()` makes each sync of a stored file fail, until `monkeypatch.undo()`."""

    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    return lambda: monkeypatch.setattr("pi_app.base.files.os.fsync", refuse)
