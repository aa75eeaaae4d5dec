"""Every worked example of the rulebook, in its order and with its numbers."""

import pytest

from pi_app.games.atlantis.island import Island, Page
from pi_app.games.atlantis.sheet import Cornerstone
from tests.games.atlantis.voyages import AMANDA, GEAR, KNOWLEDGES, TALENTS, TIM, TRICKS, YOU, Scenario


@pytest.fixture
def tortuga():
    """An L with the Tavern at its corner, and the Princess just added by You, the Captain."""
    scenario = Scenario()
    for seat, page, where in (
        (YOU, "Tortuga", {}),
        (TIM, "Tavern", {"beside": "Tortuga", "edge": "below"}),
        (AMANDA, "Pirates", {"beside": "Tavern", "edge": "right"}),
    ):
        scenario.do(seat, "play_page", text=page, **where)
        scenario.do(seat, "pass")
    scenario.do(YOU, "play_page", text="Princess", beside="Pirates", edge="above")
    scenario.given_trait(YOU, "Silver Tongue", 4, TALENTS)
    scenario.given_trait(TIM, "Sneaky", 3, TRICKS)
    scenario.given_trait(AMANDA, "Cloak", 3, GEAR)
    # The example's taps assume earlier spending.
    scenario.given_rows(YOU, (5, 5, 1, 0, 0))
    scenario.given_rows(TIM, (5, 2, 0, 0, 0))
    return scenario


def set_stakes(scenario):
    scenario.do(YOU, "call_conflict")
    scenario.do(TIM, "declare", text="Save the princess")
    scenario.do(AMANDA, "support", player=TIM)
    scenario.do(YOU, "declare", text="Ransom the princess", opposes=TIM)
    scenario.pass_while("changes")


def apply_traits(scenario):
    set_stakes(scenario)
    scenario.do(YOU, "apply", trait="Silver Tongue", page="Tavern")
    scenario.do(TIM, "apply", trait="Sneaky", page="Pirates")
    scenario.do(AMANDA, "apply", trait="Cloak", page="Princess")


def buy_maps(scenario):
    apply_traits(scenario)
    scenario.do(YOU, "buy", text="Maps", value=4, corner=GEAR, toward=KNOWLEDGES, page="Tortuga")


def tap_the_globe(scenario):
    buy_maps(scenario)
    scenario.do(TIM, "tap", quarter=1)
    scenario.do(AMANDA, "pass")
    scenario.do(YOU, "tap", quarter=1)


def duel(scenario, seat):
    """A conflict that only `seat` enters, up to their turn at traits."""
    scenario.do(scenario.voyage.captain, "call_conflict")
    while scenario.up[0] == "stakes":
        scenario.do(scenario.up[1][0], "declare" if scenario.up[1] == (seat,) else "pass")
    scenario.pass_while("changes")


def test_each_traveller_writes_a_destination_on_the_first_quarter():
    scenario = Scenario()

    claimed = {seat: scenario.tale.say(scenario.sheet(seat).globe[1].label) for seat in (YOU, TIM, AMANDA)}

    assert claimed == {YOU: "Grand Market", TIM: "Royal Palace", AMANDA: "Atlantis"}
    assert [each.label for each in scenario.sheet(YOU).corners.values()] == ["Talents", "Knowledges", "Gear", "Tricks"]
    assert (scenario.sheet(YOU).points, scenario.sheet(YOU).traits) == (25, ())


def test_the_princess_borders_tortuga_and_the_pirates_but_not_the_tavern(tortuga):
    island = tortuga.voyage.island
    princess = island.page(tortuga.label("Princess"))

    assert [tortuga.tale.say(label) for label in island.bordering(princess.cell)] == ["Tortuga", "Pirates"]
    assert island.difficulty == 5


def test_tim_declares_amanda_supports_him_and_you_want_a_ransom(tortuga):
    set_stakes(tortuga)

    groups = {tortuga.tale.say(group.stance.stakes): list(group.scores) for group in tortuga.voyage.groups}
    assert groups == {"Save the princess": [TIM, AMANDA], "Ransom the princess": [YOU]}
    assert tortuga.up == ("traits", (YOU,))


def test_you_score_4_and_tim_and_amanda_6(tortuga):
    apply_traits(tortuga)

    assert (tortuga.total(YOU), tortuga.total(TIM)) == (4, 6)


def test_tim_and_amanda_win_but_you_moderate(tortuga):
    apply_traits(tortuga)

    tortuga.pass_while("traits", "taps")

    assert tortuga.winners() == [TIM, AMANDA]
    assert tortuga.voyage.verdict.moderator == YOU


def test_buying_maps_for_4_brings_you_to_8(tortuga):
    before = tortuga.sheet(YOU).points

    buy_maps(tortuga)

    maps = tortuga.sheet(YOU).traits[-1]
    assert (tortuga.tale.say(maps.label), maps.value, maps.corner) == ("Maps", 4, GEAR)
    assert (tortuga.total(YOU), before - tortuga.sheet(YOU).points) == (8, 4)


@pytest.fixture
def hashashim():
    """Tim fills the last block between Talents and Connections, and has a conflict to himself again."""
    scenario = Scenario()
    scenario.build("Alamut", "Eagles")
    scenario.given_cornerstone(TIM, KNOWLEDGES, "Connections", 2)
    scenario.given_trait(TIM, "Knives", 1, TALENTS, KNOWLEDGES)
    scenario.given_trait(TIM, "Climbing", 1, TALENTS, KNOWLEDGES)
    scenario.given_trait(TIM, "The Vizier", 1, KNOWLEDGES, TALENTS)
    assert [scenario.sheet(TIM).ends(trait) for trait in scenario.sheet(TIM).traits] == [
        (TALENTS,),
        (TALENTS,),
        (KNOWLEDGES,),
    ]
    duel(scenario, TIM)
    scenario.do(TIM, "buy", text="Hashashim", value=5, corner=TALENTS, toward=KNOWLEDGES, page="Alamut")
    scenario.pass_while("traits", "taps", "souvenirs")
    duel(scenario, TIM)
    return scenario


def test_hashashim_joins_talents_to_connections(hashashim):
    sheet = hashashim.sheet(TIM)
    assert [set(sheet.ends(trait)) for trait in sheet.traits] == [{TALENTS, KNOWLEDGES}] * 4

    hashashim.do(TIM, "apply", trait="Knives", page="Alamut", off=KNOWLEDGES)
    hashashim.do(TIM, "apply", trait="Hashashim", page="Eagles", off=TALENTS)

    uses = hashashim.voyage.conflict.uses
    assert [(use.cornerstone, use.score) for use in uses] == [("Connections", 1 + 2), ("Talents", 5)]


def test_five_more_points_make_hashashim_king_of_the_eagles_6(hashashim):
    hashashim.do(TIM, "rewrite", trait="Hashashim", text="King of the Eagles", page="Eagles", off=TALENTS)

    sheet = hashashim.sheet(TIM)
    king = sheet.traits[-1]
    assert (hashashim.tale.say(king.label), king.value, hashashim.total(TIM)) == ("King of the Eagles", 6, 6)
    assert set(sheet.ends(king)) == {TALENTS, KNOWLEDGES}
    assert (len(sheet.traits), sheet.points) == (4, 25 - 5 - 5)


def test_tim_taps_three_rows_to_9_and_you_tap_two_to_10(tortuga):
    tap_the_globe(tortuga)

    assert (tortuga.total(TIM), tortuga.total(YOU)) == (9, 10)
    assert tortuga.sheet(TIM).globe[1].rows == (5, 2, 1, 0, 0)
    assert tortuga.sheet(YOU).globe[1].rows == (5, 5, 5, 1, 0)
    assert (tortuga.winners(), tortuga.voyage.verdict.moderator) == ([YOU], YOU)


def test_only_the_princess_can_be_taken_and_she_covers_amandas_gear_at_3(tortuga):
    tap_the_globe(tortuga)
    for with_attachments in ("Tortuga", "Tavern", "Pirates"):
        assert tortuga.refusal(YOU, "take", page=with_attachments) == "bad_page"
    before = tortuga.sheet(YOU).points

    tortuga.do(YOU, "take", page="Princess", player=AMANDA, corner=GEAR)

    assert tortuga.sheet(AMANDA).corners[GEAR] == Cornerstone(tortuga.label("Princess"), 3, transformed=True)
    assert (len(tortuga.voyage.island.pages), tortuga.sheet(YOU).points) == (3, before)


def test_the_pirates_cost_2_are_worth_2_and_come_back_from_your_log(tortuga):
    tap_the_globe(tortuga)
    tortuga.do(YOU, "take", page="Princess", player=AMANDA, corner=GEAR)
    before = tortuga.sheet(YOU).points

    tortuga.do(YOU, "take", page="Pirates")

    assert tortuga.sheet(YOU).log == (Page(tortuga.label("Pirates"), 2),)
    assert before - tortuga.sheet(YOU).points == 2
    for seat in (YOU, TIM, AMANDA):
        tortuga.do(seat, "pass")
    assert tortuga.refusal(YOU, "play_page", text="Something else") == "bad_text"
    tortuga.do(YOU, "play_page")
    set_stakes(tortuga)
    tortuga.do(YOU, "apply", trait="Silver Tongue", page="Pirates")
    assert tortuga.total(YOU) == 4 + 2


def test_amandas_cloak_counts_6_off_the_princess(tortuga):
    tap_the_globe(tortuga)
    tortuga.do(YOU, "take", page="Princess", player=AMANDA, corner=GEAR)
    tortuga.do(YOU, "pass")
    duel(tortuga, AMANDA)

    tortuga.do(AMANDA, "apply", trait="Cloak", page="Tavern")

    assert tortuga.total(AMANDA) == 6


def test_amanda_covers_your_talents_with_secret_and_the_second_quarter_opens():
    scenario = Scenario()
    scenario.build("Pillar", "Secret")
    for corner, name in ((KNOWLEDGES, "Nostalgia"), (GEAR, "Sword"), (TRICKS, "Bees")):
        scenario.given_cornerstone(YOU, corner, name, 1)
    scenario.given_cornerstone(TIM, GEAR, "Happenstance", 1)
    duel(scenario, AMANDA)
    scenario.do(AMANDA, "buy", value=5, corner=GEAR, toward=TRICKS, page="Pillar")
    scenario.pass_while("traits", "taps")

    scenario.do(AMANDA, "take", page="Secret", player=YOU, corner=TALENTS)

    assert scenario.up == ("preparing", (YOU, TIM, AMANDA))
    assert [scenario.sheet(seat).transformed for seat in (YOU, TIM, AMANDA)] == [0, 0, 0]
    assert "Tell the table your apparent reason." in scenario.screen(YOU).lines
    scenario.do(YOU, "label_quarter", text="Profit")
    assert (scenario.tale.say(scenario.sheet(YOU).globe[2].label), scenario.sheet(YOU).points) == ("Profit", 50)


def test_you_escape_from_jail_and_everyone_goes_on_to_the_next_island():
    scenario = Scenario()
    scenario.build("Mad King", "Jail")
    scenario.do(YOU, "call_conflict")
    scenario.do(TIM, "declare", text="Keep them in jail", opposes=YOU)
    scenario.do(AMANDA, "pass")
    scenario.do(YOU, "declare", text="Head for the horizon", leave=True)
    scenario.pass_while("changes")
    scenario.do(YOU, "buy", value=5, corner=TRICKS, toward=GEAR, page="Jail")

    scenario.pass_while("traits", "taps", "souvenirs")

    assert (scenario.voyage.island, scenario.voyage.crew) == (Island(difficulty=10), (YOU, TIM, AMANDA))
    assert scenario.up == ("build", (TIM,))
