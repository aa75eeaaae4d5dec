import pytest

from pi_app.games.horizon.roles import CharacterRole
from pi_app.games.horizon.rules.worlds import MAX_STATEMENTS
from pi_app.games.horizon.state import Step
from tests.support.expedition import HorizonTable, at_landfall
from tests.support.tables import command


def write_and_ratify(game, *worlds):
    for world in worlds:
        game.move("propose", world=world)
        game.move("ratify", statement=game.play.statements[-1].label)


def crewed():
    return HorizonTable().build_worlds().pick_roles("Merchant", "General", "Naturalist")


def test_each_world_needs_two_ratified_statements():
    game = HorizonTable(2)
    write_and_ratify(game, "old", "old", "old", "old", "new")
    assert game.play.step is Step.WORLDS

    write_and_ratify(game, "new")
    assert game.play.step is Step.ROLE


def test_there_must_be_more_ratified_statements_than_players():
    game = HorizonTable(5)
    write_and_ratify(game, "old", "old", "new", "new", "new")
    assert "Ratify any 1" in game.shown().lines

    write_and_ratify(game, "old")
    assert game.play.step is Step.ROLE


def test_nobody_ratifies_their_own_statement_and_a_settled_one_stays_so():
    game = HorizonTable(2)
    game.move("propose", world="old")
    game.move("propose", world="new")

    assert game.refused("ratify", statement="Old World 1") == "own_statement"
    game.move("ratify", statement="New World 1")
    assert game.refused("deny", statement="New World 1") == "settled"
    game.move("deny", statement="Old World 1")
    assert game.refused("ratify", statement="Old World 1") == "settled"
    assert game.refused("ratify", statement="Old World 9") == "unknown_statement"


def test_a_full_page_ends_the_quarrel():
    game = HorizonTable(2)
    for _ in range(MAX_STATEMENTS - 1):
        game.move("propose", world="old")
        game.move("deny", statement=game.play.statements[-1].label)
    game.move("propose", world="old")

    assert game.labels() == ["Ratify..."]
    assert game.refused("deny", statement=f"Old World {MAX_STATEMENTS}") == "page_full"
    assert game.refused("propose", world="new") == "page_full"


def test_roles_are_picked_from_the_last_ratifier_onward_one_each():
    game = HorizonTable(3)
    write_and_ratify(game, "old", "old", "new", "new")
    assert game.awaiting == (Step.ROLE, 2)

    game.press("role:General", "pick", text="Hernan")
    assert game.awaiting == (Step.ROLE, 3)
    assert game.labels() == [role for role in CharacterRole if role != "General"]
    assert game.refused("pick_role", role="General") == "role_taken"
    assert game.tale.say(game.play.characters[2].name) == "Hernan"


def test_whoever_takes_a_competency_suggests_the_next():
    game = crewed()
    assert game.awaiting == (Step.SUGGEST, 2)

    game.press("suggest", text="Cartography")
    game.press("pass", "take")

    assert [game.tale.say(each.label) for each in game.play.competencies_of(1)] == ["Cartography"]
    assert game.awaiting == (Step.SUGGEST, 1)


def test_a_competency_that_goes_all_the_way_round_must_be_taken():
    game = crewed()
    game.press("suggest", "pass", "pass")

    assert game.awaiting == (Step.OFFER, 2)
    assert game.labels() == ["Take it"]
    assert game.refused("pass") == "must_take"


def test_competencies_go_round_until_everyone_has_two():
    game = crewed()
    game.press(*["suggest", "pass", "pass", "take"] * 2)
    game.finish_set_up(supplies=None)

    assert [len(game.play.competencies_of(seat)) for seat in (1, 2, 3)] == [2, 3, 2]


def test_a_description_is_at_most_fifty_words_even_if_it_is_written_later():
    game = crewed()
    game.press(*["suggest", "take"] * 6)

    assert game.refused("introduce", text="word " * 51) == "bad_text"
    assert "has 51" in game.refusal["error"]
    game.move("introduce", text="word " * 50)
    outcome = command(game.table, "write", game="horizon", label="Description 1", text="word " * 51)
    assert outcome["code"] == "bad_text"


def test_the_usual_supplies_are_twelve_dice_a_player():
    game = crewed().finish_set_up(supplies=None)
    assert game.labels() == ["Usual: 36 dice"]

    game.press("stock:usual")
    assert game.play.supplies == (4,) * 6 + (6,) * 6 + (8,) * 6 + (10,) * 6 + (12,) * 6 + (20,) * 6


def test_players_count_their_own_handful():
    game = crewed().finish_set_up(supplies=None)
    game.press("other", "count", "count:0", "count:3", "count:0", "count:0", "count:0", "count:1")

    assert game.play.supplies == (6, 6, 6, 20)


@pytest.mark.parametrize(
    ("dice", "code"),
    [([6, 7], "bad_die"), ([-6], "bad_die"), ([], "bad_supplies"), ([6] * 41, "bad_supplies")],
)
def test_impossible_supplies_are_refused(dice, code):
    assert crewed().finish_set_up(supplies=None).refused("stock", dice=dice) == code


@pytest.mark.parametrize("first", range(6))
def test_landfall_goes_to_the_first_role_present(first):
    order = ["Governor", "Missionary", "General", "Anthropologist", "Naturalist", "Merchant", "Native Guide"]
    game = at_landfall(order[first + 1], order[first])

    assert game.awaiting == (Step.NARRATE, 2)
    assert game.shown().lines[0] == "Make Landfall!"
    assert game.refused("seek_home", returning=[2]) == "wrong_step"
