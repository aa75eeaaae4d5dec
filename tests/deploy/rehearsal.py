"""`make rehearse-install`: the real installer, on a stand-in for a new Pi. Each scene follows on from the last."""

import json
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

import click
from PIL import Image

from tests.deploy import wheels
from tests.deploy.container import CHECKOUT, PATIENCE, Container, write_card
from tests.support.tables import eventually

DATA = "/var/lib/wondertable"
CLONE = "home/pi/wondertable"
INSTALL = f"/{CLONE}/deploy/install"
TIMES_OF_FILES = "find /etc /boot /opt /usr/local ! -type d -printf '%p %T@\\n' | sort"


class Pi(Container):
    def unit(self, name):
        return self.run(f"systemctl show --value --property {name} wondertable")

    def version(self):
        return self.run("readlink /opt/wondertable/current")

    def ask(self, path, options=""):
        token = json.loads(self.run(f"cat {DATA}/keys.json"))["tokens"]["ref"]
        return self.run(f"curl --silent -H 'Authorization: Bearer {token}' {options} http://127.0.0.1{path}")

    def streak(self):
        return json.loads(self.ask("/api/state"))["streak"]

    def fail_to_attune(self):
        self.ask("/api/commands", """--fail --json '{"do": "attune", "city": "Thugga", "concept": "Devotion"}'""")

    def pull(self, name, addition):
        """Make the clone a new version: the checkout's, with something added to one file."""
        self.clone()
        with (self.root / CLONE / name).open("a") as file:
            file.write(f"\n{addition}\n")

    def clone(self):
        shutil.rmtree(self.root / CLONE, ignore_errors=True)
        shutil.copytree(CHECKOUT, self.root / CLONE, ignore=shutil.ignore_patterns(".*", "tests", "__pycache__"))

    def refuses(self, options=""):
        done = self.attempt(f"{INSTALL} {options}")
        assert done.returncode == 1, done.stdout
        return done.stdout


def a_mistyped_option_or_a_missing_sudo_installs_nothing(pi):
    pi.clone()
    for options in ("--hotspto", "--hotspot", "--go-back now"):
        assert pi.attempt(f"{INSTALL} {options}").stdout.startswith("Usage:")
    assert "sudo" in pi.attempt(f"runuser --user nobody -- {INSTALL}").stdout
    assert not (pi.root / "opt/wondertable").exists()


def one_command_makes_a_table_that_runs_as_its_own_user(pi):
    assert "Reboot to finish" in pi.run(INSTALL)
    assert pi.run(f"stat -c %U /proc/{pi.unit('MainPID')}") == "wondertable"
    assert pi.attempt("dpkg --status modemmanager").returncode == 1
    pi.fail_to_attune()
    assert pi.streak() == 1


def running_it_again_changes_no_file_and_restarts_nothing(pi):
    before = pi.run(TIMES_OF_FILES), pi.unit("MainPID")
    pi.run(INSTALL)
    assert (pi.run(TIMES_OF_FILES), pi.unit("MainPID")) == before


def commands_under_sudo_leave_nothing_of_roots_in_the_data(pi):
    pin = json.loads(pi.run(f"cat {DATA}/keys.json"))["pins"]["ref"]
    assert pin in pi.run(f"cd /root; wondertable keys --data {DATA}")
    pi.run(f"wondertable backup --data {DATA} /tmp/game.zip")
    assert pi.run(f"find {DATA} /tmp/game.zip ! -user wondertable") == ""
    assert "firmware/build" not in pi.attempt("wondertable seats flash /dev/ttyUSB9").stdout


def the_table_can_write_only_to_its_own_folders(pi):
    inside = f"nsenter --mount --target {pi.unit('MainPID')}"
    assert "Read-only" in pi.attempt(f"{inside} touch /opt/wondertable/x").stdout
    assert pi.run(f"{inside} ls /home") == ""


def opencv_and_the_pdf_writer_work_inside_the_unit(pi):
    (pi.root / "srv/photos").mkdir()
    Image.new("RGB", (640, 480), "teal").save(pi.root / "srv/photos/table.jpg")
    pi.run(f"""sed -i '/^.table.$/a camera = "/srv/photos"' {DATA}/settings.toml; systemctl restart wondertable""")
    kind = "--output /dev/null --write-out '%{content_type}'"
    eventually(lambda: time.sleep(1) or pi.ask("/api/camera/frame.jpg", kind) == "image/jpeg", 120)
    assert pi.ask("/gameops/export/report.pdf", kind) == "application/pdf"
    pi.run(f"sed -i /photos/d {DATA}/settings.toml; systemctl restart wondertable")


def a_stick_mounted_later_gets_a_backup(pi):
    pi.run("mount -t tmpfs -o X-mount.mkdir,uid=$(id -u wondertable),mode=700 stick /media/wondertable/sda1")
    eventually(lambda: time.sleep(1) or pi.run("find /media/wondertable/sda1 -name '*.zip'"), PATIENCE)
    pi.run("umount /media/wondertable/sda1")


def a_frozen_table_is_restarted_by_the_watchdog(pi):
    assert pi.unit("NRestarts") == "0"
    pi.run("systemctl kill --signal STOP wondertable")
    eventually(lambda: time.sleep(1) or (pi.unit("NRestarts"), pi.unit("StatusText")) == ("1", "Serving"), PATIENCE)
    assert "Watchdog timeout" in pi.run("journalctl --unit wondertable")
    assert pi.streak() == 1


def an_upgrade_backs_up_first_and_going_back_keeps_later_moves(pi):
    old = pi.version()
    pi.pull("README.md", "A new version.")
    pi.run(INSTALL)
    assert pi.version() != old
    assert pi.run("ls /var/backups/wondertable").endswith(".zip")
    pi.fail_to_attune()
    pi.run(f"{INSTALL} --go-back")
    assert (pi.version(), pi.streak()) == (old, 2)
    assert "no earlier version" in pi.refuses("--go-back")


def a_version_that_wrecks_the_journal_and_crashes_is_undone_by_itself(pi):
    old = pi.version()
    wreck = f"open('{DATA}/journal.sqlite', 'w').write('wrecked' * 999)"
    pi.pull("pi_app/service/system.py", f"def notify_systemd(message):\n    {wreck}\n    os._exit(1)")
    assert "The old one is serving again" in pi.refuses()
    assert (pi.version(), pi.streak()) == (old, 2)


def after_a_change_of_format_only_the_backup_can_go_back(pi):
    old = pi.version()
    pi.pull("pi_app/table/journal.py", "UPGRADES[FORMAT] = ''\nFORMAT += 1")
    pi.run(INSTALL)
    pi.fail_to_attune()
    assert "--go-back-with-backup" in pi.refuses("--go-back")
    assert pi.streak() == 3
    pi.run(f"{INSTALL} --go-back-with-backup")
    assert (pi.version(), pi.streak()) == (old, 2)


def with_a_hotspot_a_refs_token_works_only_from_it(pi):
    def status_from(address):
        pi.run(f"ip address replace {address}/32 dev lo")
        return pi.ask("/api/state", f"--interface {address} --output /dev/null --write-out '%{{http_code}}'")

    pi.clone()
    assert status_from("192.168.8.20") == "200"
    pi.run("nmcli radio wifi off")
    first = pi.run(f"{INSTALL} --hotspot 'Table refs'")
    pi.run("nmcli connection reload")
    fields = "802-11-wireless.ssid,802-11-wireless.mode,802-11-wireless-security.proto,802-11-wireless-security.psk"
    *profile, password = pi.run(f"nmcli --show-secrets -g {fields} connection show wondertable-hotspot").splitlines()
    assert profile == ["Table refs", "ap", "rsn"]
    assert pi.run("nmcli radio wifi").strip() == "enabled"
    assert password in first
    assert password in pi.run(f"{INSTALL} --hotspot 'Table refs'")
    assert status_from("10.42.0.20") == "200"
    assert status_from("192.168.8.20") in ("401", "403")
    pi.run(f"{INSTALL} --no-hotspot")
    assert status_from("192.168.8.20") == "200"


def the_panel_can_shut_down_from_inside_the_unit(pi):
    panel = "/opt/wondertable/current/venv/bin/python -c 'from pi_app.panel.pins import power_off; power_off()'"
    drop_in = "/run/systemd/system/wondertable.service.d"
    pi.run(
        f'mkdir {drop_in}; printf "[Service]\\nExecReload={panel}\\n" >{drop_in}/panel.conf; systemctl daemon-reload'
    )
    pi.attempt("systemctl reload wondertable")
    assert pi.process.wait(120) == 0


def after_a_reboot_the_table_is_back_with_its_game_and_its_logs(pi):
    assert (pi.unit("StatusText"), pi.streak()) == ("Serving", 2)
    assert "Watchdog timeout" in pi.run("journalctl --unit wondertable")
    assert re.search(r"System Journal .* max 64(\.0)?M", pi.run("journalctl --boot"))
    eventually(lambda: "successfully established" in pi.run("journalctl --boot --unit avahi-daemon"))
    assert "Reboot" not in pi.run(INSTALL)


BOOTS = [
    [
        a_mistyped_option_or_a_missing_sudo_installs_nothing,
        one_command_makes_a_table_that_runs_as_its_own_user,
        running_it_again_changes_no_file_and_restarts_nothing,
        commands_under_sudo_leave_nothing_of_roots_in_the_data,
        the_table_can_write_only_to_its_own_folders,
        opencv_and_the_pdf_writer_work_inside_the_unit,
        a_stick_mounted_later_gets_a_backup,
        a_frozen_table_is_restarted_by_the_watchdog,
        an_upgrade_backs_up_first_and_going_back_keeps_later_moves,
        a_version_that_wrecks_the_journal_and_crashes_is_undone_by_itself,
        after_a_change_of_format_only_the_backup_can_go_back,
        with_a_hotspot_a_refs_token_works_only_from_it,
        the_panel_can_shut_down_from_inside_the_unit,
    ],
    [after_a_reboot_the_table_is_back_with_its_game_and_its_logs],
]


@click.command()
@click.option("--suite", type=click.Choice(list(wheels.SYSTEMS)), default="bookworm", show_default=True)
@click.option("--work", type=Path, default="/var/tmp/wondertable-rehearsal", show_default=True, help="Takes 3 GB.")
def main(suite, work):
    if os.geteuid() != 0 or not all(map(shutil.which, ["debootstrap", "systemd-nspawn"])):
        raise click.ClickException("This needs root, and the packages debootstrap and systemd-container.")
    card, pi = work.resolve() / f"{suite}-card", Pi(work.resolve() / f"{suite}-pi")
    write_card(suite, card)
    subprocess.run(["rm", "-rf", "--one-file-system", pi.root], check=True)
    subprocess.run(["cp", "--archive", card, pi.root], check=True)
    for scenes in BOOTS:
        with pi.booted():
            for scene in scenes:
                start = time.monotonic()
                scene(pi)
                print(f"ok {time.monotonic() - start:4.0f} s  {scene.__name__.replace('_', ' ')}", flush=True)


if __name__ == "__main__":
    main()
