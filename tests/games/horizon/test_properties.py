"""Whole games, played through the seats' menus."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pi_app.games.horizon import dice, roles
from pi_app.games.horizon.dice import Die, DieReason
from pi_app.games.horizon.game import GAME
from pi_app.games.horizon.state import Step
from pi_app.games.interface import SEATS, Actor, Occasion, Role
from pi_app.games.ports import ShownOption, ShownScreen
from pi_app.simulator.bots import horizon as bot
from tests.games.story.story_table import SCRIPTS, scripted
from tests.support.expedition import HorizonTable, at_landfall, die
from tests.support.tables import command

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=25)


def check(game):
    """Dice are conserved, and someone who is playing can move."""
    assert game.dice_in_play() == game.play.stocked
    if game.play.step is not Step.OVER:
        assert game.play.up in game.tale.present
        assert game.labels()


def offered(view, path=(), depth=3):
    """Every move that a seat's menus lead to within a few presses."""
    for option in GAME.screen(view, path).options:
        if option.command and not option.meta:
            yield option.command
        elif depth and not option.meta:
            yield from offered(view, option.goto, depth - 1)


def try_every_move(game):
    seat = game.play.up
    moves = list(offered(game.view(seat)))
    assert moves
    for move in moves:
        assert GAME.decide(game.state, move, Occasion(Actor(Role.SEAT, seat), 0, 0, Random(0))).events


def interrupt(game, rng):
    """Something other than a move. It may well be refused."""
    do, seat = rng.choice(["undo", "undo", "skip", "join", "leave"]), rng.choice(SEATS)
    if do != "undo":
        command(game.table, do, game="horizon", seat=game.play.up if do == "skip" else seat)
    elif game.play.statements:
        game.do("undo")


@SEEDED
@given(players=st.integers(2, 7), seed=st.integers(0, 2**32), unrest=st.sampled_from([0, 0.1, 0.3]))
def test_dice_are_conserved_and_someone_can_always_move(players, seed, unrest):
    game, rng = HorizonTable(players, seed), Random(seed)
    while game.play.step is not Step.OVER:
        if game.play.step is Step.SUPPLIES:
            game.move("stock", dice=rng.choices([4, 4, 4, 6, 20], k=rng.randint(1, 20)))
        elif rng.random() < unrest:
            interrupt(game, rng)
        else:
            game.press(SCRIPTS["random"](game.shown(), rng))
        check(game)

    finished = game.state
    game.restart()
    assert game.state == finished
    assert GAME.keepsake(game.tale).chapters[0].heading == "The score"


def test_the_rules_take_every_move_that_a_menu_offers():
    game = at_landfall(*roles.CharacterRole)
    for _ in range(2):
        game.move("discover", tag="people")
        game.roll(20)
        game.qualify(2, tag="resource")
        game.qualify(3, tag="species")
        game.all_pass()
        game.press("accept", "accept")

    for _ in roles.CharacterRole:
        game.move("skip")
        try_every_move(game)
    game.move("exploit", discovery="People 1")
    while game.play.turn.succeeded is None:
        try_every_move(game)
        game.press(game.shown().options[0].id)


@pytest.mark.parametrize("players", range(2, 8))
def test_bots_finish_a_game_and_pursue_their_goals(players):
    game = HorizonTable(players, seed=players)
    game.finish()

    assert len(game.play.stocked) == 12 * players
    assert game.dice_in_play() == game.play.stocked
    assert game.play.deeds


@pytest.mark.parametrize("place", [0, 1, 2, -1])
def test_a_script_that_always_picks_the_same_place_in_the_list_finishes(place):
    game = HorizonTable(3)
    game.finish(scripted(lambda moves, rng: moves[place % len(moves)]))

    assert game.play.step is Step.OVER


@pytest.mark.parametrize("sides", dice.SIZES)
def test_the_table_rolls_each_face_about_equally(sides):
    faces = Counter(rolled.face for rolled in dice.roll([Die(sides, DieReason.SUPPLY)] * sides * 1000, (), Random(0)))

    assert set(faces) == set(range(1, sides + 1))
    assert all(880 < count < 1120 for count in faces.values())


def test_a_bot_agrees_to_a_persons_undo():
    game = HorizonTable(2)
    game.press("write:old")
    game.press("table", "table:undo", seat=1)
    game.press(bot.choose(game.shown(2), Random(0)), seat=2)

    assert game.play.statements == ()


def test_a_bot_leaves_beginning_a_game_to_people():
    gathering = ShownScreen(1, False, ("Seated: 1 2",), (ShownOption("begin", "Begin", False),), True)

    assert bot.choose(gathering, Random(0)) is None


@pytest.mark.parametrize("script", ["first", "last"])
def test_a_script_that_enters_the_same_faces_does_not_tie_for_ever(script):
    game = at_landfall("Governor", "Merchant", supplies=[6, 6, 6])
    game.move("discover")
    game.roll(2, hand=[die(6)])
    game.qualify(2)
    game.move("judge", accept=True)
    assert game.play.step is Step.ROLL_OFF

    assert game.play_out([1, 2], SCRIPTS[script], Random(0), most=200)
