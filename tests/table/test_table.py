import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from pi_app.base.errors import Problem
from pi_app.boards.folder import SHIPPED
from pi_app.games.attunement.game import GAME
from pi_app.service.opening import open_table
from pi_app.table.journal import Journal
from pi_app.table.table import Table
from pi_app.table.timeline import ENTRIES_PER_CHECKPOINT
from tests.support.tables import REF, command


@pytest.fixture
def path(tmp_path, small_board):
    """A journal with one move in it."""
    with closing(Journal.open(tmp_path / "journal.sqlite")) as journal:
        command(open_table(journal, small_board), "attune", city="Melita", concept="Passion", id="first")
    return tmp_path / "journal.sqlite"


def test_an_id_sent_again_gives_its_first_outcome_even_after_an_undo_and_a_restart(path):
    with closing(Journal.open(path)) as journal:
        table = open_table(journal, None)
        command(table, "undo")

        again = command(table, "attune", city="Giza", concept="Passion", id="first")

        assert (again["seq"], again["summary"], table.snapshot.seq) == (1, "Melita to Passion", 2)
        assert table.snapshot.state(GAME).attunements == {}


def test_a_refusals_id_is_not_remembered(game):
    assert game.attune("Nowhere", "Passion", id=7).result == "refused"
    assert game.attune("Melita", "Passion", id=7).result == "success"


def test_commands_from_many_threads_take_turns(game):
    with ThreadPoolExecutor(8) as refs:
        outcomes = list(refs.map(lambda _: game.attune("Kor", "Passion"), range(80)))

    assert sorted((each.seq, each.streak) for each in outcomes) == [(n, n) for n in range(1, 81)]


def test_undo_goes_back_through_checkpoints(game):
    moves = 2 * ENTRIES_PER_CHECKPOINT + 5
    for _ in range(moves):
        game.attune("Kor", "Passion")

    streaks = [game.do("undo").streak for _ in range(ENTRIES_PER_CHECKPOINT + 10)]
    game.attune("Kor", "Passion")

    assert streaks == list(range(moves - 1, moves - 1 - len(streaks), -1))
    assert Table(game.table.journal, [GAME]).snapshot.state(GAME) == game.state


def test_the_journal_holds_what_happened_so_a_changed_rule_rewrites_nothing(path, monkeypatch):
    monkeypatch.setattr("pi_app.games.attunement.laws.faults", lambda *_: pytest.fail("a rule was run"))

    with closing(Journal.open(path)) as journal:
        assert open_table(journal, None).snapshot.state(GAME).attunements == {"Melita": "Passion"}


def test_a_stored_game_keeps_its_board_and_warns_of_another(path, small_board, tmp_path, caplog):
    with closing(Journal.open(path)) as journal:
        caplog.clear()
        open_table(journal, small_board)
        assert caplog.text == ""

        for other in (SHIPPED, tmp_path / "gone"):
            assert open_table(journal, other).snapshot.state(GAME).board.name == "Small"

    assert caplog.text.count("keeps its own board") == 2


def test_every_commit_is_synced_through_a_write_ahead_log(path):
    with closing(Journal.open(path)) as journal:
        modes = [journal._writer.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")]

    assert modes == ["wal", 2]


def newer(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (newer, "format 99"),
        (lambda path: path.write_bytes(b""), "damaged"),
        (lambda path: path.write_bytes(b"not a database" * 100), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
    ],
    ids=["newer", "empty", "garbage", "cut short"],
)
def test_a_journal_that_cannot_be_read_is_refused_untouched(path, harm, message):
    harm(path)
    before = path.read_bytes()

    with pytest.raises(Problem, match=message):
        Journal.open(path)

    assert path.read_bytes() == before


def test_an_entry_that_cannot_be_read_is_named(path):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("""UPDATE entries SET events = '[{"event": "from_the_future"}]'""")

    with closing(Journal.open(path)) as journal, pytest.raises(Problem, match="Entry 1"):
        open_table(journal, None)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "bad_json"),
        ("[1]", "bad_json"),
        (b'{"do": "\xff"}', "bad_json"),
        ('{"do": "grant", "character": "\\ud800", "skills": []}', "bad_json"),
        ('{"do":' + "[" * 100_000, "bad_json"),
        (" " * 300_000, "too_large"),
        ("{}", "unknown_command"),
        ('{"do": ["undo"]}', "unknown_command"),
        ('{"do": "undo", "game": "chess"}', "unknown_game"),
        ('{"do": "undo", "id": true}', "bad_command"),
        ('{"do": "undo", "target": "last"}', "bad_command"),
        ('{"do": "attune", "city": "Melita"}', "bad_command"),
        ('{"do": "attune", "city": "Melita", "concept": "Passion", "bye": "Geo"}', "bad_command"),
        ('{"do": "boost", "level": -1}', "bad_command"),
        ('{"do": "boost", "level": 1000000000}', "bad_command"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_malformed_command_is_refused_with_every_key_of_an_outcome(game, text, code):
    outcome = game.table.answer(text, REF)

    assert (outcome["result"], outcome["code"], game.table.snapshot.seq) == ("refused", code, 0)
    assert outcome.keys() >= {"cost", "faults", "cleared", "payouts", "streak", "consequences", "error"}


def test_a_preview_stores_nothing(game):
    game.alternating(3)
    before = game.table.snapshot

    outcome = game.table.answer('{"do": "allow", "magisterium": "Egypt", "concepts": []}', REF, preview=True)

    assert outcome["cleared"] == ["Giza", "Memphis", "Saqqara"]
    assert game.table.snapshot is before
