import pytest

from pi_app.games.interface import Refusal
from pi_app.table.seats import Seats


@pytest.fixture
def seat(game):
    game.grant("Geo", "Devotion", "Purity", "road")
    game.do("seat", seat=1, character="Geo")
    return Seats(game.table).port(1, "phone")


def labels(seat):
    return [option.label for option in seat.shown().options if not option.meta]


def choose(seat, *wanted):
    for label in wanted:
        shown = seat.shown()
        seat.press(shown.revision, next(option.id for option in shown.options if option.label == label))


def test_a_seat_lists_only_its_characters_concepts(seat):
    assert labels(seat) == ["Devotion", "Purity"]


def test_declaring_makes_a_stake_and_lights_the_lamp(game, seat):
    choose(seat, "Devotion", "Declare")
    assert (game.state.stakes[1].concept, game.state.stakes[1].city, seat.shown().lamp) == ("Devotion", None, True)

    choose(seat, "Take it back")

    assert (game.state.stakes, seat.shown().lamp) == ({}, False)


def test_a_city_is_dialled_by_its_first_letter(game, seat):
    choose(seat, "Purity", "Dial the city", "M")
    assert labels(seat) == ["Melita", "Memphis"]

    choose(seat, "Melita")

    assert (game.state.stakes[1].concept, game.state.stakes[1].city) == ("Purity", "Melita")


def test_the_seat_shows_the_verdict_cost_and_reward(game, seat):
    game.attuned(Melita="Passion", Thugga="Euphoria")
    choose(seat, "Devotion", "Declare")

    game.attune("Lambaesis", "Devotion", by="Geo")

    assert (seat.shown().lines, seat.shown().lamp) == (("Success: Lambaesis", "Paid 1. Gain 4 Air"), False)
    choose(seat, "What do I feel?")
    assert seat.shown().lines == (game.state.board.texts.concepts["Devotion"],)


def test_a_press_counts_once(game, seat):
    choose(seat, "Devotion")
    shown = seat.shown()
    seat.press(shown.revision, "declare")

    with pytest.raises(Refusal, match="screen changed"):
        seat.press(shown.revision, "declare")


def test_a_menu_closes_when_its_character_leaves(game, seat):
    choose(seat, "Devotion", "Dial the city")
    stale = seat.shown()

    game.do("seat", seat=2, character="Geo")

    assert (seat.shown().lines[0], labels(seat)) == ("Seat 1", [])
    with pytest.raises(Refusal, match="screen changed"):
        seat.press(stale.revision, "M")


def test_other_peoples_moves_leave_a_screen_alone(game, seat):
    shown = seat.shown()

    game.attune("Kor", "Passion")

    assert seat.shown() == shown


def test_the_wheel_ends_the_game_at_every_seat(game, seat):
    game.do("start_wheel")

    assert (seat.shown().over, labels(seat)) == (True, [])
