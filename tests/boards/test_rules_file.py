import pytest

from pi_app.boards.folder import BoardFolder, read_board
from pi_app.boards.sheet import InvalidFiles
from pi_app.boards.writing import board_files, write_folder
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.house_rules import HouseRules, Ladder
from pi_app.service.opening import open_table
from pi_app.table.journal import Journal
from tests.boards.folders import SMALL, saved

OURS = "attune_cost = 3\npayout_multipliers = [3, 1]\n\n[ladder]\ncall_gameops = 5\nbead_pull = 0\n"
RULES = HouseRules(attune_cost=3, payout_multipliers=(3, 1), ladder=Ladder(call_gameops=5, bead_pull=None))


def test_a_new_game_starts_with_its_boards_rules_and_a_stored_game_keeps_its_own(tmp_path):
    folder = saved(tmp_path / "board", SMALL | {"rules.toml": OURS})

    for _ in range(2):
        table = open_table(Journal.open(tmp_path / "journal.sqlite"), folder)
        assert table.snapshot.state(GAME).house_rules == RULES
        table.journal.close()
        saved(folder, {"rules.toml": "attune_cost = 9"})


@pytest.mark.parametrize("rules", [HouseRules(), RULES, HouseRules(oscillation_reward_cap=0, mode="auto")])
def test_rules_are_written_as_they_are_read(rules, tmp_path):
    board = read_board(saved(tmp_path / "first", SMALL)).board

    write_folder(tmp_path / "second", board_files(BoardFolder(board, {}, rules)))

    assert read_board(tmp_path / "second").rules == rules


def test_every_mistake_is_named_with_its_line_in_plain_words(tmp_path):
    typed = 'atune_cost = 3\nroad_cost = -1\nmode = "automatic"\npayout_multipliers = 2\n[ladder]\nbead_pull = "x"\n'

    with pytest.raises(InvalidFiles) as raised:
        read_board(saved(tmp_path, SMALL | {"rules.toml": typed}))

    assert str(raised.value).splitlines() == [
        'rules.toml:1: There is nothing called "atune_cost" here. Did you mean attune_cost?',
        "rules.toml:2: road_cost must be a whole number from 0 to 1,000,000.",
        'rules.toml:3: mode must be "auto" or "confirm".',
        "rules.toml:4: payout_multipliers must be a list in square brackets, in which each is a whole number from 0 to "
        "1,000,000.",
        "rules.toml:6: bead_pull must be a whole number from 1 to 100.",
    ]
