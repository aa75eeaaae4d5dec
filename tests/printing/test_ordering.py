"""Getting the kit from the command line and from the ref's page."""

from urllib.parse import urlsplit

import cv2
import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from pi_app.cli import main
from pi_app.printing.kit import KitItem
from pi_app.web import addresses
from tests.printing.printouts import printed, texts


def run(*arguments):
    return CliRunner().invoke(main, ["print", *map(str, arguments)])


def scanned(pdf):
    """Each card as a phone sees it: by itself."""
    (page,) = printed(pdf, 5)
    height, width = page.shape[0] // 4, page.shape[1] // 2
    cards = (page[row * height :, column * width :][:height, :width] for row in range(4) for column in range(2))
    return [cv2.QRCodeDetectorAruco().detectAndDecode(card)[0] for card in cards]


def test_each_seats_card_leads_to_that_seat_and_holds_no_key(served):
    links = scanned(served.get("/ref/print/seats.pdf").body)

    assert links == [served.url(f"/sit/{seat}") for seat in range(1, 9)]


def test_a_pass_is_printed_with_its_holders_slips(served):
    served.command("grant", character="Zoë", skills=["Devotion", "road"])
    own = served.get("/api/passes").json["Zoë"]

    pdf = served.get("/ref/print/passes.pdf?character=zoe").body

    assert scanned(pdf)[0] == served.url(f"/signin?key={own['key']}")
    (text,) = texts(pdf)
    assert f"Zoë {own['number'][:3]} {own['number'][3:]}" in text
    assert ("Attune City to Devotion" in text, "Create Road" in text, "Purity" in text) == (True, True, False)


def test_passes_printed_before_the_table_first_starts_are_the_ones_that_it_takes(serve, tmp_path):
    (data := tmp_path / "data").mkdir()

    run("passes", "--data", data, "--out", out := tmp_path / "passes.pdf")

    text, passes = " ".join(texts(out.read_bytes())), serve(data).get("/api/passes").json
    assert len(passes) == 56
    assert all(f"{name} {own['number'][:3]} {own['number'][3:]}" in text for name, own in passes.items())
    assert out.stat().st_mode & 0o777 == 0o600


def test_cards_lead_to_the_players_network_from_the_page_and_the_shell_alike(serve, tmp_path, monkeypatch):
    monkeypatch.setattr(addresses, "own_addresses", lambda: ["10.42.0.1", "192.168.7.2"])
    served = serve(tmp_path / "data", staff_networks=("10.42.0.0/24",))
    (tmp_path / "data/settings.toml").write_text('[table]\nstaff_networks = ["10.42.0.0/24"]\n')

    run("seats", "--data", tmp_path / "data", "--paper", "Letter", "--out", out := tmp_path / "seats.pdf")

    links = scanned(out.read_bytes())
    assert {urlsplit(link).netloc for link in links} == {f"192.168.7.2:{served.port}"}
    assert f"192.168.7.2:{served.port}".encode() in served.get("/ref/print").body


def test_the_shell_prints_the_board_in_play_while_the_table_runs(serve, tmp_path):
    served = serve(tmp_path / "data")
    served.command("allow", magisterium="Egypt", concepts=["Purity"])

    result = run("crib", "--data", tmp_path / "data", "--out", out := tmp_path / "crib.pdf")

    assert result.exit_code == 0
    assert "Egypt: Purity Hellas" in texts(out.read_bytes())[0]


def test_a_reprinted_map_is_the_one_that_the_camera_expects(served):
    before = served.state.board
    served.command("route", change="destroy", kind="land", **{"from": "Thugga", "to": "Lambaesis"})

    assert KitItem.of("map", "a0", served.state, {}).board == before != served.state.board


@pytest.mark.parametrize(
    ("arguments", "mend"),
    [
        (["seats"], "--data"),
        (["seats", "--data", "missing"], "no folder missing"),
        (["slips", "--paper", "a0"], "Choose from a4, letter."),
        (["map", "--board", "missing"], "missing"),
        (["crib", "--out", "missing/kit.pdf"], "Choose another --out"),
    ],
)
def test_a_mistaken_command_says_how_to_mend_it_and_writes_nothing(tmp_path, monkeypatch, arguments, mend):
    monkeypatch.chdir(tmp_path)

    result = run("--out", "kit.pdf", *arguments)

    assert result.exit_code == 1
    assert mend in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_the_page_refuses_what_is_not_in_the_kit(served):
    assert served.get("/ref/print/dragons.pdf").status == 404
    assert served.get("/ref/print/map.pdf?paper=a3").status == 422
    assert served.get("/ref/print/crib.pdf", "seat1").status in (401, 403)


def test_a_ref_downloads_the_crib_and_hears_why_a_slip_cannot_be_made(served, visit):
    served.post("/ref/board/texts", {"concepts": {"Devotion": "So\n" * 200}})
    page = visit(served.url("/ref/print", "ref"))
    page.get_by_role("button", name="Letter", exact=True).click()

    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("region", name="The ref's crib").get_by_role("button").click()
    page.get_by_role("region", name="Skill slips").get_by_role("button").click()

    assert download.value.suggested_filename == "crib-letter.pdf"
    assert texts(download.value.path().read_bytes())[0].startswith("SECRET")
    expect(page.get_by_text("would be longer than a page")).to_be_visible(timeout=120_000)
