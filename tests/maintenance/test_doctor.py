import logging
import zipfile

import pytest
from click.testing import CliRunner

from pi_app.cli import main
from pi_app.maintenance import diagnostics
from tests.support.supervised import TOKEN


def doctor(data, *flags):
    return CliRunner().invoke(
        main, ["doctor", "--data", str(data), *map(str, flags)], env={"WONDERTABLE_REF_TOKEN": TOKEN}
    )


def pi_with(root, name, text):
    (root / name).parent.mkdir(parents=True)
    (root / name).write_text(text)
    (root / name).chmod(0o755)
    return root


@pytest.mark.parametrize(("flags", "reported"), [("0", "has held"), ("50000", "has dipped"), ("50005", "too low")])
def test_the_power_flags_are_put_in_words(tmp_path, flags, reported):
    pi4 = pi_with(tmp_path / "4", diagnostics.THROTTLED, f"{flags}\n")
    pi5 = pi_with(tmp_path / "5", "usr/bin/vcgencmd", f"#!/bin/sh\necho throttled=0x{flags}\n")

    assert diagnostics.power(pi4) == diagnostics.power(pi5)
    assert reported in diagnostics.power(pi4).detail


@pytest.mark.parametrize(("millidegrees", "status"), [("51200", "ok"), ("83000", "trouble"), ("", "absent")])
def test_heat_is_checked(tmp_path, millidegrees, status):
    assert diagnostics.temperature(pi_with(tmp_path, diagnostics.TEMPERATURE, millidegrees)).status == status


@pytest.mark.parametrize(
    ("mode", "clients", "status"), [("AP", 5, "ok"), ("AP", 6, "trouble"), ("managed", 1, "absent")]
)
def test_a_hotspot_that_is_nearly_full_is_trouble(tmp_path, mode, clients, status):
    stations = "Station 02:00:00:00:00:01 (on wlan0)\n\tinactive time:\t304 ms\n" * clients
    iw = f'#!/bin/sh\n[ "$3" = info ] && echo "Interface wlan0\n\ttype {mode}" || echo "{stations}"\n'

    assert diagnostics.hotspot(pi_with(tmp_path, "usr/sbin/iw", iw)).status == status


def test_the_doctor_tries_a_stopped_tables_devices_and_begins_no_game(tmp_path):
    (tmp_path / "settings.toml").write_text(f'[table]\ncamera = "{tmp_path}/unplugged"\n')

    result = doctor(tmp_path, "--wait", 0)

    assert all(
        name in result.output for name in ("Camera:", "Seat boxes:", "Lights:", "Disk:", "Clock:", "Power:", "Heat:")
    )
    assert [path.name for path in tmp_path.iterdir()] == ["settings.toml"]


def test_the_doctor_asks_a_running_table_and_its_bundle_has_no_secrets(supervise, tmp_path, monkeypatch):
    monkeypatch.setattr(diagnostics, "LEAST_FREE_BYTES", 2**60)
    alert = "json://user:hunter2@127.0.0.1:9/secret-topic"
    table = supervise(alerts=(alert,))
    table.attune("Giza")
    keys = table.service.keys
    logging.getLogger("a.library").warning("Failed: %s with %s", alert, keys.tokens["seat1"])

    result = doctor(table.data, "--bundle", tmp_path / "bundle.zip")

    assert (result.exit_code, "MEND Disk: Only" in result.output) == (1, True)
    with zipfile.ZipFile(tmp_path / "bundle.zip") as bundle:
        text = "".join(bundle.read(name).decode() for name in bundle.namelist())
    assert "Failed: [hidden] with [hidden]" in text
    assert '"Disk"' in text
    assert not any(
        secret in text for secret in ["hunter2", "Giza", "Passion", *keys.tokens.values(), *keys.pins.values()]
    )
