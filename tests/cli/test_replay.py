import json

import pytest
from click.testing import CliRunner

from pi_app.cli import main

MOVES = """\
{"do": "grant", "character": "Géo", "skills": ["Devotion"]}

{"do": "attune", "city": "Rome", "concept": "Devotion", "by": "Geo"}
not json
{"do": "attune", "city": "Sigilmasa", "concept": "Devotion"}
{"do": "undo"}"""


def replay(text, *flags):
    result = CliRunner().invoke(main, ["replay", *flags], input=text)
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_it_prints_one_outcome_a_line_and_goes_on_after_a_refusal():
    assert [each["result"] for each in replay(MOVES)] == ["done", "success", "refused", "failure", "done"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    (tmp_path / "moves.jsonl").write_bytes(MOVES.replace("\n", "\r\n").encode(encoding))

    assert replay("", str(tmp_path / "moves.jsonl")) == replay(MOVES)


def test_a_huge_or_garbled_line_is_one_refusal():
    text = b'{"do": "' + b"x" * 1_000_000 + b'"}\n{"do": "\xff"}\n{"do": "boost", "level": 1}\n'

    assert [each.get("code") for each in replay(text)] == ["too_large", "bad_json", None]


def test_draws_are_seeded():
    cast = {"do": "open_channels", "caster": "A", "same_blood": True, "elements": ["Air", "Earth", "Fire"]}
    text = "\n".join(json.dumps(cast | {"target": name}) for name in "BCD")

    assert replay(text) == replay(text) != replay(text, "--seed", "1")


def test_the_clock_is_frozen_unless_told_otherwise(small_board):
    scene = {"do": "correct", "cities": {"Giza": "Passion", "Memphis": "Devotion", "Saqqara": "Passion"}}
    swap = {"do": "oscillate", "cities": list(scene["cities"]), "by": "Geo"}
    text = "\n".join(map(json.dumps, [scene, {"do": "grant", "character": "Geo", "skills": ["oscillate"]}, swap, swap]))

    assert replay(text, "--board", str(small_board))[-1]["code"] == "resting"
    assert replay(text, "--board", str(small_board), "--step", "3600")[-1]["result"] == "done"
