"""`make check-wheels`: every line of requirements.lock has a wheel for a 64-bit Pi, on both of its systems."""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement

LOCK = Path(__file__).parents[2] / "requirements.lock"


class System(NamedTuple):
    python: str
    glibc_minor: int


SYSTEMS = {"bookworm": System("3.11.2", 36), "trixie": System("3.13.5", 41)}


def pins(system, machine):
    """pip would judge each line's marker by the Python that runs it, and not by the one that it downloads for."""
    there = {
        "python_full_version": system.python,
        "python_version": system.python.rpartition(".")[0],
        "platform_machine": machine,
        "sys_platform": "linux",
        "os_name": "posix",
    }
    lines = [Requirement(line) for line in LOCK.read_text().splitlines() if line and not line.startswith("#")]
    return [f"{pin.name}{pin.specifier}" for pin in lines if not pin.marker or pin.marker.evaluate(there)]


def pip(system, machine, *command):
    """Run a pip command on that system's pins. Raises if any has no wheel there."""
    tags = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(system.glibc_minor, 16, -1))]
    options = ["--quiet", "--no-deps", "--only-binary=:all:", f"--python-version={system.python}"]
    platforms = [f"--platform={tag}_{machine}" for tag in tags]
    subprocess.run([sys.executable, "-m", "pip", *command, *options, *platforms, *pins(system, machine)], check=True)


def download(system, machine, folder):
    pip(system, machine, "download", f"--dest={folder}")


def main():
    for name, system in SYSTEMS.items():
        with tempfile.TemporaryDirectory() as folder:
            download(system, "aarch64", folder)
            found, wanted = len(list(Path(folder).glob("*.whl"))), len(pins(system, "aarch64"))
        print(f"{name}, Python {system.python}, aarch64: {found} wheels for {wanted} pins")


if __name__ == "__main__":
    main()
