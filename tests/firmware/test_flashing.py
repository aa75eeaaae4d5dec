"""`wondertable seats flash`, with the real avrdude and Arduino's own bootloaders."""

import subprocess
import sys

import pytest
import serial

from pi_app.simulator.seatbox import SimulatedBox
from tests.firmware.nano import OLD_BOOTLOADER, OPTIBOOT, Nano, firmware_hex


def flash(port, firmware):
    command = [sys.executable, "-m", "pi_app", "seats", "flash", port, "--hex", firmware]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize(("bootloader", "name"), [(OPTIBOOT, "Optiboot"), (OLD_BOOTLOADER, "the old bootloader")])
def test_an_empty_nano_becomes_a_seat_box_and_keeps_its_seat(bootloader, name):
    with Nano(4, bootloader=bootloader, flashed=False) as nano:
        done = flash(nano.port, firmware_hex())

        assert f"Written and verified, through {name}." in done.stdout, done.stderr
        nano.shows("Waiting for the Pi Seat 4")


def test_a_copy_with_an_atmega328pb_is_flashed(tmp_path):
    start, image = OPTIBOOT
    # The last byte of the signature that Optiboot reports, and the checksum of its line.
    (other := tmp_path / "328pb.hex").write_text(image.read_text().replace("0FD08FE0FE", "0FD086E106"))
    with Nano(4, bootloader=(start, other), flashed=False) as nano:
        done = flash(nano.port, firmware_hex())

        assert other.read_text() != image.read_text()
        assert "Written and verified" in done.stdout, done.stderr


def test_a_port_that_the_table_is_using_is_not_flashed():
    with SimulatedBox(1) as box, serial.Serial(box.port, exclusive=True):
        done = flash(box.port, firmware_hex())

    assert done.returncode == 1
    assert "Another program is using the port. Stop it." in done.stderr


def test_a_missing_port_or_firmware_is_named_with_its_mend(tmp_path):
    assert "Plug the box in." in flash(tmp_path / "ttyUSB0", firmware_hex()).stderr
    assert "make firmware" in flash(tmp_path / "ttyUSB0", tmp_path / "seatbox.hex").stderr
