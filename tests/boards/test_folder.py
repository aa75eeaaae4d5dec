import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image

from pi_app.boards.folder import BoardFolder, read_board
from pi_app.boards.sheet import InvalidFiles
from pi_app.boards.upload import BoardUpload
from pi_app.boards.writing import board_files, write_folder
from pi_app.cli import main
from pi_app.games.attunement.board import RosterEntry, Status, Texts, Wonder
from tests.boards.folders import PAINTED, SMALL, as_bytes, photo, saved

CITIES = SMALL["cities.csv"]


def on_cells(change, delimiter=","):
    return lambda text: "".join(delimiter.join(change(line.split(","))) + "\n" for line in text.splitlines())


AS_SAVED = {
    "with a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "as UTF-16 with tabs": lambda text: text.replace(",", "\t").encode("utf-16"),
    "as Windows-1252": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "with old Mac line ends": lambda text: text.replace("\n", "\r"),
    "with no last line end": str.strip,
    "with semicolons and decimal commas": lambda text: "sep=;\n" + text.replace(",", ";").replace(".", ","),
    "with capital headings": lambda text: text.replace(top := text.split("\n")[0], top.upper()),
    "in another column order": on_cells(reversed),
    "with extra columns": on_cells(lambda cells: ["", *cells, '"Ask Sam, or Jo\nfirst, please"', ""]),
    "under title rows": lambda text: "Our map, 13th Annual\n,,\n" + text,
    "with blank rows": lambda text: text.replace("\n", "\n\n,,,\n"),
    "with stray spaces": on_cells(lambda cells: [f" {cell}\u00a0\u200b" for cell in cells]),
    "all quoted": on_cells(lambda cells: [f'"{cell}"' for cell in cells], ", "),
}


@pytest.mark.parametrize("save", AS_SAVED.values(), ids=AS_SAVED)
def test_sheets_read_like_clean_ones_when_saved(save, tmp_path):
    files = {name: save(text) if name.endswith(".csv") else text for name, text in SMALL.items()}

    board = read_board(saved(tmp_path / "saved", files)).board

    assert board == read_board(saved(tmp_path / "clean", SMALL)).board
    assert (board.cities["Cádiz"].x, board.cities["Cádiz"].claimable) == (258.25, True)
    assert board.roster["Zoë"] == RosterEntry(("Passion",), "Greece")


def test_names_and_file_names_match_whatever_their_case(tmp_path):
    typed = {"routes.csv": None, "Routes.CSV": "from,to,kind\nTHUGGA,cadiz,Land\ngades,Thug-ga,land\nrome,Thugga,SEA"}

    assert read_board(saved(tmp_path / "typed", SMALL | typed)) == read_board(saved(tmp_path / "clean", SMALL))


def test_settings_read_as_notepad_saves_them(tmp_path):
    typed = SMALL["board.toml"].replace("1600", '"1600"').replace("\n", "\r").encode("utf-16")

    board = read_board(saved(tmp_path, SMALL | {"board.toml": typed})).board

    assert (board.name, board.artwork.width) == ("Café map", 1600)


FLAWS = [
    ("cities.csv", CITIES.replace("775", "n/a"), 'cities.csv:4: x is "n/a", which is not a number'),
    ("cities.csv", CITIES.replace("775", "inf"), 'cities.csv:4: x is "inf", which is not a number'),
    ("cities.csv", CITIES.replace("1085", '"1,085"'), 'cities.csv:2: y is "1,085", which could be a decimal'),
    ("cities.csv", CITIES.replace(",", ";").replace("1085", "1.085"), 'cities.csv:2: y is "1.085", which could be'),
    ("cities.csv", CITIES.replace("1345.5", "1345,5"), "cities.csv:2: The row has more cells than"),
    ("cities.csv", CITIES.replace("775", "7750"), "cities.csv:4: Rome is at 7750, 180, off the map"),
    ("cities.csv", CITIES + "GADES,Rome,Air,5,5\n", 'cities.csv:5: "GADES" is already named on line 3'),
    (
        "cities.csv",
        CITIES.replace("Carthage", "Cartage"),
        'cities.csv:2: There is no Magisterium called "Cartage". Did',
    ),
    ("cities.csv", CITIES.replace("yes", "maybe"), 'cities.csv:3: claimable is "maybe"'),
    ("cities.csv", CITIES.replace("aliases", "X"), "cities.csv:1: Two columns are headed x"),
    ("cities.csv", "name,x,y\nRome,1,1\n", "cities.csv:1: No line has the headings name, magisterium"),
    ("cities.csv", b"PK\x03\x04\x00\x00", "cities.csv: This workbook is damaged"),
    ("cities.csv", b"\x89PNG\r\n\x1a\n\x00\x00\x00", "cities.csv: This is not text"),
    ("cities.csv", " " * 3_000_000, "cities.csv: The file is larger than the limit of 2 MB"),
    ("routes.csv", None, "routes.csv: The file is missing"),
    ("routes.csv", "from,to,kind\n\nRome,Thuga,land\n", 'routes.csv:3: There is no city called "Thuga". Did you mean'),
    ("routes.csv", "from,to,kind\nRome,rome,land\n", "routes.csv:2: Both ends are Rome"),
    ("wonders.csv", 'name,city,sign,title\nRome,,,"Stone\nAtlantis,,,Arena', "wonders.csv:2: The line cannot be read"),
    ("roster.csv", "name,concepts\nGeo,Pashion\n", 'roster.csv:2: There is no concept called "Pashion"'),
    ("texts.toml", '[concept]\nPassion = "Ache."\n', 'texts.toml:1: There is nothing called "concept" here'),
    ("board.toml", 'name = "Next"\nformat = 3\n', "board.toml: Format 3 needs a newer Wonder Table"),
    ("board.toml", 'name = "Out"\npicture = "../map.jpg"\n', 'board.toml: "../map.jpg" is outside'),
    ("board.toml", 'name = "Text"\npicture = "links.csv"\n', "links.csv: This is not a whole JPEG"),
    ("board.toml", 'name = "Markup"\nscenery = "links.csv"\n', "links.csv: This is not scenery"),
    ("board.toml", 'name = "Vast"\nwidth = 90000\nheight = 90000\n', "board.toml:2: The map would have over 60"),
]


@pytest.mark.parametrize(("name", "contents", "said"), FLAWS, ids=[said for *_, said in FLAWS])
def test_a_flaw_is_named_once_with_its_file_line_and_cause(name, contents, said, tmp_path):
    with pytest.raises(InvalidFiles) as raised:
        read_board(saved(tmp_path, SMALL | {name: contents}))

    assert [str(error)[: len(said)] for error in raised.value.errors] == [said]


def test_a_phones_photo_is_measured_the_right_way_up_and_a_cut_off_one_is_refused(tmp_path):
    art = read_board(saved(tmp_path, PAINTED | {"map.jpg": photo(turned=True)})).board.artwork

    assert (art.width, art.height) == (1600, 1200)
    with pytest.raises(InvalidFiles, match="not a whole JPEG"):
        read_board(saved(tmp_path, {"map.jpg": photo()[:9000]}))


def test_check_lists_every_flaw_and_fails(tmp_path):
    files = SMALL | {"cities.csv": CITIES.replace("Fire", "Ice"), "routes.csv": "from,to,kind\nRome,Thugga,air\n"}

    result = CliRunner().invoke(main, ["board", "check", str(saved(tmp_path, files))])

    assert result.exit_code == 1
    assert [line.split(" ")[0] for line in result.output.splitlines()] == ["cities.csv:3:", "routes.csv:2:"]


@pytest.mark.parametrize(
    ("files", "warning"),
    [
        ({"routes.csv": "from,to,kind\nRome,Thugga,sea\n"}, "no routes lead from Thugga to Cádiz"),
        ({"cities.csv": CITIES.replace("Carthage", "")}, "No concept is allowed in Thugga"),
        ({"wonders.csv": "name,city,sign\n", "links.csv": None}, "No Wonder can anchor Cádiz, Rome, Thugga"),
        (
            {
                "cities.csv": CITIES.replace("Carthage", "Hellas Phoenicia").replace(",Rome", ",Hellas Phoenicia"),
                "routes.csv": SMALL["routes.csv"] + "Rome,Cádiz,sea\n",
            },
            "Some neighbours must share a concept",
        ),
    ],
)
def test_check_warns_of_a_board_that_cannot_be_finished_and_passes(files, warning, tmp_path):
    result = CliRunner().invoke(main, ["board", "check", str(saved(tmp_path, SMALL | files))])

    assert result.exit_code == 0
    assert warning in result.output


def test_export_writes_the_shipped_board_and_never_overwrites(tmp_path):
    first, again = (CliRunner().invoke(main, ["board", "export", str(tmp_path / "ours")]) for _ in range(2))

    assert first.exit_code == 0
    assert read_board(tmp_path / "ours") == read_board()
    with Image.open(tmp_path / "ours" / "map.png") as picture:
        assert picture.size == (2378, 1682)
    assert again.exit_code == 1
    assert "is not empty" in again.output


def test_a_painted_board_is_written_as_it_was_read(tmp_path):
    folder = read_board(saved(tmp_path / "first", PAINTED | {"map.jpg": photo(turned=True)}))

    write_folder(tmp_path / "second", board_files(folder))

    assert read_board(tmp_path / "second") == folder


WORDS = st.text("=+-@'\",;| é長Zz1", min_size=1, max_size=12).map(lambda text: " ".join(text.split())).filter(bool)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(WORDS, WORDS, st.text(max_size=30))
def test_any_words_come_back_from_a_written_folder(name, title, text):
    small = BoardUpload(as_bytes(SMALL)).read(None).board
    board = replace(
        small,
        name=name,
        roster={name: RosterEntry(("Passion", "Purity"), title, title)},
        wonders=small.wonders | {"Hope": Wonder("Thugga", title, Status.EXCLUDE, titan=name)},
        texts=Texts(small.texts.concepts | {"Passion": text}, small.texts.faults),
    )

    assert BoardUpload(board_files(BoardFolder(board, {}))).read(None).board == board


def test_a_written_cell_is_never_a_formula(tmp_path):
    board = replace(read_board(saved(tmp_path, SMALL)).board, roster={"=1+1": RosterEntry(("Passion",), "@home")})

    written = board_files(BoardFolder(board, {}))["roster.csv"].decode("utf-8-sig")

    assert written.splitlines()[1] == "'=1+1,'@home,,Passion,,,,no"
