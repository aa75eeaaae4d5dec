import socket

import pytest
from playwright.sync_api import expect

from pi_app.base.errors import Problem
from pi_app.service.supervisor import Supervisor
from tests.support.tables import eventually, fetch


def settings_from(tmp_path, text, encoding="utf-8", **flags):
    (tmp_path / "settings.toml").write_bytes(text.encode(encoding))
    return Supervisor(tmp_path, flags).settings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_file_stands_in_for_flags_that_are_not_given(tmp_path, encoding):
    text = '[table]\r\nport = 80\r\ncamera = "picam"\r\nseats = ["auto"]\r\nboard = "ours"\r\n'

    settings = settings_from(tmp_path, text, encoding, port=0, seats=(), camera=None)

    assert (settings.port, settings.camera, settings.seats, settings.board) == (
        0,
        "picam",
        ("auto",),
        tmp_path / "ours",
    )


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["[table]\nport = 80\n", '# Zoë’s table\n[table]\nboard = "Méditerranée"\n'])
def test_a_file_saved_as_utf_16_reads_like_a_clean_one(tmp_path, text, encoding):
    clean = settings_from(tmp_path, text)
    values = clean.file.values()

    saved = settings_from(tmp_path, "\ufeff" + text.replace("\n", "\r\n"), encoding)

    assert (saved, saved.file.values()) == (clean, values)
    assert saved.file.text().splitlines() == text.splitlines()


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('[table]\nport = "eighty"', r"\[table\].*`port`"),
        ("[lights]\nsupply = 5", r"\[lights\].*no key `supply`"),
        ("[light]\nsupply_amps = 5", r"`light`.*\[lights\]"),
        ("port = 80", "`port`, which is not a section"),
        ('[table]\nstaff_networks = ["tent"]', "`staff_networks`"),
        ("[table]\n\nport 80", "line 3"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, text, named):
    with pytest.raises(Problem, match=named):
        settings_from(tmp_path, text)


def test_a_ref_changes_a_setting_on_the_page_and_the_files_comments_stay(supervise, visit, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/settings.toml").write_text("# Ours.\n[lights]\ngamma = 2.0  # by eye\n")
    table = supervise()
    table.attune("Giza")
    page = visit(table.url("/ref/care"))
    page.on("dialog", lambda dialog: dialog.accept())

    page.get_by_label("Amps").fill("900")
    page.get_by_role("button", name="Save and restart").tap()
    expect(page.get_by_role("alert")).to_contain_text("supply_amps")
    page.get_by_label("Amps").fill("7.5")
    page.get_by_role("button", name="Save and restart").tap()

    expect(page.get_by_role("status")).to_contain_text("running again")
    assert (
        tmp_path / "data/settings.toml"
    ).read_text() == "# Ours.\n[lights]\ngamma = 2.0  # by eye\nsupply_amps = 7.5\n"
    assert table.attuned == ["Giza"]


def test_settings_that_stop_the_table_are_fixed_from_the_page(supervise, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/settings.toml").write_text("[table]\ncamera picam\n")
    table = supervise()
    assert table.get("/ref/care/settings").json["text"] == "[table]\ncamera picam\n"

    table.restart_by("/ref/care/settings", {"text": '[table]\ncamera = ""\n'})

    assert table.get("/healthz").status == 200


def test_a_setting_that_cannot_work_is_refused_on_the_page(supervise):
    table = supervise()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        slips = {
            "nothing": {"table": {"lights": "nothing"}},
            "not a URL": {"table": {"alerts": ["my phone"]}},
            "Cannot listen": {"table": {"host": "127.0.0.1", "port": taken.getsockname()[1]}},
            "mqtts://": {"broker": {"url": "gameops"}},
            "gone.crt": {"broker": {"url": "mqtts://127.0.0.1", "user": "north", "ca_file": "gone.crt"}},
        }

        for cause, changes in slips.items():
            reply = table.post("/ref/care/settings", {"changes": changes})
            assert reply.status == 422
            assert cause in reply.json["error"]

    assert not (table.data / "settings.toml").exists()


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('[table]\nlights = "nothing"', "nothing"),
        ('[table]\nalerts = ["my phone"]', "not a URL"),
        ('[table]\nalerts = "my phone"', "`alerts`"),
        ("[broker]\nurl = 5", "`url`"),
        ('[broker]\nurl = "mqtts://127.0.0.1"\nuser = "north"\nca_file = "gone.crt"', "gone.crt"),
        ('[table]\nlights = "spi"\n[lights]\nsupply_amps = 900', "`supply_amps`"),
        ("[light]\ngamma = 2", "`light`"),
    ],
)
def test_a_slip_in_the_file_costs_only_its_own_part(supervise, tmp_path, text, named):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/settings.toml").write_text(text)

    table = supervise()

    table.attune("Giza")
    checks = table.get("/api/checks").json["checks"]
    assert [check["status"] for check in checks if named in check["detail"]] == ["trouble"]


def test_staff_are_let_in_only_from_their_own_network(serve):
    served = serve(staff_networks=("192.0.2.0/24",))
    keys = served.service.keys

    def status(address, path, holder=None, **request):
        """The application is called in this process, as the server would call it for that address."""
        headers = {"X-Wondertable": "1"} | ({"Authorization": f"Bearer {keys.tokens[holder]}"} if holder else {})
        client = served.service.app.test_client()
        return client.open(path, headers=headers, environ_base={"REMOTE_ADDR": address}, **request).status_code

    def statuses(address):
        return [
            status(address, "/api/state", "ref"),
            status(address, keys.sign_in_path("gameops")),
            status(address, "/signin", method="POST", json={"pin": keys.pins["ref"]}),
            status(address, "/api/seats/1", "seat1"),
        ]

    assert statuses("192.0.2.7") == statuses("127.0.0.1") == [200, 302, 200, 200]
    assert statuses("198.51.100.7") == [401, 403, 403, 200]


def test_changing_the_keys_signs_out_all_staff_but_the_ref_who_asked(supervise):
    table = supervise(ref_token=None)
    old = table.service.keys

    reply = fetch(table.port, "POST", "/ref/care/keys", {}, old.tokens["ref"])
    eventually(lambda: table.service.keys != old)

    cookie = {"Cookie": reply.headers["Set-Cookie"].split(";")[0]}
    assert fetch(table.port, "GET", "/api/state", headers=cookie).status == 200
    statuses = [
        fetch(table.port, "GET", "/api/seats/1", token=old.tokens[each]).status for each in ("ref", "gameops", "seat1")
    ]
    assert statuses == [401, 401, 200]
