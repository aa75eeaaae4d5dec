"""Writing the firmware to a Nano through its bootloader, with avrdude."""

from __future__ import annotations

import shutil
import subprocess
import termios
from pathlib import Path

import serial

from pi_app.base.errors import Problem
from pi_app.seats.serial_ports import explain

BUILT_FIRMWARE = Path(__file__).parents[2] / "firmware" / "build" / "seatbox.hex"
# Nothing on a Nano says which it has, so each is tried.
BOOTLOADERS = {"Optiboot": 115200, "the old bootloader": 57600}
# Some copies of the Nano carry the second, which runs the same firmware but has another signature.
CHIPS = ("m328p", "m328pb")
TIMEOUT_SECONDS = 90


def flash(port: str, firmware: Path) -> str:
    """Write and verify `firmware`, and return the name of the bootloader that took it. The box keeps its seat."""
    if not firmware.is_file():
        raise Problem(f"There is no {firmware}. Build it with `make firmware`, or name another file with --hex.")
    if not shutil.which("avrdude"):
        raise Problem("avrdude is needed: sudo apt-get install avrdude")
    errors = []
    with _locked_port(port):
        for bootloader, baud in BOOTLOADERS.items():
            for chip in CHIPS:
                error = _avrdude(port, chip, baud, firmware)
                if error is None:
                    return bootloader
                if "signature" not in error.lower():
                    break
            errors.append(f"As {bootloader}: {error}")
    raise Problem(
        f"{port} was not flashed. Check that it is an ATmega328P or 328PB Nano, on a data cable, and try again.\n"
        + "\n".join(errors)
    )


def _locked_port(port: str) -> serial.Serial:
    """Open the port exclusively. avrdude takes no lock, so this keeps a running table off the port."""
    try:
        return serial.Serial(port, exclusive=True)
    except (OSError, termios.error, ValueError) as error:
        raise Problem(f"{port}: {explain(error)}") from error


def _avrdude(port: str, chip: str, baud: int, firmware: Path) -> str | None:
    """None if it worked, or else what avrdude said."""
    # The file goes in by standard input, since avrdude would split a path at its colons.
    arguments = ["-qq", "-p", chip, "-c", "arduino", "-x", "attempts=1", "-D", "-U", "flash:w:-:i"]
    try:
        done = subprocess.run(
            ["avrdude", *arguments, "-P", port, "-b", str(baud)],
            input=firmware.read_bytes(),
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return f"avrdude had not finished after {TIMEOUT_SECONDS} seconds."
    return " ".join(done.stderr.decode(errors="replace").split()) if done.returncode else None
