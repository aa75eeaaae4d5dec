"""`make check-arm`: the pinned wheels for 64-bit Arm do the table's main jobs, on an emulated Pi 4 processor.

Debian's own Python for Arm is unpacked into a folder, so nothing is installed on this machine.
"""

import io
import json
import subprocess
import tempfile
import time
from pathlib import Path

from pypdf import PdfReader

from tests.deploy import wheels
from tests.support.exams import write_exam
from tests.support.processes import TOKEN, WONDERTABLE, Serving
from tests.support.tables import fetch

PACKAGES = ["python3", "libstdc++6"]
PATIENCE = 600


def unpack_debian(root):
    """apt is given its own empty state, so that it downloads everything that the packages depend on."""
    state = root / "apt"
    for folder in ("lists", "archives"):
        (state / folder / "partial").mkdir(parents=True)
    (state / "status").touch()
    options = {
        "APT::Architecture": "arm64",
        "APT::Architectures": "arm64",
        "APT::Sandbox::User": "root",
        "Dir::State": state,
        "Dir::State::status": state / "status",
        "Dir::Cache": state,
    }
    apt = ["apt-get", "-qq", *(f"--option={name}={value}" for name, value in options.items())]
    subprocess.run([*apt, "update"], check=True)
    subprocess.run([*apt, "install", "--download-only", "--no-install-recommends", *PACKAGES], check=True)
    for package in state.glob("archives/*.deb"):
        subprocess.run(["dpkg-deb", "--extract", package, root], check=True)
    if not (root / "lib").exists():
        (root / "lib").symlink_to("usr/lib")


def make_python(root):
    """A script that runs the Arm Python, and that `sys.executable` names, so that child processes are emulated too."""
    python = root / "usr/bin/emulated-python"
    python.write_text(
        f'#!/bin/sh\nexport PYTHONPATH="{root}/wheels:{wheels.LOCK.parent}" PYTHONPYCACHEPREFIX="{root}/pycache"\n'
        f'exec qemu-aarch64-static -cpu cortex-a72 -L "{root}" -0 "{python}" "{root}/usr/bin/python3" "$@"\n'
    )
    python.chmod(0o755)
    return python


def output_of(*command, folder=None):
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


def install_wheels(python, root):
    script = "import platform; print(platform.machine(), platform.python_version(), platform.libc_ver()[1])"
    machine, version, glibc = output_of(python, "-c", script).split()
    assert machine == "aarch64"
    system = wheels.System(version, int(glibc.removeprefix("2.")))
    wheels.pip(system, machine, "install", "--no-compile", f"--target={root}/wheels")
    return f"{len(wheels.pins(system, machine))} wheels for Python {version}"


def judge_and_print(wondertable, folder):
    with Serving(folder / "data", program=wondertable) as table:
        move = {"do": "attune", "city": "Rome", "concept": "Devotion"}
        assert table.send(move).json["result"] == "success"
        assert table.send(move | {"city": "Thugga"}).json["result"] == "failure"
        report = fetch(table.port, "GET", "/gameops/export/report.pdf", token=TOKEN, patience=PATIENCE)
        assert report.status == 200, report.body
    pages = PdfReader(io.BytesIO(report.body)).pages
    assert "Devotion" in "".join(page.extract_text() for page in pages)
    return f"two moves judged, and a PDF of {len(report.body) // 1000} kB"


def scan(wondertable, folder):
    """The reading must be the one that this machine makes of the same photo."""
    exam = write_exam(folder / "exam", seed=1, photos=1)
    arguments = ["scan", "--board=board", "--teach", "teach-daylight.jpg", "teach-daylight.csv", "--json"]
    there, here = (
        json.loads(output_of(*program, *arguments, "photos/daylight-0.jpg", folder=exam))["cities"]
        for program in (wondertable, WONDERTABLE)
    )
    assert there == here
    assert len(set(there.values())) > 2, "it read no stickers"
    return f"all {len(there)} cities read as on this machine"


def open_heic(wondertable, _):
    """Tiles are decoded through libheif's C interface, whose structures must be laid out as they are here."""
    tests = "tests/boards/test_pictures.py", "-k", "heic_that_is_read_tile_by_tile", "--noconftest"
    output_of(wondertable[0], "-m", "pytest", "-p", "no:cacheprovider", *tests, folder=wheels.LOCK.parent)
    return "HEIC pictures opened tile by tile"


def main():
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        unpack_debian(root)
        python = make_python(root)
        print(install_wheels(python, root))
        for check in (judge_and_print, scan, open_heic):
            began = time.monotonic()
            print(f"{check([python, '-m', 'pi_app'], root)}, in {time.monotonic() - began:.0f} s")


if __name__ == "__main__":
    main()
