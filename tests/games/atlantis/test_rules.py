"""The rulings: what the rulebook leaves open, and what is refused."""

import pytest

from pi_app.games.atlantis.game import GAME
from pi_app.games.atlantis.island import Page
from pi_app.games.atlantis.sheet import Block, Quarter, Sheet
from pi_app.games.atlantis.voyage import BECALMED_AFTER
from tests.games.atlantis.voyages import AMANDA, GEAR, KNOWLEDGES, TALENTS, TIM, TRICKS, YOU, Scenario

DARA = 4
DECLARE = {"do": "declare"}
SIT_OUT = {"do": "pass"}


@pytest.fixture
def scenario():
    scenario = Scenario()
    scenario.build("A", "B", "C", "D", "E")
    return scenario


def stakes(scenario, *stances):
    """Tim's, Amanda's and then yours."""
    scenario.do(YOU, "call_conflict")
    for seat, stance in zip((TIM, AMANDA, YOU), stances, strict=True):
        scenario.do(seat, **stance)


def buy(scenario, seat, value, page, **more):
    scenario.do(seat, "buy", value=value, corner=TALENTS, toward=KNOWLEDGES, page=page, **more)


def contest(scenario, stances, yours, tims, amandas):
    """Each buys one trait of the given value, or passes for 0, and nobody taps."""
    stakes(scenario, *stances)
    scenario.pass_while("changes")
    for seat, value, page in ((YOU, yours, "A"), (TIM, tims, "B"), (AMANDA, amandas, "C")):
        if scenario.up == ("traits", (seat,)):
            buy(scenario, seat, value, page) if value else scenario.do(seat, "pass")
    scenario.pass_while("traits", "taps")


def cue(scenario):
    return GAME.cue(GAME.player_view(scenario.state, None, 0))


class TestTheSheet:
    def test_cornerstones_go_in_the_players_own_order(self):
        scenario = Scenario((YOU, TIM))
        scenario.do(AMANDA, "join")
        assert scenario.refusal(AMANDA, "label_quarter") == "not_now"
        assert scenario.refusal(AMANDA, "arrange", order=["Gear"] * 4) == "bad_order"

        scenario.do(AMANDA, "arrange", order=["Gear", "Tricks", "Talents", "Knowledges"], text="Mandy")

        assert (scenario.sheet(AMANDA).corners[1].label, scenario.tale.name(AMANDA)) == ("Gear", "Mandy")

    def test_traits_grow_outward_from_their_cornerstone(self):
        sheet = Sheet(blocks_per_side=4)
        assert sheet.next_block(TALENTS, KNOWLEDGES) == Block(side=1, index=0)
        assert sheet.next_block(KNOWLEDGES, TALENTS) == Block(side=1, index=3)
        assert sheet.next_block(TALENTS, TRICKS) == Block(side=4, index=3)

    def test_the_length_of_a_side_is_a_setting(self):
        scenario = Scenario(blocks_per_side=1)
        scenario.build("A", "B")
        stakes(scenario, SIT_OUT, SIT_OUT, DECLARE)
        scenario.pass_while("changes")
        buy(scenario, YOU, 1, "A")

        assert scenario.refusal(YOU, "buy", value=1, corner=KNOWLEDGES, toward=TALENTS, page="B") == "no_room"
        assert scenario.refusal(YOU, "buy", value=1, corner=TALENTS, toward=GEAR, page="B") == "no_room"

    @pytest.mark.parametrize(
        ("points", "first", "after"),
        [
            (1, None, [(5, 4, 0, 0, 0), (1, 0, 0, 0, 0)]),
            (5, None, [(5, 5, 0, 0, 0), (4, 0, 0, 0, 0)]),
            (7, None, [(5, 5, 1, 0, 0), (5, 0, 0, 0, 0)]),
            (5, 2, [(5, 3, 0, 0, 0), (5, 1, 0, 0, 0)]),
            (18, 1, [(5, 5, 5, 5, 5), (2, 0, 0, 0, 0)]),
        ],
    )
    def test_spending_fills_begun_rows_and_the_oldest_quarter_unless_one_is_picked(self, points, first, after):
        sheet = Sheet(4, globe={1: Quarter("", (5, 3, 0, 0, 0)), 2: Quarter("", (1, 0, 0, 0, 0))})
        assert [each.rows for each in sheet.ticked(sheet.ticks_for(points, first)).globe.values()] == after


class TestTheIsland:
    def test_no_conflict_starts_on_the_open_sea(self):
        assert Scenario().refusal(YOU, "call_conflict") == "no_island"

    def test_the_captain_plays_one_page_on_an_exposed_edge(self, scenario):
        assert scenario.refusal(TIM, "play_page") == "out_of_turn"
        assert scenario.refusal(YOU, "play_page", beside="A", edge="right") == "no_room"
        assert scenario.refusal(YOU, "play_page", beside="Nowhere", edge="left") == "no_room"
        scenario.do(YOU, "play_page", beside="A", edge="left")
        assert scenario.refusal(YOU, "play_page") == "not_now"

    def test_the_log_is_a_stack_and_a_value_is_set_for_good(self, scenario):
        scenario.given_log(YOU, ("Under", 1), ("Over", 9))
        scenario.do(YOU, "play_page", beside="E", edge="right")
        contest(scenario, [DECLARE, SIT_OUT, SIT_OUT], 0, 5, 0)

        scenario.do(TIM, "take", page="Over")

        assert (scenario.sheet(YOU).log, scenario.sheet(TIM).log) == ((Page("Under", 1),), (Page("Over", 9),))


class TestStakes:
    def test_only_someone_who_has_declared_can_be_supported(self, scenario):
        scenario.do(YOU, "call_conflict")
        assert scenario.refusal(TIM, "support", player=AMANDA) == "bad_stakes"
        assert scenario.refusal(TIM, "oppose", player=TIM) == "bad_stakes"
        scenario.do(TIM, "pass")
        assert scenario.refusal(AMANDA, "support", player=TIM) == "bad_stakes"
        assert scenario.refusal(AMANDA, "oppose", player=TIM) == "bad_stakes"

    def test_supporting_a_supporter_joins_the_group_and_support_never_circles(self, scenario):
        stakes(scenario, DECLARE, {"do": "support", "player": TIM}, {"do": "support", "player": AMANDA})

        assert [list(group.scores) for group in scenario.voyage.groups] == [[TIM, AMANDA, YOU]]
        assert scenario.refusal(TIM, "support", player=YOU) == "bad_stakes"

    def test_a_change_costs_2_and_comes_once(self, scenario):
        scenario.given_rows(AMANDA, (5, 5, 5, 5, 4))
        stakes(scenario, DECLARE, {"do": "support", "player": TIM}, DECLARE)

        scenario.do(TIM, "support", player=YOU)

        assert (scenario.sheet(TIM).points, scenario.up) == (23, ("changes", (YOU,)))
        assert [set(group.scores) for group in scenario.voyage.groups] == [{YOU, TIM, AMANDA}]

    def test_nobody_pays_for_a_change_that_is_none(self, scenario):
        stakes(scenario, {"do": "oppose", "player": YOU}, SIT_OUT, DECLARE)
        assert scenario.refusal(TIM, "oppose", player=YOU) == "bad_stakes"

    def test_if_all_sit_out_the_turn_ends(self, scenario):
        stakes(scenario, SIT_OUT, SIT_OUT, SIT_OUT)
        assert (scenario.up, scenario.voyage.verdict.moderator) == (("build", (TIM,)), None)


class TestTraitsAndTaps:
    @pytest.fixture
    def scenario(self, scenario):
        stakes(scenario, DECLARE, {"do": "support", "player": TIM}, DECLARE)
        scenario.pass_while("changes")
        return scenario

    def test_each_page_and_each_trait_serves_once_even_if_rewritten(self, scenario):
        scenario.given_trait(YOU, "Wit", 2, GEAR)
        scenario.do(YOU, "rewrite", trait="Wit", text="Guile", page="A")
        assert scenario.refusal(TIM, "buy", value=1, corner=1, toward=2, page="A") == "bad_page"
        scenario.do(TIM, "pass")
        scenario.do(AMANDA, "pass")
        for move, trait in (("apply", "Wit"), ("apply", "Guile"), ("rewrite", "Guile")):
            assert scenario.refusal(YOU, move, trait=trait, page="B") == "bad_trait"

    def test_what_cannot_be_paid_for_or_reached_is_refused(self, scenario):
        scenario.given_rows(YOU, (5, 5, 5, 5, 2))
        place = {"corner": 1, "toward": 2, "page": "A"}
        assert scenario.refusal(YOU, "buy", value=4, **place) == "too_dear"
        assert scenario.refusal(YOU, "buy", value=6, **place) == "bad_command"
        assert scenario.refusal(YOU, "buy", value=1, quarter=2, **place) == "quarter_locked"
        assert scenario.refusal(YOU, "buy", value=1, off=2, **place) == "bad_trait"
        assert scenario.refusal(YOU, "tap", quarter=1) == "not_now"

    def test_traits_go_round_until_everyone_passes_in_a_row(self, scenario):
        scenario.do(YOU, "pass")
        scenario.do(TIM, "pass")
        buy(scenario, AMANDA, 1, "A")
        for seat in (YOU, TIM, AMANDA):
            assert scenario.up == ("traits", (seat,))
            scenario.do(seat, "pass")
        assert scenario.up == ("taps", (TIM,))

    def test_a_tap_needs_a_blank_row(self, scenario):
        scenario.given_rows(TIM, (1, 1, 1, 1, 1))
        scenario.pass_while("traits")
        assert scenario.refusal(TIM, "tap", quarter=1) == "no_blank_row"
        assert scenario.refusal(TIM, "tap", quarter=2) == "quarter_locked"

    def test_a_group_yields_with_its_head_and_spent_points_stay_spent(self, scenario):
        scenario.do(YOU, "pass")
        buy(scenario, TIM, 3, "A")
        buy(scenario, AMANDA, 3, "B")

        scenario.do(TIM, "yield")

        assert (scenario.voyage.conflict.contenders, len(scenario.voyage.free_pages)) == ((YOU,), 5)
        assert (scenario.sheet(TIM).points, scenario.up) == (22, ("traits", (YOU,)))
        assert scenario.refusal(AMANDA, "yield") == "not_now"

    def test_a_yield_during_taps_reopens_traits_and_taps_stand(self, scenario):
        scenario.do(YOU, "pass")
        scenario.do(TIM, "pass")
        buy(scenario, AMANDA, 3, "A")
        scenario.pass_while("traits")
        scenario.do(TIM, "tap", quarter=1)

        scenario.do(AMANDA, "yield")

        assert (scenario.up, scenario.total(TIM)) == (("traits", (YOU,)), 5)
        buy(scenario, YOU, 2, "A")
        scenario.pass_while("traits")
        assert scenario.voyage.queue == (YOU,)

    def test_a_yield_that_frees_no_page_reopens_nothing(self, scenario):
        scenario.pass_while("traits")
        scenario.do(YOU, "yield")
        assert (scenario.voyage.stage, scenario.voyage.queue) == ("taps", (TIM, AMANDA))


class TestTheResult:
    def test_several_groups_can_win_and_ties_go_clockwise_from_the_captain(self, scenario):
        contest(scenario, [DECLARE] * 3, 4, 5, 5)
        assert (scenario.winners(), scenario.voyage.verdict.moderator, scenario.voyage.verdict.taker) == (
            [TIM, AMANDA],
            TIM,
            TIM,
        )
        assert cue(scenario).animation.kind == "success"

    def test_opponents_who_tie_both_lose(self, scenario):
        contest(scenario, [DECLARE, SIT_OUT, {"do": "declare", "opposes": TIM}], 5, 5, 0)

        assert (scenario.winners(), scenario.voyage.verdict.moderator) == ([], YOU)
        assert "Lost: 5 reaches difficulty 5 but only ties the opposing 5" in scenario.screen(AMANDA, "stakes").lines
        assert cue(scenario).animation.kind == "failure"

    def test_opposing_a_supporter_opposes_the_group(self, scenario):
        contest(scenario, [DECLARE, {"do": "support", "player": TIM}, {"do": "declare", "opposes": AMANDA}], 5, 3, 3)
        assert scenario.winners() == [TIM, AMANDA]

    def test_opposing_with_no_stakes_wins_no_souvenir(self, scenario):
        contest(scenario, [DECLARE, {"do": "oppose", "player": TIM}, {"do": "support", "player": AMANDA}], 5, 5, 1)
        assert (scenario.winners(), scenario.up) == ([AMANDA, YOU], ("build", (TIM,)))

    def test_souvenirs_cost_0_2_3_4_and_the_last_page_stays(self, scenario):
        contest(scenario, [DECLARE, SIT_OUT, SIT_OUT], 0, 5, 0)
        assert scenario.refusal(TIM, "take", page="E", player=TIM, corner=1) == "bad_souvenir"
        assert scenario.refusal(TIM, "yield") == "not_now"
        points = []
        for page in "EDCB":
            scenario.do(TIM, "take", page=page)
            points.append(scenario.sheet(TIM).points)

        assert points == [20, 18, 15, 11]
        assert [page.value for page in scenario.sheet(TIM).log] == [4, 3, 2, 1]
        assert (len(scenario.voyage.island.pages), scenario.up) == (1, ("build", (TIM,)))


class TestTheVoyage:
    def nearly_unlocked(self, scenario, unlocks):
        scenario.given_unlocks(unlocks)
        for corner in (KNOWLEDGES, GEAR, TRICKS):
            scenario.given_cornerstone(YOU, corner, "Bees")

    def test_covering_one_cornerstone_twice_counts_once(self, scenario):
        self.nearly_unlocked(scenario, 0)
        contest(scenario, [DECLARE, SIT_OUT, SIT_OUT], 0, 5, 0)
        scenario.do(TIM, "take", page="E", player=YOU, corner=GEAR)
        assert (scenario.voyage.unlocks, cue(scenario).gauge.share) == (0, 3 / 16)

    def test_a_new_quarter_is_labelled_before_it_pays_for_another_souvenir(self, scenario):
        self.nearly_unlocked(scenario, 0)
        scenario.given_rows(TIM, (5, 5, 5, 5, 0))
        contest(scenario, [DECLARE, SIT_OUT, SIT_OUT], 0, 5, 0)
        scenario.do(TIM, "take", page="E", player=YOU, corner=TALENTS)
        assert cue(scenario).animation.kind == "payout"
        assert scenario.refusal(TIM, "take", page="D") == "not_now"
        for seat in (AMANDA, YOU, TIM):
            scenario.do(seat, "label_quarter")

        scenario.do(TIM, "take", page="D")

        assert scenario.sheet(TIM).points == 23

    def test_when_its_own_souvenir_opens_atlantis_the_winner_names_who_arrives(self, scenario):
        self.nearly_unlocked(scenario, 3)
        contest(scenario, [{"do": "declare", "leave": True}, SIT_OUT, SIT_OUT], 0, 5, 0)
        scenario.do(TIM, "take", page="E", player=YOU, corner=TALENTS)
        assert (scenario.voyage.atlantis_open, scenario.voyage.unspent(YOU)) == (True, 100)
        scenario.do(TIM, "pass")
        assert scenario.refusal(TIM, "name_arrivals", arrive=[]) == "bad_arrivals"

        scenario.do(TIM, "name_arrivals", arrive=[AMANDA])

        assert (scenario.voyage.arrived, cue(scenario).animation.kind) == ((AMANDA,), "finale")

    def test_stakes_name_arrivals_only_once_atlantis_is_open_and_then_must(self, scenario):
        scenario.do(YOU, "call_conflict")
        assert scenario.refusal(TIM, "declare", leave=True, arrive=[TIM]) == "bad_arrivals"
        scenario.given_unlocks(4)
        for arrive in ([], [TIM, TIM], [8]):
            assert scenario.refusal(TIM, "declare", leave=True, arrive=arrive) == "bad_arrivals"

    def test_everyone_named_in_any_winning_stakes_arrives(self, scenario):
        scenario.given_unlocks(4)
        contest(scenario, [{"do": "declare", "leave": True, "arrive": [seat]} for seat in (TIM, AMANDA, YOU)], 4, 5, 5)
        scenario.do(TIM, "pass")

        assert scenario.voyage.arrived == (TIM, AMANDA)
        assert scenario.screen(YOU).lines[0] == "You do not reach Atlantis."

    def test_epilogues_go_by_points_then_blank_blocks_then_from_the_captain(self):
        scenario = Scenario((TIM, AMANDA, DARA, YOU))
        scenario.given_rows(TIM, (1, 0, 0, 0, 0))
        scenario.given_trait(AMANDA, "Cloak", 3, GEAR)
        scenario.do(YOU, "propose", way="end")
        for seat in (TIM, AMANDA, DARA):
            scenario.do(seat, "answer", agree=True)

        assert scenario.voyage.queue == (DARA, YOU, AMANDA, TIM)
        for seat in scenario.voyage.queue:
            assert not scenario.screen(YOU).over
            scenario.do(seat, "epilogue")
        assert (scenario.screen(YOU).over, cue(scenario).animation) == (True, None)

    def test_drifting_takes_everyone_and_keeps_the_difficulty(self, scenario):
        scenario.do(TIM, "propose", way="drift")
        scenario.do(YOU, "answer", agree=True)
        scenario.do(AMANDA, "answer", agree=False)
        assert (len(scenario.voyage.island.pages), scenario.up) == (5, ("build", (YOU,)))

        scenario.do(TIM, "propose", way="drift")
        scenario.do(YOU, "answer", agree=True)
        scenario.do(AMANDA, "answer", agree=True)

        assert (scenario.voyage.island.pages, scenario.voyage.island.difficulty) == ((), 5)

    def test_the_usual_press_of_a_becalmed_captain_plays_on_and_the_question_rests(self):
        scenario = Scenario()
        for _ in range(BECALMED_AFTER):
            scenario.do(scenario.voyage.captain, "pass")

        scenario.decide(scenario.screen(YOU).options[0].command)

        assert scenario.moves(YOU) == ["Play Page 1", "End my turn"]
        for _ in range(BECALMED_AFTER):
            scenario.do(scenario.voyage.captain, "pass")
            assert not scenario.voyage.becalmed
        assert scenario.refusal(YOU, "answer", agree=False) == "not_now"

    def test_a_becalmed_table_is_offered_an_end_and_anyone_may_refuse_it(self):
        scenario = Scenario()
        for _ in range(BECALMED_AFTER):
            assert "End the voyage" not in scenario.moves(scenario.voyage.captain)
            scenario.do(scenario.voyage.captain, "pass")
        assert scenario.moves(YOU) == ["End the voyage"]

        scenario.do(YOU, "propose", way="end")
        scenario.do(TIM, "answer", agree=False)

        assert scenario.moves(YOU) == ["Play Page 1", "End my turn"]


class TestComingAndGoing:
    def test_a_latecomer_gets_every_open_quarter_and_waits_for_the_next_conflict(self, scenario):
        scenario.given_unlocks(1)
        scenario.do(YOU, "call_conflict")
        scenario.do(DARA, "join")
        scenario.do(DARA, "skip")
        assert (scenario.sheet(DARA).points, scenario.voyage.queue) == (50, (TIM, AMANDA, YOU))

    def test_someone_who_leaves_yields_and_finds_their_sheet_again(self, scenario):
        stakes(scenario, SIT_OUT, DECLARE, DECLARE)
        scenario.pass_while("changes")
        buy(scenario, YOU, 5, "A")

        scenario.do(YOU, "leave")
        scenario.pass_while("traits", "taps")

        assert (scenario.winners(), scenario.up) == ([], ("build", (TIM,)))
        scenario.do(YOU, "join")
        assert (scenario.sheet(YOU).points, scenario.up) == (20, ("build", (TIM,)))

    def test_a_vote_is_carried_when_the_only_holdout_leaves(self, scenario):
        scenario.do(TIM, "propose", way="end")
        scenario.do(AMANDA, "answer", agree=True)
        scenario.do(YOU, "leave")
        assert (scenario.voyage.stage, scenario.voyage.queue) == ("epilogues", (TIM, AMANDA))
