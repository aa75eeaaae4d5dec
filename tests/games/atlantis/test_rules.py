"""The rulings: what the rulebook leaves open, and what is refused."""

import pytest

from pi_app.games.atlantis.game import GAME
from pi_app.games.atlantis.island import Page
from pi_app.games.atlantis.sheet import Block, Quarter, Sheet
from pi_app.games.atlantis.voyage import BECALMED_AFTER
from tests.games.atlantis.voyages import AMANDA, GEAR, KNOWLEDGES, TALENTS, TIM, TRICKS, YOU, Ship

DARA = 4
DECLARE = {"do": "declare"}
SIT_OUT = {"do": "pass"}


@pytest.fixture
def ship():
    ship = Ship()
    ship.build("A", "B", "C", "D", "E")
    return ship


def stakes(ship, *stances):
    """Tim's, Amanda's and then yours."""
    ship.do(YOU, "call_conflict")
    for seat, stance in zip((TIM, AMANDA, YOU), stances, strict=True):
        ship.do(seat, **stance)


def buy(ship, seat, value, page, **more):
    ship.do(seat, "buy", value=value, corner=TALENTS, toward=KNOWLEDGES, page=page, **more)


def contest(ship, stances, yours, tims, amandas):
    """Each buys one trait of the given value, or passes for 0, and nobody taps."""
    stakes(ship, *stances)
    ship.pass_while("changes")
    for seat, value, page in ((YOU, yours, "A"), (TIM, tims, "B"), (AMANDA, amandas, "C")):
        if ship.up == ("traits", (seat,)):
            buy(ship, seat, value, page) if value else ship.do(seat, "pass")
    ship.pass_while("traits", "taps")


def cue(ship):
    return GAME.cue(GAME.player_view(ship.shelf, None, 0))


class TestTheSheet:
    def test_cornerstones_go_in_the_players_own_order(self):
        ship = Ship((YOU, TIM))
        ship.do(AMANDA, "join")
        assert ship.refusal(AMANDA, "label_quarter") == "not_now"
        assert ship.refusal(AMANDA, "arrange", order=["Gear"] * 4) == "bad_order"

        ship.do(AMANDA, "arrange", order=["Gear", "Tricks", "Talents", "Knowledges"], text="Mandy")

        assert (ship.sheet(AMANDA).corners[1].label, ship.tale.name(AMANDA)) == ("Gear", "Mandy")

    def test_traits_grow_outward_from_their_cornerstone(self):
        sheet = Sheet(blocks_per_side=4)
        assert sheet.next_block(TALENTS, KNOWLEDGES) == Block(side=1, index=0)
        assert sheet.next_block(KNOWLEDGES, TALENTS) == Block(side=1, index=3)
        assert sheet.next_block(TALENTS, TRICKS) == Block(side=4, index=3)

    def test_the_length_of_a_side_is_a_setting(self):
        ship = Ship(blocks_per_side=1)
        ship.build("A", "B")
        stakes(ship, SIT_OUT, SIT_OUT, DECLARE)
        ship.pass_while("changes")
        buy(ship, YOU, 1, "A")

        assert ship.refusal(YOU, "buy", value=1, corner=KNOWLEDGES, toward=TALENTS, page="B") == "no_room"
        assert ship.refusal(YOU, "buy", value=1, corner=TALENTS, toward=GEAR, page="B") == "no_room"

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
        assert Ship().refusal(YOU, "call_conflict") == "no_island"

    def test_the_captain_plays_one_page_on_an_exposed_edge(self, ship):
        assert ship.refusal(TIM, "play_page") == "out_of_turn"
        assert ship.refusal(YOU, "play_page", beside="A", edge="right") == "no_room"
        assert ship.refusal(YOU, "play_page", beside="Nowhere", edge="left") == "no_room"
        ship.do(YOU, "play_page", beside="A", edge="left")
        assert ship.refusal(YOU, "play_page") == "not_now"

    def test_the_log_is_a_stack_and_a_value_is_set_for_good(self, ship):
        ship.given_log(YOU, ("Under", 1), ("Over", 9))
        ship.do(YOU, "play_page", beside="E", edge="right")
        contest(ship, [DECLARE, SIT_OUT, SIT_OUT], 0, 5, 0)

        ship.do(TIM, "take", page="Over")

        assert (ship.sheet(YOU).log, ship.sheet(TIM).log) == ((Page("Under", 1),), (Page("Over", 9),))


class TestStakes:
    def test_only_someone_who_has_declared_can_be_supported(self, ship):
        ship.do(YOU, "call_conflict")
        assert ship.refusal(TIM, "support", player=AMANDA) == "bad_stakes"
        assert ship.refusal(TIM, "oppose", player=TIM) == "bad_stakes"
        ship.do(TIM, "pass")
        assert ship.refusal(AMANDA, "support", player=TIM) == "bad_stakes"
        assert ship.refusal(AMANDA, "oppose", player=TIM) == "bad_stakes"

    def test_supporting_a_supporter_joins_the_group_and_support_never_circles(self, ship):
        stakes(ship, DECLARE, {"do": "support", "player": TIM}, {"do": "support", "player": AMANDA})

        assert [list(group.scores) for group in ship.voyage.groups] == [[TIM, AMANDA, YOU]]
        assert ship.refusal(TIM, "support", player=YOU) == "bad_stakes"

    def test_a_change_costs_2_and_comes_once(self, ship):
        ship.given_rows(AMANDA, (5, 5, 5, 5, 4))
        stakes(ship, DECLARE, {"do": "support", "player": TIM}, DECLARE)

        ship.do(TIM, "support", player=YOU)

        assert (ship.sheet(TIM).points, ship.up) == (23, ("changes", (YOU,)))
        assert [set(group.scores) for group in ship.voyage.groups] == [{YOU, TIM, AMANDA}]

    def test_nobody_pays_for_a_change_that_is_none(self, ship):
        stakes(ship, {"do": "oppose", "player": YOU}, SIT_OUT, DECLARE)
        assert ship.refusal(TIM, "oppose", player=YOU) == "bad_stakes"

    def test_if_all_sit_out_the_turn_ends(self, ship):
        stakes(ship, SIT_OUT, SIT_OUT, SIT_OUT)
        assert (ship.up, ship.voyage.verdict.moderator) == (("build", (TIM,)), None)


class TestTraitsAndTaps:
    @pytest.fixture
    def ship(self, ship):
        stakes(ship, DECLARE, {"do": "support", "player": TIM}, DECLARE)
        ship.pass_while("changes")
        return ship

    def test_each_page_and_each_trait_serves_once_even_if_rewritten(self, ship):
        ship.given_trait(YOU, "Wit", 2, GEAR)
        ship.do(YOU, "rewrite", trait="Wit", text="Guile", page="A")
        assert ship.refusal(TIM, "buy", value=1, corner=1, toward=2, page="A") == "bad_page"
        ship.do(TIM, "pass")
        ship.do(AMANDA, "pass")
        for move, trait in (("apply", "Wit"), ("apply", "Guile"), ("rewrite", "Guile")):
            assert ship.refusal(YOU, move, trait=trait, page="B") == "bad_trait"

    def test_what_cannot_be_paid_for_or_reached_is_refused(self, ship):
        ship.given_rows(YOU, (5, 5, 5, 5, 2))
        place = {"corner": 1, "toward": 2, "page": "A"}
        assert ship.refusal(YOU, "buy", value=4, **place) == "too_dear"
        assert ship.refusal(YOU, "buy", value=6, **place) == "bad_command"
        assert ship.refusal(YOU, "buy", value=1, quarter=2, **place) == "quarter_locked"
        assert ship.refusal(YOU, "buy", value=1, off=2, **place) == "bad_trait"
        assert ship.refusal(YOU, "tap", quarter=1) == "not_now"

    def test_traits_go_round_until_everyone_passes_in_a_row(self, ship):
        ship.do(YOU, "pass")
        ship.do(TIM, "pass")
        buy(ship, AMANDA, 1, "A")
        for seat in (YOU, TIM, AMANDA):
            assert ship.up == ("traits", (seat,))
            ship.do(seat, "pass")
        assert ship.up == ("taps", (TIM,))

    def test_a_tap_needs_a_blank_row(self, ship):
        ship.given_rows(TIM, (1, 1, 1, 1, 1))
        ship.pass_while("traits")
        assert ship.refusal(TIM, "tap", quarter=1) == "no_blank_row"
        assert ship.refusal(TIM, "tap", quarter=2) == "quarter_locked"

    def test_a_group_yields_with_its_head_and_spent_points_stay_spent(self, ship):
        ship.do(YOU, "pass")
        buy(ship, TIM, 3, "A")
        buy(ship, AMANDA, 3, "B")

        ship.do(TIM, "yield")

        assert (ship.voyage.conflict.contenders, len(ship.voyage.free_pages)) == ((YOU,), 5)
        assert (ship.sheet(TIM).points, ship.up) == (22, ("traits", (YOU,)))
        assert ship.refusal(AMANDA, "yield") == "not_now"

    def test_a_yield_during_taps_reopens_traits_and_taps_stand(self, ship):
        ship.do(YOU, "pass")
        ship.do(TIM, "pass")
        buy(ship, AMANDA, 3, "A")
        ship.pass_while("traits")
        ship.do(TIM, "tap", quarter=1)

        ship.do(AMANDA, "yield")

        assert (ship.up, ship.total(TIM)) == (("traits", (YOU,)), 5)
        buy(ship, YOU, 2, "A")
        ship.pass_while("traits")
        assert ship.voyage.queue == (YOU,)

    def test_a_yield_that_frees_no_page_reopens_nothing(self, ship):
        ship.pass_while("traits")
        ship.do(YOU, "yield")
        assert (ship.voyage.stage, ship.voyage.queue) == ("taps", (TIM, AMANDA))


class TestTheResult:
    def test_several_groups_can_win_and_ties_go_clockwise_from_the_captain(self, ship):
        contest(ship, [DECLARE] * 3, 4, 5, 5)
        assert (ship.winners(), ship.voyage.verdict.moderator, ship.voyage.verdict.taker) == ([TIM, AMANDA], TIM, TIM)
        assert cue(ship).animation.kind == "success"

    def test_opponents_who_tie_both_lose(self, ship):
        contest(ship, [DECLARE, SIT_OUT, {"do": "declare", "opposes": TIM}], 5, 5, 0)

        assert (ship.winners(), ship.voyage.verdict.moderator) == ([], YOU)
        assert "Lost: 5 reaches difficulty 5 but only ties the opposing 5" in ship.screen(AMANDA, "stakes").lines
        assert cue(ship).animation.kind == "failure"

    def test_opposing_a_supporter_opposes_the_group(self, ship):
        contest(ship, [DECLARE, {"do": "support", "player": TIM}, {"do": "declare", "opposes": AMANDA}], 5, 3, 3)
        assert ship.winners() == [TIM, AMANDA]

    def test_opposing_with_no_stakes_wins_no_souvenir(self, ship):
        contest(ship, [DECLARE, {"do": "oppose", "player": TIM}, {"do": "support", "player": AMANDA}], 5, 5, 1)
        assert (ship.winners(), ship.up) == ([AMANDA, YOU], ("build", (TIM,)))

    def test_souvenirs_cost_0_2_3_4_and_the_last_page_stays(self, ship):
        contest(ship, [DECLARE, SIT_OUT, SIT_OUT], 0, 5, 0)
        assert ship.refusal(TIM, "take", page="E", player=TIM, corner=1) == "bad_souvenir"
        assert ship.refusal(TIM, "yield") == "not_now"
        points = []
        for page in "EDCB":
            ship.do(TIM, "take", page=page)
            points.append(ship.sheet(TIM).points)

        assert points == [20, 18, 15, 11]
        assert [page.value for page in ship.sheet(TIM).log] == [4, 3, 2, 1]
        assert (len(ship.voyage.island.pages), ship.up) == (1, ("build", (TIM,)))


class TestTheVoyage:
    def nearly_unlocked(self, ship, unlocks):
        ship.given_unlocks(unlocks)
        for corner in (KNOWLEDGES, GEAR, TRICKS):
            ship.given_cornerstone(YOU, corner, "Bees")

    def test_covering_one_cornerstone_twice_counts_once(self, ship):
        self.nearly_unlocked(ship, 0)
        contest(ship, [DECLARE, SIT_OUT, SIT_OUT], 0, 5, 0)
        ship.do(TIM, "take", page="E", player=YOU, corner=GEAR)
        assert (ship.voyage.unlocks, cue(ship).gauge.share) == (0, 3 / 16)

    def test_a_new_quarter_is_labelled_before_it_pays_for_another_souvenir(self, ship):
        self.nearly_unlocked(ship, 0)
        ship.given_rows(TIM, (5, 5, 5, 5, 0))
        contest(ship, [DECLARE, SIT_OUT, SIT_OUT], 0, 5, 0)
        ship.do(TIM, "take", page="E", player=YOU, corner=TALENTS)
        assert cue(ship).animation.kind == "payout"
        assert ship.refusal(TIM, "take", page="D") == "not_now"
        for seat in (AMANDA, YOU, TIM):
            ship.do(seat, "label_quarter")

        ship.do(TIM, "take", page="D")

        assert ship.sheet(TIM).points == 23

    def test_when_its_own_souvenir_opens_atlantis_the_winner_names_who_arrives(self, ship):
        self.nearly_unlocked(ship, 3)
        contest(ship, [{"do": "declare", "leave": True}, SIT_OUT, SIT_OUT], 0, 5, 0)
        ship.do(TIM, "take", page="E", player=YOU, corner=TALENTS)
        assert (ship.voyage.atlantis_open, ship.voyage.unspent(YOU)) == (True, 100)
        ship.do(TIM, "pass")
        assert ship.refusal(TIM, "name_arrivals", arrive=[]) == "bad_arrivals"

        ship.do(TIM, "name_arrivals", arrive=[AMANDA])

        assert (ship.voyage.arrived, cue(ship).animation.kind) == ((AMANDA,), "finale")

    def test_stakes_name_arrivals_only_once_atlantis_is_open_and_then_must(self, ship):
        ship.do(YOU, "call_conflict")
        assert ship.refusal(TIM, "declare", leave=True, arrive=[TIM]) == "bad_arrivals"
        ship.given_unlocks(4)
        for arrive in ([], [TIM, TIM], [8]):
            assert ship.refusal(TIM, "declare", leave=True, arrive=arrive) == "bad_arrivals"

    def test_everyone_named_in_any_winning_stakes_arrives(self, ship):
        ship.given_unlocks(4)
        contest(ship, [{"do": "declare", "leave": True, "arrive": [seat]} for seat in (TIM, AMANDA, YOU)], 4, 5, 5)
        ship.do(TIM, "pass")

        assert ship.voyage.arrived == (TIM, AMANDA)
        assert ship.screen(YOU).lines[0] == "You do not reach Atlantis."

    def test_epilogues_go_by_points_then_blank_blocks_then_from_the_captain(self):
        ship = Ship((TIM, AMANDA, DARA, YOU))
        ship.given_rows(TIM, (1, 0, 0, 0, 0))
        ship.given_trait(AMANDA, "Cloak", 3, GEAR)
        ship.do(YOU, "propose", way="end")
        for seat in (TIM, AMANDA, DARA):
            ship.do(seat, "answer", agree=True)

        assert ship.voyage.queue == (DARA, YOU, AMANDA, TIM)
        for seat in ship.voyage.queue:
            assert not ship.screen(YOU).over
            ship.do(seat, "epilogue")
        assert (ship.screen(YOU).over, cue(ship).animation) == (True, None)

    def test_drifting_takes_everyone_and_keeps_the_difficulty(self, ship):
        ship.do(TIM, "propose", way="drift")
        ship.do(YOU, "answer", agree=True)
        ship.do(AMANDA, "answer", agree=False)
        assert (len(ship.voyage.island.pages), ship.up) == (5, ("build", (YOU,)))

        ship.do(TIM, "propose", way="drift")
        ship.do(YOU, "answer", agree=True)
        ship.do(AMANDA, "answer", agree=True)

        assert (ship.voyage.island.pages, ship.voyage.island.difficulty) == ((), 5)

    def test_the_usual_press_of_a_becalmed_captain_plays_on_and_the_question_rests(self):
        ship = Ship()
        for _ in range(BECALMED_AFTER):
            ship.do(ship.voyage.captain, "pass")

        ship.decide(ship.screen(YOU).options[0].command)

        assert ship.moves(YOU) == ["Play Page 1", "End my turn"]
        for _ in range(BECALMED_AFTER):
            ship.do(ship.voyage.captain, "pass")
            assert not ship.voyage.becalmed
        assert ship.refusal(YOU, "answer", agree=False) == "not_now"

    def test_a_becalmed_table_is_offered_an_end_and_anyone_may_refuse_it(self):
        ship = Ship()
        for _ in range(BECALMED_AFTER):
            assert "End the voyage" not in ship.moves(ship.voyage.captain)
            ship.do(ship.voyage.captain, "pass")
        assert ship.moves(YOU) == ["End the voyage"]

        ship.do(YOU, "propose", way="end")
        ship.do(TIM, "answer", agree=False)

        assert ship.moves(YOU) == ["Play Page 1", "End my turn"]


class TestComingAndGoing:
    def test_a_latecomer_gets_every_open_quarter_and_waits_for_the_next_conflict(self, ship):
        ship.given_unlocks(1)
        ship.do(YOU, "call_conflict")
        ship.do(DARA, "join")
        ship.do(DARA, "skip")
        assert (ship.sheet(DARA).points, ship.voyage.queue) == (50, (TIM, AMANDA, YOU))

    def test_someone_who_leaves_yields_and_finds_their_sheet_again(self, ship):
        stakes(ship, SIT_OUT, DECLARE, DECLARE)
        ship.pass_while("changes")
        buy(ship, YOU, 5, "A")

        ship.do(YOU, "leave")
        ship.pass_while("traits", "taps")

        assert (ship.winners(), ship.up) == ([], ("build", (TIM,)))
        ship.do(YOU, "join")
        assert (ship.sheet(YOU).points, ship.up) == (20, ("build", (TIM,)))

    def test_a_vote_is_carried_when_the_only_holdout_leaves(self, ship):
        ship.do(TIM, "propose", way="end")
        ship.do(AMANDA, "answer", agree=True)
        ship.do(YOU, "leave")
        assert (ship.voyage.stage, ship.voyage.queue) == ("epilogues", (TIM, AMANDA))
