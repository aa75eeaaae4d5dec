"""The JSON store, text files and CSV."""

import csv
import io

import pytest
from msgspec import Struct

from pi_app.base.errors import NotStored
from pi_app.base.store import DamagedFile, JsonStore, NewerFormat
from pi_app.base.text import csv_bytes, encoding_of, without_formula_guards


class Fog(Struct):
    density: int = 0


def test_a_store_gives_back_what_it_was_given_and_writes_its_format(tmp_path):
    store = JsonStore(tmp_path / "devices/fog.json", Fog, format=2)
    assert store.read() is None

    store.write(Fog(3))

    assert (store.read(), store.path.read_text()) == (Fog(3), '{"format":2,"density":3,"crc32":1995030387}')


@pytest.mark.parametrize(
    ("contents", "error"),
    [(b'{"format": 2, "density": []}', NewerFormat), (b'{"density": []}', DamagedFile), (b"\xff", DamagedFile)],
)
def test_a_newer_file_is_told_from_a_damaged_one(tmp_path, contents, error):
    (tmp_path / "fog.json").write_bytes(contents)

    with pytest.raises(error, match="fog"):
        JsonStore(tmp_path / "fog.json", Fog).read()


def test_a_store_that_cannot_be_written_says_so(tmp_path):
    (tmp_path / "devices").touch()

    with pytest.raises(NotStored, match="could not be saved"):
        JsonStore(tmp_path / "devices/fog.json", Fog).write(Fog())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_reads_the_same_in_each_encoding_that_people_save(encoding):
    text = "name,concepts\r\nZoë Ørsted,Devotion\r\n“Géo”,Passion\r\n"
    data = text.encode(encoding)

    assert data.decode(encoding_of(data)) == text


@pytest.mark.parametrize("text", ['name = "zZé"', "name,concepts\r\nZZé長,Devotion\r\n", "é", ""])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_valid_utf8_is_never_taken_for_another_encoding(text, encoding):
    data = text.encode(encoding)

    assert data.decode(encoding_of(data)) == text


@pytest.mark.parametrize("text", ["=1+1", " @cmd", "a;-2", "'=x", '"+1', "\uff1d1", "plain; text", "O'Neill"])
def test_no_cell_runs_as_a_formula_and_each_reads_back(text):
    _, [cell] = csv.reader(io.StringIO(csv_bytes(["name"], [[text]]).decode("utf-8-sig")))

    assert not any(part.lstrip(' "').startswith(tuple("=+-@\uff1d")) for part in cell.split(";"))
    assert without_formula_guards(cell) == text
