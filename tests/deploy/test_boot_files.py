import pytest

from pi_app.lights.drivers import STEADY_CLOCK
from tests.deploy.steps import call

CONFIG = "dtparam=audio=on\n#dtparam=spi=on\n\n[cm4]\notg_mode=1\n"
CMDLINE = "console=tty1 root=PARTUUID=4e639091-02 rootwait"


class Boot:
    def __init__(self, folder):
        self.folder, self.config, self.cmdline = folder, folder / "config.txt", folder / "cmdline.txt"
        self.config.write_text(CONFIG)
        self.cmdline.write_text(CMDLINE)

    def edit(self):
        return call("boot", "edit_boot_files", self.folder)

    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}

    def settings_on(self, model):
        """config.txt as the firmware reads it: a filter holds until the next, and the last value wins."""
        found, applies = {}, True
        for line in self.config.read_text().splitlines():
            if line.startswith("["):
                applies = line in ("[all]", f"[{model}]")
            elif applies and "=" in line and not line.startswith("#"):
                name, _, value = line.rpartition("=")
                found[name] = value
        return found


@pytest.fixture
def boot(tmp_path):
    return Boot(tmp_path)


def test_both_pis_get_spi_and_only_a_pi_4_gets_a_steady_clock(boot):
    assert "REBOOT" in boot.edit().stdout

    both = {"dtparam=audio": "on", "dtparam=spi": "on"}
    assert boot.settings_on("pi5") == both
    assert boot.settings_on("pi4") == both | {"core_freq": "500", "core_freq_min": "500"}
    assert STEADY_CLOCK.search(boot.config.read_text())
    assert boot.cmdline.read_text() == f"{CMDLINE} spidev.bufsiz=32768\n"


def test_a_second_run_changes_nothing_and_the_originals_are_kept(boot):
    boot.edit()
    first = boot.files()

    again = boot.edit()

    assert (again.returncode, again.stdout, boot.files()) == (0, "", first)
    assert first["config.txt.before-wondertable"].decode() == CONFIG
    assert first["cmdline.txt.before-wondertable"].decode() == CMDLINE


def test_lines_added_later_are_kept_and_apply_to_every_model(boot):
    boot.edit()
    boot.config.write_text(boot.config.read_text().replace("spi=on\n[pi4]", "spi=off\n[pi4]") + "arm_boost=1\n")

    boot.edit()

    assert boot.settings_on("pi5") == {"dtparam=audio": "on", "dtparam=spi": "on", "arm_boost": "1"}


def test_a_block_that_lost_its_end_swallows_nothing(boot):
    boot.edit()
    boot.config.write_text(boot.config.read_text().replace("# Wonder Table: end", "arm_boost=1"))

    boot.edit()
    boot.edit()

    assert boot.settings_on("pi5")["arm_boost"] == "1"


def test_files_saved_on_windows_come_out_like_clean_ones(boot):
    boot.edit()
    clean = boot.config.read_bytes(), boot.cmdline.read_bytes()
    boot.config.write_text(CONFIG, newline="\r\n")
    boot.cmdline.write_text(CMDLINE + "\n", newline="\r\n")

    boot.edit()

    assert (boot.config.read_bytes(), boot.cmdline.read_bytes()) == clean


@pytest.mark.parametrize(("before", "after"), [(4096, 32768), (65536, 65536)])
def test_the_spi_buffer_is_raised_but_never_lowered(boot, before, after):
    boot.cmdline.write_text(f"spidev.bufsiz={before} {CMDLINE}\n")

    boot.edit()

    assert boot.cmdline.read_text() == f"spidev.bufsiz={after} {CMDLINE}\n"


@pytest.mark.parametrize("cmdline", [b"", f"\n{CMDLINE}".encode(), CMDLINE.encode("utf-16")], ids=len)
def test_a_command_line_that_would_not_boot_is_left_alone(boot, cmdline):
    boot.cmdline.write_bytes(cmdline)
    before = boot.files()

    refused = boot.edit()

    assert refused.returncode == 1
    assert "cmdline.txt" in refused.stderr
    assert boot.files() == before
