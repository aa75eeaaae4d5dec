"""A console that runs its own Mosquitto, and tables that join it with a code."""

import socket
import stat
import textwrap

import pytest

from pi_app.base.errors import Problem
from pi_app.gameops.joining.code import read_code, write_code
from pi_app.gameops.joining.mosquitto import ACL, OwnBroker
from pi_app.games.interface import Refusal
from pi_app.service.console import BrokerToRun
from tests.gameops.rig import DEPLOY, Process, ServedConsole, fail, texts_of
from tests.support.ports import free_port
from tests.support.tables import eventually


@pytest.fixture(scope="module")
def broker(tmp_path_factory):
    """One that is set up, but never started."""
    return OwnBroker(tmp_path_factory.mktemp("console"), ["127.0.0.1"], free_port())


def join(served, code):
    return served.post("/ref/console/join", {"code": code})


def link_of(served):
    return served.get("/ref/console").json


def test_a_table_joins_while_it_runs_and_is_still_joined_when_both_restart(own_console, served):
    served.command("correct", streak=3)

    join(served, own_console.code_for("North tent"))

    assert own_console.heard("North-tent").streak == 3
    own_console.stop()
    served.restart()
    eventually(lambda: "Cannot reach the broker at 127.0.0.1" in link_of(served)["detail"])
    own_console.start()
    own_console.post("/api/messages", {"text": "Welcome back"})
    eventually(lambda: texts_of(served) == ["Welcome back"])

    assert served.post("/ref/console/leave", {}).json["status"] == "absent"
    eventually(lambda: own_console.status("North-tent").lost)


def test_both_pages_say_why_a_revoked_code_fails_and_a_new_one_mends_it(own_console, served):
    join(served, own_console.code_for("north"))
    own_console.heard("north")

    own_console.post("/gameops/tables/revoke", {"table": "north"})

    eventually(lambda: "join with a new code" in link_of(served)["detail"])
    assert "password was refused" in eventually(lambda: own_console.get("/gameops/tables").json["refusals"])[0]
    join(served, own_console.code_for("north"))
    eventually(lambda: link_of(served)["status"] == "ok")


def test_both_pages_say_when_a_code_is_from_another_console(own_console, served, tmp_path):
    other = OwnBroker(tmp_path, ["127.0.0.1"], own_console.get("/gameops/tables").json["port"])

    join(served, write_code(other.invite("north")))

    eventually(lambda: "is not trusted" in link_of(served)["detail"])
    assert "from another" in eventually(lambda: own_console.get("/gameops/tables").json["refusals"])[0]


def test_one_command_runs_it_all_even_after_it_was_killed(tmp_path, served):
    flags = "--run-broker", "--broker-address", "127.0.0.1", "--broker-port", str(free_port())
    console = Process("gameops", tmp_path / "console", *flags)
    try:
        code = console.post("/gameops/tables", {"table": "north"}).json["code"]
        console.kill()
        console.start()

        join(served, code)

        eventually(lambda: console.get("/gameops/detail?table=north").status == 200)
    finally:
        console.process.terminate()
        console.process.communicate()


def test_a_taken_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(Problem, match="--broker-port"):
        ServedConsole(tmp_path, to_run=BrokerToRun(["127.0.0.1"], taken.getsockname()[1]))


def test_its_acl_is_the_shipped_one():
    shipped = [line for line in (DEPLOY / "acl").read_text().splitlines() if line and not line.startswith("#")]

    assert list(ACL) == shipped


@pytest.mark.parametrize(
    "mangle",
    [
        str.lower,
        lambda code: textwrap.fill(code, 60).replace("\n", "\r\n"),
        lambda code: f"Here it is: “{code}” thanks",
        lambda code: f"\ufeff{code[:50]}\u200b{code[50:]}\n",
    ],
)
def test_a_code_survives_a_chat_program(broker, mangle):
    invitation = broker.invite("north")

    assert read_code(mangle(write_code(invitation))) == invitation


def test_a_code_that_is_cut_or_changed_is_refused_and_nothing_is_saved(broker, served):
    code = write_code(broker.invite("north"))

    for pasted in ("", "482913", code[:-20], code[:100] + code[101:], code[:100] + "AAAA" + code[104:]):
        assert join(served, pasted).json["code"] == "bad_code"

    assert link_of(served)["status"] == "absent"
    assert not (served.service.settings.data / "settings.toml").exists()


@pytest.mark.parametrize("name", ["", "GameOps", "north/tent", "#", "a:b", "x" * 41])
def test_a_name_that_would_break_the_acl_gets_no_code(broker, name):
    with pytest.raises(Refusal, match="Give the table"):
        broker.invite(name)


@pytest.mark.parametrize(
    ("section", "words"),
    [
        ("url = 5", "`url`"),
        ('url = "gameops"\nuser = "north"', "must look like mqtts://"),
        ('url = "mqtts://127.0.0.1"\nuser = "north"\nca_file = "settings.toml"', "not a PEM certificate"),
    ],
)
def test_a_bad_broker_in_the_file_costs_only_the_link_and_can_be_left(supervise, tmp_path, section, words):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/settings.toml").write_text(f"[broker]\n{section}")

    table = supervise()

    assert fail(lambda do, **fields: table.post("/api/commands", {"do": do, **fields}).json)["streak"] == 1
    assert words in table.service.checks.named("Broker").detail
    assert table.post("/ref/console/leave").json["status"] == "absent"
    assert {"Broker", "Settings"}.isdisjoint(health.name for health in table.service.checks.all())


def test_what_enrol_makes_for_a_table_can_be_read_by_another_user_once_it_is_copied(mosquitto):
    folder = mosquitto.folder_of("north")

    assert {stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()} == {0o644}
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
