import socket

import pytest

from tests.lights.rig import Rig


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path, supply_amps=30)


@pytest.fixture
def wled():
    """A socket on loopback that stands where WLED would."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as listener:
        listener.bind(("127.0.0.1", 0))
        listener.settimeout(30)
        yield listener
