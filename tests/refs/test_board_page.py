import io
import zipfile

import pytest
from playwright.sync_api import expect

from pi_app.boards.sheet import InvalidFiles
from pi_app.boards.upload import LARGEST_UPLOAD, BoardUpload, zipped
from pi_app.games.attunement.board import Route
from tests.boards.folders import PAINTED, SMALL, as_bytes, offer, photo, saved

ROAD = {"change": "create", "from": "Rome", "to": "Cádiz", "kind": "land"}
NEW_ROSTER = "Name;Concepts\nAda;Purity, Passion\n"


@pytest.fixture
def small(serve, tmp_path):
    return serve(board=saved(tmp_path / "small", SMALL))


def test_the_downloaded_board_is_the_one_in_play_and_uploads_unchanged(small):
    small.command("route", **ROAD)

    review = offer(small, {"board.zip": small.get("/ref/board/board.zip").body}).json

    assert (review["differences"], review["cleared"]) == ([], [])


def test_a_new_board_is_previewed_then_adopted_once_and_survives_a_restart(small):
    for city, concept in (("Rome", "Purity"), ("Thugga", "Devotion")):
        small.command("attune", city=city, concept=concept)
    files = PAINTED | {"map.jpg": photo(), "routes.csv": "from,to,kind\nThugga,Cádiz,land\n"}
    from_a_mac = {f"Our map/{name.title()}": data for name, data in as_bytes(files).items()}

    review = offer(small, {"Ours.ZIP": zipped(from_a_mac | {"__MACOSX/._cities.csv": b"\0"})}).json

    assert review["cleared"] == ["Thugga"]
    assert "Routes removed: Rome–Thugga by sea." in review["differences"]
    assert "disconnected" in review["warnings"][0]
    assert small.state.board.name == "Café map"
    adopted = small.post("/ref/board/adopt", review).json
    small.restart()
    assert small.post("/ref/board/adopt", review).json == adopted
    assert (small.state.printed.name, small.state.attunements) == ("Painted", {"Rome": "Purity"})
    assert b"data:image/jpeg" in small.get("/public/map.svg").body
    small.command("undo")
    assert (small.state.board.name, len(small.state.attunements)) == ("Café map", 2)


def test_a_new_roster_keeps_what_play_has_changed_even_since_it_was_sent(small):
    printed = small.state.printed
    small.command("allow", magisterium="Egypt", concepts=["Purity"])
    review = offer(small, {"roster.csv": NEW_ROSTER, "notes.xlsx": b"PK"}).json
    small.command("route", **ROAD)

    small.post("/ref/board/adopt", review)

    board = small.state.board
    assert review["warnings"][0].startswith("notes.xlsx: The file was not read")
    assert {name: entry.concepts for name, entry in board.roster.items()} == {"Ada": ("Purity", "Passion")}
    assert board.magisteria["Egypt"].allows == ("Purity",)
    assert Route.between("Rome", "Cádiz", "land") in board.routes
    assert small.state.printed == printed


def test_a_ref_is_asked_again_if_adopting_would_now_clear_more(small):
    review = offer(small, {"wonders.csv": "name,city,sign\nRome,Thugga,\nAtlantis,,\n"}).json
    small.command("attune", city="Rome", concept="Purity")

    assert small.post("/ref/board/adopt", review).json["code"] == "offer_changed"
    assert small.state.attunements == {"Rome": "Purity"}


def test_only_the_latest_offer_can_be_adopted(small):
    first, _ = (offer(small, {"roster.csv": NEW_ROSTER}).json for _ in range(2))

    assert small.post("/ref/board/adopt", first).json["code"] == "offer_gone"


def too_big():
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("cities.csv", bytes(LARGEST_UPLOAD + 1))
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "said"),
    [
        ("board.zip", lambda: zipped(as_bytes(SMALL))[:300], "This zip is damaged"),
        ("board.zip", too_big, "36 MB in all"),
        ("board.zip", lambda: zipped({f"{n}.csv": b"" for n in range(101)}), "may have 100 files"),
        ("board.zip", lambda: zipped({"old/cities.csv": b"1", "new/cities.csv": b"2"}), "two files of this name"),
        ("shopping.csv", lambda: b"item,price\ntea,2", "None of these is a board's file"),
    ],
)
def test_an_upload_that_is_no_board_is_refused(name, make, said):
    with pytest.raises(InvalidFiles, match=said):
        BoardUpload.unpack([(name, make())])


def test_folders_in_a_zips_names_are_dropped():
    assert BoardUpload.unpack([("b.zip", zipped({"../../roster.csv": b"1", "C:\\x\\links.csv": b"2"}))]).files == {
        "roster.csv": b"1",
        "links.csv": b"2",
    }


def test_a_ref_mends_a_roster_and_rewords_a_text_on_a_phone(small, visit):
    page = visit(small.url("/ref/board", "ref"))

    def send_roster(text):
        file = {"name": "Players (final).csv", "mimeType": "text/csv", "buffer": text.encode("utf-16")}
        page.get_by_label("A roster").set_input_files(file)

    send_roster(NEW_ROSTER.replace("Purity", "Purty"))
    expect(page.get_by_role("alert")).to_contain_text('(final).csv:2: There is no concept called "Purty"')
    send_roster(NEW_ROSTER)
    expect(page.get_by_text("roster added: Ada.")).to_be_visible()
    page.get_by_role("button", name="Adopt").click()
    expect(page.get_by_text("1 on the roster")).to_be_visible()

    page.get_by_text("Each concept’s effect").click()
    page.get_by_label("Purity").fill("You <shine>.")
    page.get_by_role("button", name="Save 1 text").click()
    expect(page.get_by_text("Saved.")).to_be_visible()

    assert small.state.board.texts.concepts["Purity"] == "You <shine>."
    assert small.state.board.texts.faults == small.state.printed.texts.faults
    assert list(small.state.board.roster) == ["Ada"]
