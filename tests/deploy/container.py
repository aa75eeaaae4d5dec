"""A stand-in for a new Pi: a Debian root from debootstrap, booted by systemd-nspawn with no network but its own."""

import os
import platform
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.deploy import wheels
from tests.support.tables import eventually

CHECKOUT = Path(__file__).parents[2]
BASE = "systemd,systemd-sysv,dbus,udev,ca-certificates"
# What Raspberry Pi OS Lite has and a bare Debian lacks, as far as the installer or the scenes care.
ON_A_NEW_CARD = "curl iproute2 modemmanager python3"
CONFIG = "dtparam=audio=on\n#dtparam=spi=on\ndtoverlay=vc4-kms-v3d\n\n[cm4]\notg_mode=1\n"
CMDLINE = "console=tty1 root=PARTUUID=4e639091-02 rootfstype=ext4 rootwait cfg80211.ieee80211_regdom=GB"
ENVIRONMENT = {"PATH": "/usr/local/bin:/usr/sbin:/usr/bin", "LANG": "C.UTF-8", "HOME": "/root"}
PATIENCE = 900


def nspawn(root):
    return ["systemd-nspawn", "--quiet", "--register=no", "--keep-unit", "--link-journal=no", f"--directory={root}"]


def write_card(suite, card):
    """Everything that the installer will ask for is downloaded now, but left for it to install."""
    if not (card / "etc/debian_version").exists():
        subprocess.run(["debootstrap", "--variant=minbase", f"--include={BASE}", suite, card], check=True)
    apt = "DEBIAN_FRONTEND=noninteractive apt-get -qq --yes --no-install-recommends"
    wanted = " ".join((CHECKOUT / "deploy/packages").read_text().split())
    script = f"{apt} update && {apt} install {ON_A_NEW_CARD} && {apt} install --download-only {wanted}"
    subprocess.run([*nspawn(card), "--pipe", "--resolv-conf=replace-host", "sh", "-c", script], check=True)
    wheels.download(wheels.SYSTEMS[suite], platform.machine(), card / "srv/wheels")
    (card / "etc/pip.conf").write_text("[global]\nno-index = yes\nfind-links = /srv/wheels\n")
    (card / "etc/apt/apt.conf.d/no-retries").write_text('Acquire::Retries "0";\n')
    (card / "etc/hostname").write_text("wondertable\n")
    (card / "boot/firmware").mkdir(parents=True, exist_ok=True)
    (card / "boot/firmware/config.txt").write_text(CONFIG)
    (card / "boot/firmware/cmdline.txt").write_text(CMDLINE)


class Container:
    def __init__(self, root):
        self.root = root

    @contextmanager
    def booted(self):
        """Its mounts are all in a namespace of its own, so they end with it."""
        command = [*nspawn(self.root), "--boot", "--private-network", "--console=passive", "--resolv-conf=off"]
        environment = os.environ | {"SYSTEMD_NSPAWN_UNIFIED_HIERARCHY": "1"}
        with (
            self.root.with_suffix(".log").open("a") as console,
            subprocess.Popen(command, env=environment, stdout=console, stderr=console) as self.process,
        ):
            try:
                self._init = eventually(self._find_init, PATIENCE)
                eventually(lambda: self.attempt("systemctl is-active multi-user.target").returncode == 0, PATIENCE)
                yield
            finally:
                self.process.send_signal(signal.SIGTERM)

    def attempt(self, script):
        enter = ["nsenter", f"--target={self._init}", "--all", "--root", "--wd", "bash", "-ec", script]
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.run(enter, env=ENVIRONMENT, text=True, timeout=PATIENCE, **pipes)

    def run(self, script):
        done = self.attempt(script)
        assert done.returncode == 0, f"{script}\n{done.stdout}"
        return done.stdout.strip()

    def _find_init(self):
        """Only a process whose root is the container's will do, as commands are about to be run beside it."""
        assert self.process.poll() is None, f"the container did not boot: see {self.root}.log"
        children = subprocess.run(["pgrep", f"--parent={self.process.pid}"], capture_output=True, text=True)
        for child in children.stdout.split():
            try:
                is_init = Path(f"/proc/{child}/comm").read_text() == "systemd\n"
                if is_init and Path(f"/proc/{child}/root").samefile(self.root):
                    return child
            except OSError:
                continue
        return None
