"""What the installer puts on a Pi, judged by the programs that will read it. rehearsal.py runs it for real."""

import re
import shlex
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from pi_app.cli import serve
from pi_app.maintenance.scheduler import BackupSettings
from pi_app.service.supervisor import Supervisor
from tests.deploy.steps import DEPLOY, call

FILES = DEPLOY / "files"
UNITS = FILES / "etc/systemd/system"
PROGRAM = "/opt/wondertable/current/venv/bin/wondertable"


def run(*command):
    return subprocess.run(command, cwd=DEPLOY.parent, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def unit_setting(unit, name):
    return re.search(rf"^{name}=(.*)", (UNITS / unit).read_text().replace("\\\n", ""), re.MULTILINE)[1]


def test_shellcheck_finds_nothing():
    scripts = [path for path in DEPLOY.rglob("*") if path.is_file() and path.read_bytes().startswith(b"#!/bin/")]

    checked = run("shellcheck", "--external-sources", "--check-sourced", *scripts)

    assert DEPLOY / "install" in scripts
    assert (checked.returncode, checked.stdout) == (0, "")


@pytest.mark.parametrize("unit", ["wondertable.service", "wondertable-stick@.service"])
def test_systemd_finds_no_fault_in(unit, tmp_path):
    """systemd looks for the program, which is not installed here."""
    (tmp_path / unit).write_text((UNITS / unit).read_text().replace(PROGRAM, "/bin/true"))

    verified = run("systemd-analyze", "verify", "--recursive-errors=no", tmp_path / unit.replace("@", "@sda1"))

    assert verified.returncode == 0, verified.stdout
    assert "wondertable" not in verified.stdout


def test_systemd_rates_the_tables_exposure_at_2_5_or_less():
    rated = run("systemd-analyze", "security", "--offline=yes", "--threshold=25", UNITS / "wondertable.service")

    assert rated.returncode == 0, rated.stdout


def test_the_units_command_and_the_first_settings_are_ones_that_the_table_takes(tmp_path):
    program, name, *flags = shlex.split(unit_setting("wondertable.service", "ExecStart"))
    shutil.copy(DEPLOY / "settings.toml", tmp_path)

    settings = Supervisor(tmp_path, {}).settings()

    assert (program, name) == (PROGRAM, "serve")
    assert serve.serve_command.make_context(name, flags).params["rescue"]
    announced = ElementTree.parse(FILES / "etc/avahi/services/wondertable.service").findtext("service/port")
    assert (settings.port, settings.seats) == (int(announced), ("auto",))


def test_udev_reads_every_rule():
    """Bookworm has no `udevadm verify`. Its `test` reads the rules, here in a namespace, before it seeks the device."""
    rules = FILES / "etc/udev/rules.d"
    if "verify" in run("udevadm", "--help").stdout:
        said = run("udevadm", "verify", "--resolve-names=never", *rules.iterdir()).stdout
        assert "Success: 1" in said
    else:
        script = 'mount --bind "$0" /etc/udev/rules.d && udevadm test --resolve-names=never /sys/no-such-device'
        said = run("unshare", "--map-root-user", "--mount", "sh", "-c", script, rules).stdout
        assert "Reading rules file: /etc/udev/rules.d/90-wondertable.rules" in said
    # This machine need not have a Pi's groups, so they are not looked up.
    assert not re.findall(r"wondertable\.rules:\d+ (?!Resolving group name is disabled).*", said)


def test_sticks_are_mounted_where_backups_go_and_the_table_may_write():
    [wanted] = re.findall(r'SYSTEMD_WANTS}\+="(.*?)"', (FILES / "etc/udev/rules.d/90-wondertable.rules").read_text())
    sticks = BackupSettings().sticks

    assert unit_setting(wanted.replace("%k", ""), "ExecStart").endswith(f" {sticks}/%I")
    assert unit_setting("wondertable.service", "ReadWritePaths") == sticks


def test_a_version_is_named_by_its_files_and_not_by_what_running_it_leaves(tmp_path):
    for name in ("pi_app/a.py", "firmware/a.c", "deploy/a", "Makefile", "README.md", "pyproject.toml"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("first")
    (tmp_path / "requirements.lock").write_text("flask==1")

    def version():
        return call("release", "release_folder", tmp_path).stdout

    first = version()
    for name in ("pi_app/__pycache__", "firmware/build"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "left").write_text("behind")
    assert version() == first

    (tmp_path / "requirements.lock").write_text("flask==2")
    assert version() != first
