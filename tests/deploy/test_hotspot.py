import configparser
import ipaddress
import subprocess
import sys
import tomllib

import pytest

from tests.deploy.steps import DEPLOY, call

NETWORK = "10.42.0.0/24"


def edit(action, data):
    command = [sys.executable, DEPLOY / "staff_network.py", action, NETWORK, data]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_the_hotspot_is_wpa2_alone_on_the_network_that_refs_are_held_to():
    profile = configparser.ConfigParser()
    profile.read_string(call("hotspot", "hotspot_profile", "Table refs", "a-password").stdout)

    security = profile["wifi-security"]
    assert (security["key-mgmt"], security["proto"], security["pairwise"]) == ("wpa-psk", "rsn;", "ccmp;")
    assert profile["wifi"]["channel"] == "11"
    held_to = call("hotspot", "eval", "echo $HOTSPOT_NETWORK").stdout.strip()
    assert str(ipaddress.ip_interface(profile["ipv4"]["address1"]).network) == held_to == NETWORK


@pytest.mark.parametrize("name", ["", "x" * 33, "refs\npsk=known", "a;b", "--go-back", "refs "])
def test_a_name_that_would_spoil_the_profile_is_refused(name, tmp_path):
    assert "will not do" in call("hotspot", "check_hotspot", name, tmp_path).stderr


def test_refs_are_not_barred_from_other_networks_if_the_radio_will_not_start(tmp_path):
    stand_ins = (
        'put() { :; }; ask_for_reboot() { :; }; nmcli() { echo "nmcli $*"; false; }; staff_network() { echo barred; }'
    )

    done = call("hotspot", "eval", f"HOTSPOT={tmp_path}/profile; {stand_ins}; add_hotspot Refs")

    assert (done.returncode, done.stdout) == (1, "nmcli radio wifi on\n")


def test_a_hotspot_needs_a_country(tmp_path):
    (tmp_path / "cmdline.txt").write_text("root=/dev/sda2")
    assert "do_wifi_country" in call("hotspot", "check_hotspot", "Table refs", tmp_path).stderr

    (tmp_path / "cmdline.txt").write_text("root=/dev/sda2 cfg80211.ieee80211_regdom=GB")
    assert call("hotspot", "check_hotspot", "Table refs", tmp_path).returncode == 0


def test_the_refs_network_comes_and_goes_and_other_settings_stay(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text('# Ours\n[table]\nport = 80\nstaff_networks = ["10.9.0.0/16"]\n[panel]\nbuzzer = false\n')
    before = tomllib.loads(path.read_text())

    assert NETWORK in edit("add", tmp_path)
    assert edit("add", tmp_path) == ""
    assert tomllib.loads(path.read_text())["table"]["staff_networks"] == ["10.9.0.0/16", NETWORK]

    edit("remove", tmp_path)
    assert tomllib.loads(path.read_text()) == before
    assert path.read_text().startswith("# Ours")
