"""Booking sheets as writers keep them, and sending one again while the event runs."""

# ruff: noqa: RUF001

import pytest
from msgspec.structs import replace

from pi_app.boards.folder import read_board
from pi_app.boards.headings import SheetChoice
from pi_app.boards.review import warnings
from pi_app.boards.roster import join_rosters
from pi_app.boards.sheet import InvalidFiles
from pi_app.boards.upload import BoardUpload
from pi_app.games.attunement.board import RosterEntry
from tests.boards.folders import SMALL, as_bytes, saved
from tests.boards.workbooks import BOOKINGS, ods, xlsx

CURRENT = BoardUpload(as_bytes(SMALL)).read(None)


def sent(data, name="list (1).csv", **choices):
    return BoardUpload.unpack(as_bytes({name: data}).items(), choices).read(CURRENT)


@pytest.mark.parametrize("save", [xlsx, ods])
def test_a_booking_workbook_gives_its_characters_and_none_of_its_players_details(save):
    folder = sent(save(BOOKINGS), f"Event 13 FINAL.{save.__name__}")

    assert folder.board.roster == {
        "Łukasz Bjørn": RosterEntry(("Passion", "Purity"), id="11", blood="Roman", elements=("Fire", "Water")),
        "Mago": RosterEntry(id="12", blood="Roman", elements=("Earth",), master_builder=True),
        "Tiye (13)": RosterEntry(id="13", blood="Egyptian"),
        "Tiye (14)": RosterEntry(("Patriotism",), id="14", blood="Persian", elements=("Water", "Air")),
    }
    assert [(each.line, each.cause) for each in folder.warnings] == [(3, "Columns that were not read: Diet, Name.")]
    assert "disagree in number for Tiye (14). " in warnings(folder.board)[-1]


def test_any_sheet_of_a_folder_may_be_a_workbook_and_one_workbook_may_hold_several(tmp_path):
    def cells(name):
        return [line.split(",") for line in SMALL[f"{name}.csv"].splitlines()]

    books = {"cities.csv": None, "Cities.xlsx": xlsx({"Sheet1": cells("cities")})}
    books |= {"routes.csv": None, "routes.ods": ods({"Sheet1": cells("routes")})}
    together = xlsx({"People": [*cells("roster"), ["Ada"]], "Roads": cells("routes")[:2]})

    assert read_board(saved(tmp_path, SMALL | books)) == CURRENT
    board = sent(together, "event.xlsx").board
    assert (list(board.roster), len(board.routes)) == (["Zoë", "Geo", "Ada"], 1)


@pytest.mark.parametrize(
    ("name", "text", "roster"),
    [
        ("c.tsv", "Nation\tCharacter\tGroup\tCan attune to:\nRome\tAda\t\tPassion, Purity\n", {"Ada": 2}),
        ("roster (1).csv", "name,concepts\nAda,Passion\nMago,\n", {"Ada": 1, "Mago": 0}),
        ("who.txt", "Character\nAda\nMago\n", {"Ada": 0, "Mago": 0}),
        (
            "x.csv",
            "name\nकमल\nकमाल\nハナ\nバナ\nЗаика\nЗайка\n",
            dict.fromkeys(["कमल", "कमाल", "ハナ", "バナ", "Заика", "Зайка"], 0),
        ),
    ],
)
def test_a_lone_file_of_any_name_is_recognised_by_its_headings(name, text, roster):
    assert {name: len(entry.concepts) for name, entry in sent(text, name).board.roster.items()} == roster


def test_the_ref_can_choose_the_tab_and_the_columns():
    book = xlsx({"Old": [["name"], ["Gone"]], "New": [["Who", "Gifts", "Blood"], ["Ada", "Purity", "A+"]]})
    choice = SheetChoice("b.xlsx", "New", {"name": 0, "concepts": 1, "blood": None})

    assert sent(book, "b.xlsx", roster=choice).board.roster == {"Ada": RosterEntry(("Purity",))}


def test_two_of_one_name_need_ids():
    with pytest.raises(InvalidFiles, match=r':3: "TIYE" is already named on line 2\. Give each an id'):
        sent("name,concepts\nTiye,\nTIYE,\n")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Святослав", "cp1251"),
        ("Ян", "cp1251"),
        ("Ελένη", "cp1253"),
        ("Łucja", "cp1250"),
        ("Şule", "cp1254"),
        ("花子", "shift_jis"),
        ("Zoë", "mac_roman"),
        ("Zoë", "cp1252"),
    ],
)
def test_an_old_encoding_is_refused_or_shown_as_it_was_read(name, encoding):
    try:
        folder = sent(f"name,concepts\n{name},Passion\n".encode(encoding))
    except InvalidFiles as refusal:
        said = str(refusal)
    else:
        said = folder.warnings[0].cause
        assert f"reads as {next(iter(folder.board.roster))}." in said
    assert said.endswith("Send the workbook itself, or save the file as UTF-8.")


def test_letters_that_a_spreadsheet_has_already_lost_are_pointed_out():
    assert "Letters seem to be lost from ?ucja." in sent("name,concepts\n?ucja,\n").warnings[0].cause


def test_a_workbook_with_a_cell_in_its_far_corner_is_refused_and_the_table_lives():
    book = xlsx({"A": [["name"], ["Ada"]]}, '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>')

    with pytest.raises(InvalidFiles, match="damaged, locked or too large"):
        sent(book, "roster.xlsx")


def joined(before, after, playing=(), *, keep_absent=True):
    old, new = (sent(f"name,id\n{rows}".replace(";", "\n")).board for rows in (before, after))
    roster, renamed, _ = join_rosters(old.roster, new, playing, keep_absent=keep_absent)
    return sorted(roster), renamed


@pytest.mark.parametrize(
    ("before", "after", "roster", "renamed"),
    [
        ("Ada,1", "Mago,2", ["Ada", "Mago"], {}),
        ("Ada,", "Ada,1", ["Ada"], {}),
        ("Ada,007;Bel,8", "Ada,7;Bel,8.0", ["Ada", "Bel"], {}),
        ("Adda,1", "Ada,1", ["Ada"], {"Adda": "Ada"}),
        ("Ada,1", "Xerxes,1", ["Ada", "Xerxes"], {}),
        ("Ada,1;Mago,2", "Bel,1;Ada,2;Mago,3", ["Ada", "Bel", "Mago"], {}),
        ("Tiye,1", "Tiye,1;Tiye,2", ["Tiye (1)", "Tiye (2)"], {"Tiye": "Tiye (1)"}),
        ("Tiye,1", "Tiye,2", ["Tiye (1)", "Tiye (2)"], {"Tiye": "Tiye (1)"}),
    ],
    ids=["late", "ids added", "ids resaved", "respelt", "new character", "renumbered", "namesake", "late namesake"],
)
def test_a_sheet_that_is_sent_again_is_joined_to_the_roster(before, after, roster, renamed):
    assert joined(before, after) == (roster, renamed)


def test_whoever_is_playing_stays_even_if_the_absent_go():
    assert joined("Ada,1;Bel,2", "Mago,3", ["Bel"], keep_absent=False) == (["Bel", "Mago"], {})


def test_a_refs_renaming_outlasts_the_old_sheet():
    sheet = sent("name,id\nGoe,1\n").board
    renamed = {"Geo": replace(sheet.roster["Goe"], formerly=("Goe (1)",))}

    assert join_rosters(renamed, sheet, ["Geo"], keep_absent=True) == (renamed, {}, [])
