"""Slips in a board's files are all reported, by line and in a writer's words. Nothing is passed over in silence."""

import pytest
from msgspec.structs import replace

from pi_app.boards.drawing import drawable, map_picture, map_svg
from pi_app.boards.folder import read_board
from pi_app.boards.review import warnings
from pi_app.boards.sheet import InvalidFiles
from pi_app.boards.upload import BoardUpload, zipped
from pi_app.games.attunement.board import Artwork
from pi_app.vision.pictures import decode
from tests.boards.folders import SMALL, as_bytes, saved

CURRENT = BoardUpload(as_bytes(SMALL)).read(None)
CITIES = SMALL["cities.csv"]


def uploaded(files):
    return BoardUpload.unpack(as_bytes(files).items()).read(CURRENT)


def errors(files):
    with pytest.raises(InvalidFiles) as raised:
        uploaded(files)
    return str(raised.value).splitlines()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[concepts]\nPassion = 3\n", "texts.toml:2: Passion must be a text in quotes."),
        ('[concepts]\nPurity = """\nPashion = 1\n"""\nPashion = "Ache."\n', "texts.toml:5: There is no concept called"),
        ('[faults]\n\nclsh = "Ow."\n', 'texts.toml:3: There is no fault called "clsh". Did you mean clash?'),
        ("[concepts]\nPassion = “Ache.”\n", "texts.toml:2: The line cannot be read. Put straight quotes"),
        ('[concepts]\nPassion\u00a0= "a"\n', "texts.toml:2: The line has a no-break space"),
        ('[concepts]\nPassion = "a"\nPassion = "b"\n', "texts.toml:3: This is already set further up."),
        ('[concepts]\nPassion = "Ache.\n', "texts.toml:2: The line cannot be read."),
    ],
)
def test_a_mistake_in_the_texts_has_its_line(text, said):
    assert [line[: len(said)] for line in errors({"texts.toml": text})] == [said]


def test_every_files_mistakes_are_listed_and_a_repeated_one_once():
    files = {
        "board.toml": 'name = 7\nwidth = "wide"\n',
        "roster.csv": "name,concepts\n" + "".join(f"P{number},Pashion\n" for number in range(80)),
        "texts.toml": "[concepts]\nPassion = 3\n",
        "routes.csv": "from,to,kind\nRome,Thuga,land\n",
        "rules.toml": "road_cost = -1\n",
    }

    said = errors(files)

    assert [line.split(" ")[0] for line in said] == [
        "board.toml:1:",
        "board.toml:2:",
        "roster.csv:2:",
        "texts.toml:2:",
        "routes.csv:2:",
        "rules.toml:1:",
    ]
    assert said[2].endswith("The same goes for 79 more rows, down to line 81.")


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"cities.csv": CITIES.replace("claimable", "claimabel")}, 'Should "claimabel" be claimable?'),
        ({"board.toml": SMALL["board.toml"] + "pictrue = 1\n"}, 'board.toml:5: There is nothing called "pictrue"'),
        ({"texts (1).toml": ""}, "texts (1).toml: The file was not read."),
        ({"roster.tsv": "name\nAda\n"}, "roster.tsv: The file was not read. roster.csv was read instead."),
    ],
)
def test_what_is_not_read_from_a_folder_is_named(files, said, tmp_path):
    [warning] = read_board(saved(tmp_path, SMALL | files)).warnings

    assert said in str(warning)


@pytest.mark.parametrize("name", ["texts (1).toml", "Texts - Copy.toml", "texts.toml.txt", "words.toml"])
def test_uploaded_texts_are_recognised_under_another_name(name):
    assert uploaded({name: '[concepts]\nPassion = "Ache."'}).board.texts.concepts["Passion"] == "Ache."


def test_a_file_managers_litter_does_not_spoil_a_zip():
    litter = ["Thumbs.db", "art/Thumbs.db", "desktop.ini", "art/desktop.ini", "art/.DS_Store", "~$roster.xlsx"]

    folder = uploaded({"ours.zip": zipped(as_bytes(SMALL | {name: name for name in litter}))})

    assert (folder, folder.warnings) == (CURRENT, [])


@pytest.mark.parametrize(
    ("was", "now", "said"),
    [
        ("31.5", "0.019", "board.toml:4: sticker_diameter is 0.019. It is measured in the map's pixels"),
        ("31.5", "900", "board.toml:4: sticker_diameter is 900."),
        ("31.5", "nan", "board.toml:4: sticker_diameter must be a number above 0"),
        ("1600", "40000", "board.toml:2: The map is 40000 by 1200 pixels."),
    ],
)
def test_an_absurd_size_is_refused(was, now, said):
    assert [line[: len(said)] for line in errors({"board.toml": SMALL["board.toml"].replace(was, now)})] == [said]


def test_a_heap_of_cities_is_refused():
    heap = "".join(f"Town {number},Rome,Air,12.{number},41.{number}\n" for number in range(6))

    [said] = errors({"cities.csv": CITIES + heap})

    assert said.startswith("cities.csv:5: One sticker would cover Town 0, Town 1")


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"colour": "#fd7dbd"}, "look alike, by their colours: Devotion and Passion"),
        ({"glyph": "Dv"}, "look alike, by their glyphs: Devotion and Passion"),
        ({"colour": "#000000"}, "Passion look like the black ones that mean bare"),
        ({"glyph": "🔥"}, "The glyph of Passion cannot be drawn"),
    ],
)
def test_concepts_that_look_alike_or_cannot_be_drawn_are_warned_of(change, said):
    board = CURRENT.board
    changed = replace(board, concepts=board.concepts | {"Passion": replace(board.concepts["Passion"], **change)})

    assert warnings(board) == []
    assert said in " ".join(warnings(changed))


def test_an_element_with_no_concept_to_draw_is_warned_of():
    concepts = {name: replace(each, available=each.element != "Fire") for name, each in CURRENT.board.concepts.items()}

    assert "No concept of Fire can be drawn" in " ".join(warnings(replace(CURRENT.board, concepts=concepts)))


@pytest.mark.parametrize("art", [Artwork(1600, 1200, 0.019), Artwork(1600, 1200, 1e9), Artwork(10**9, 1, 30)])
def test_a_board_that_an_earlier_release_let_in_is_drawn_within_bounds(art):
    board = replace(CURRENT.board, artwork=art)

    assert drawable(board).artwork.flaw() is None
    assert len(map_svg(board, board, {})) < 2 * len(map_svg(CURRENT.board, CURRENT.board, {}))
    assert max(decode(map_picture(board, {})).shape) <= 4096
