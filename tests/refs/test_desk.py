"""Stakes and readings in, proposals and chores out."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import astuple, replace

from pi_app.games.interface import Actor, Refusal, Role
from pi_app.refs.desk import HANDLING_SECONDS, PanelDesk, RefDesk
from tests.support.tables import REF

ANA, BEN = Actor(Role.REF, name="Ana"), Actor(Role.REF, name="Ben")


class Tent:
    def __init__(self, game):
        self.game, self.desk, self.stickers = game, RefDesk(game.table), {}
        for seat, name in enumerate(["Geo", "Asha"], start=1):
            game.grant(name, "Devotion", "Passion")
            game.do("seat", seat=seat, character=name)
        self.shows()

    def shows(self, between=None, guesses=None, **changes):
        self.stickers |= changes
        self.desk.see(dict.fromkeys(self.game.state.board.cities) | self.stickers, between, guesses)

    def stake(self, seat, concept, city=None):
        self.game.do("stake", seat=seat, concept=concept, city=city)

    @property
    def proposals(self):
        return self.desk.agenda().proposals

    @property
    def offers(self):
        return [(each.doubt, [astuple(choice) for choice in each.choices]) for each in self.proposals]

    @property
    def chores(self):
        return [astuple(chore) for chore in self.desk.agenda().chores]

    def confirm(self, proposal=None, **changes):
        proposal = proposal or self.proposals[0]
        return self.desk.confirm(proposal.id, replace(proposal.choices[0], **changes), REF).answer()


@pytest.fixture
def tent(game):
    return Tent(game)


def test_a_stake_and_a_sticker_make_one_proposal(tent):
    tent.stake(1, "Devotion")
    assert tent.offers == []

    tent.shows(Melita="Devotion")

    assert tent.offers == [(None, [("Melita", "Devotion", "Geo", 1)])]
    assert tent.confirm()["result"] == "success"
    assert (tent.offers, tent.chores, tent.game.state.stakes) == ([], [], {})


def test_a_sticker_alone_is_a_proposal_that_the_ref_may_give_a_character(tent):
    tent.shows(Melita="Devotion")

    assert tent.offers == [(None, [("Melita", "Devotion", None, 1)])]
    assert tent.confirm(by="Asha")["summary"] == "Asha: Melita to Devotion"


def test_a_stake_with_a_city_keeps_its_proposal_when_the_sticker_comes(tent):
    tent.stake(1, "Devotion", "Melita")
    [before] = tent.proposals

    tent.shows(Melita="Devotion")

    assert [(each.id, each.choices) for each in tent.proposals] == [(before.id, before.choices)]


def test_two_players_at_once_are_told_apart_by_their_concepts(tent):
    tent.stake(1, "Devotion")
    tent.stake(2, "Passion")

    tent.shows(Melita="Passion", Giza="Devotion")

    assert tent.offers == [(None, [("Melita", "Passion", "Asha", 1)]), (None, [("Giza", "Devotion", "Geo", 1)])]


def test_two_stakes_for_one_concept_are_put_to_the_ref(tent):
    tent.stake(1, "Devotion")
    tent.stake(2, "Devotion")

    tent.shows(Melita="Devotion")

    assert tent.offers == [("two_stakes", [("Melita", "Devotion", "Geo", 1), ("Melita", "Devotion", "Asha", 1)])]
    tent.confirm(by="Asha")
    assert (list(tent.game.state.stakes), tent.offers) == ([1], [])


def test_a_sticker_between_two_cities_is_put_to_the_ref_and_then_belongs_where_they_said(tent):
    tent.stake(1, "Devotion")

    tent.shows({"Giza": "Melita"}, Giza="Devotion")

    assert tent.offers == [("two_cities", [("Giza", "Devotion", "Geo", 1), ("Melita", "Devotion", "Geo", 1)])]
    assert tent.confirm(city="Melita")["result"] == "success"
    tent.shows({"Giza": "Melita"})
    assert (tent.offers, tent.chores) == ([], [])


def test_a_stake_that_names_either_city_settles_a_sticker_between_them(tent):
    tent.stake(1, "Devotion", "Melita")

    tent.shows({"Giza": "Melita"}, Giza="Devotion")

    assert tent.offers == [(None, [("Melita", "Devotion", "Geo", 1)])]
    tent.confirm()
    tent.shows({"Giza": "Melita"})
    assert (tent.offers, tent.chores) == ([], [])


def test_two_stickers_for_one_stake_are_put_to_the_ref(tent):
    tent.stake(1, "Devotion")

    tent.shows(Melita="Devotion", Giza="Devotion")

    assert [doubt for doubt, _ in tent.offers] == ["two_stickers", "two_stickers"]


@pytest.mark.parametrize(("city", "seen"), [(None, "Passion"), ("Melita", "Passion"), ("Giza", "Devotion")])
def test_a_sticker_that_differs_from_the_stake_is_put_to_the_ref(tent, city, seen):
    tent.stake(1, "Devotion", city)

    tent.shows(Melita=seen)

    [(doubt, choices)] = tent.offers
    assert doubt == "differs"
    assert choices == [(city or "Melita", "Devotion", "Geo", 1), ("Melita", seen, "Geo", 1), ("Melita", seen, None, 1)]


def test_a_proposal_is_confirmed_once_whoever_taps(tent):
    tent.shows(Kor="Devotion")
    [proposal] = tent.proposals

    with ThreadPoolExecutor(4) as refs:
        answers = list(refs.map(tent.confirm, [proposal] * 4))

    assert answers == [answers[0]] * 4
    assert tent.game.state.streak == 1


def test_a_proposal_is_asked_again_if_its_price_has_changed(tent):
    tent.stake(1, "Devotion", "Melita")
    [proposal] = tent.proposals
    tent.game.attune("Melita", "Passion")

    with pytest.raises(Refusal, match="now costs 2"):
        tent.confirm(proposal)
    assert tent.confirm()["cost"] == 2


def test_a_proposal_whose_sticker_has_moved_is_not_confirmed(tent):
    tent.stake(1, "Devotion")
    tent.shows(Melita="Devotion")
    [proposal] = tent.proposals
    tent.shows(Melita=None, Giza="Devotion")

    with pytest.raises(Refusal, match="has changed"):
        tent.confirm(proposal)


def test_a_failed_sticker_is_a_chore_that_ticks_itself_off(tent):
    tent.shows(Kor="Devotion")
    tent.confirm()
    assert (tent.offers, tent.chores) == ([], [("Kor", "Devotion", None)])

    tent.shows(Kor=None)

    assert tent.chores == []


def test_a_move_entered_by_hand_settles_its_proposal(tent):
    tent.stake(1, "Devotion")
    tent.shows(Kor="Devotion")

    tent.game.attune("Kor", "Devotion")

    assert (tent.offers, tent.chores) == ([], [("Kor", "Devotion", None)])


def test_doing_a_chore_is_not_a_move(tent):
    tent.game.attune("Melita", "Devotion")
    assert tent.chores == [("Melita", None, "Devotion")]

    tent.shows(Melita="Devotion")

    assert (tent.offers, tent.chores) == ([], [])


def test_an_older_sticker_beneath_is_not_a_move(tent):
    tent.shows(Melita="Devotion")
    tent.confirm()
    tent.shows(Melita="Purity")
    assert tent.confirm()["result"] == "failure"

    tent.shows(Melita="Devotion")

    assert (tent.offers, tent.chores) == ([], [("Melita", "Devotion", None)])


def test_unsure_is_never_a_change(tent):
    tent.shows(Melita="Devotion")
    tent.confirm()

    tent.shows(Melita="?", Giza="?")
    assert (tent.offers, tent.chores) == ([], [])
    tent.shows(Melita="Devotion", Giza="Passion")

    assert tent.offers == [(None, [("Giza", "Passion", None, 1)])]


def test_after_a_lost_camera_differences_are_chores_that_a_ref_may_promote(tent):
    tent.desk.forget()
    tent.shows(Melita="Devotion")
    assert (tent.offers, tent.chores) == ([], [("Melita", "Devotion", None)])

    tent.desk.promote("Melita")

    assert (tent.offers, tent.chores) == ([(None, [("Melita", "Devotion", None, 1)])], [])


def test_after_an_undo_differences_are_chores(tent):
    tent.stake(1, "Devotion")
    tent.shows(Melita="Devotion")
    tent.confirm()
    tent.shows(Giza="Passion")

    tent.game.do("undo")

    assert (tent.offers, tent.chores) == ([], [("Giza", "Passion", None), ("Melita", "Devotion", None)])


def test_declining_withdraws_the_stake_and_leaves_a_chore(tent):
    tent.stake(1, "Devotion")
    tent.shows(Melita="Devotion")

    tent.desk.decline(tent.proposals[0].id, REF)

    assert (tent.game.state.stakes, tent.offers, tent.chores) == ({}, [], [("Melita", "Devotion", None)])


def test_auto_mode_judges_only_what_is_plain_and_prepaid(tent):
    tent.game.do("prepay", character="Geo", drachma=1)
    tent.stake(1, "Devotion")
    tent.stake(2, "Passion")
    tent.shows(Melita="Devotion", Giza="Passion", Delos="Curiosity")
    tent.desk.judge_prepaid()
    assert tent.game.state.attunements == {}

    tent.game.do("house_rules", mode="auto")
    for _ in range(3):
        tent.desk.judge_prepaid()

    assert (tent.game.state.attunements, tent.game.state.characters["Geo"].credit) == ({"Melita": "Devotion"}, 0)
    assert len(tent.proposals) == 2


def test_the_panels_button_never_chooses_between_proposals(tent):
    panel = PanelDesk(tent.game.table, tent.desk)
    tent.shows(Melita="Devotion", Giza="Passion")
    with pytest.raises(Refusal):
        panel.confirm()

    tent.shows(Giza=None)
    panel.confirm()

    assert tent.game.state.attunements == {"Melita": "Devotion"}


def test_a_sticker_seen_only_after_its_move_failed_is_a_chore_but_a_second_try_is_a_move(tent):
    tent.stake(1, "Devotion", "Kor")
    tent.confirm()

    tent.shows(Kor="Devotion")
    assert (tent.offers, tent.chores) == ([], [("Kor", "Devotion", None)])
    tent.shows(Kor=None)
    tent.shows(Kor="Devotion")

    assert tent.offers == [(None, [("Kor", "Devotion", None, 1)])]


def test_a_failure_excuses_a_sticker_for_only_a_minute(tent):
    tent.game.attune("Kor", "Devotion")
    tent.game.time.advance(60)

    tent.shows(Kor="Devotion")

    assert len(tent.offers) == 1


def test_auto_mode_never_charges_a_player_for_a_sticker_that_was_already_there(tent):
    tent.game.do("house_rules", mode="auto")
    tent.game.do("prepay", character="Geo", drachma=5)
    tent.shows(Kor="Devotion")
    tent.stake(1, "Devotion")

    tent.desk.judge_prepaid()

    assert (tent.game.state.streak, len(tent.offers)) == (0, 1)


def test_a_staked_concept_that_lay_there_before_is_put_to_the_ref(tent):
    for concept in ("Devotion", "Passion"):
        tent.shows(Melita=concept)
        tent.confirm()
    tent.stake(1, "Devotion")

    tent.shows(Melita="Devotion")

    assert tent.offers == [("uncovered", [("Melita", "Devotion", "Geo", 2)])]


def test_a_guess_that_matches_a_stake_is_put_to_the_ref_even_in_auto_mode(tent):
    tent.game.do("house_rules", mode="auto")
    tent.game.do("prepay", character="Geo", drachma=5)
    tent.stake(1, "Devotion")

    tent.shows(Melita="?", guesses={"Melita": "Devotion"})
    tent.desk.judge_prepaid()

    assert tent.offers == [("guessed", [("Melita", "Devotion", "Geo", 1)])]
    assert tent.confirm()["result"] == "success"
    assert (tent.offers, tent.chores) == ([], [])


def test_a_guess_that_nobody_staked_is_neither_a_proposal_nor_a_chore(tent):
    tent.stake(1, "Passion")

    tent.shows(Melita="?", guesses={"Melita": "Devotion"})

    assert (tent.offers, tent.chores) == ([], [])


def test_a_wrong_guess_goes_once_the_city_is_read_for_sure(tent):
    tent.stake(1, "Devotion")
    tent.shows(Melita="?", guesses={"Melita": "Devotion"})

    tent.shows(Melita=None)

    assert (tent.offers, tent.chores) == ([], [])


def test_a_guess_at_the_sticker_that_a_chore_asked_for_ends_the_chore(tent):
    tent.game.attune("Melita", "Devotion")
    assert tent.chores == [("Melita", None, "Devotion")]

    tent.shows(Melita="?", guesses={"Melita": "Devotion"})

    assert (tent.offers, tent.chores) == ([], [])


@pytest.mark.parametrize(("dialled", "concept"), [(None, "Passion"), ("Melita", "Devotion")])
def test_auto_mode_does_not_trust_a_change_of_colour_alone(tent, dialled, concept):
    tent.shows(Melita="Passion")
    tent.confirm()
    tent.game.do("house_rules", mode="auto")
    tent.game.do("prepay", character="Geo", drachma=5)
    tent.stake(1, "Devotion", dialled)
    tent.shows(Melita="Devotion")

    tent.desk.judge_prepaid()

    assert tent.game.state.attunements == {"Melita": concept}


def test_a_proposal_has_one_handler_until_it_is_taken_over_or_left_too_long(tent):
    tent.shows(Melita="Devotion")
    tent.desk.handle(tent.proposals[0].id, ANA)
    tent.stake(1, "Devotion")
    [joined] = tent.proposals

    with pytest.raises(Refusal, match="Ana is handling"):
        tent.desk.handle(joined.id, BEN)
    with pytest.raises(Refusal, match="Give your name"):
        tent.desk.handle(joined.id, REF, take_over=True)
    tent.desk.handle(joined.id, BEN, take_over=True)
    assert tent.desk.agenda().handlers == {joined.id: "Ben"}

    tent.game.time.advance(HANDLING_SECONDS)
    assert tent.desk.agenda().handlers == {}


def test_only_its_handler_can_release_a_proposal(tent):
    tent.stake(1, "Devotion", "Melita")
    [proposal] = tent.proposals
    tent.desk.handle(proposal.id, ANA)

    tent.desk.release(proposal.id, BEN)
    assert tent.desk.agenda().handlers == {proposal.id: "Ana"}
    tent.desk.release(proposal.id, ANA)
    assert tent.desk.agenda().handlers == {}


def test_auto_mode_spends_no_credit_on_a_proposal_that_a_ref_is_taking_coins_for(tent):
    tent.game.do("house_rules", mode="auto")
    tent.game.do("prepay", character="Geo", drachma=5)
    tent.stake(1, "Devotion", "Melita")
    tent.desk.handle(tent.proposals[0].id, ANA)

    tent.desk.judge_prepaid()

    assert tent.game.state.characters["Geo"].credit == 5


@pytest.mark.parametrize(("entered_for", "code"), [("Geo", "proposal_gone"), ("Asha", "just_entered")])
def test_a_proposal_is_not_paid_after_its_move_was_entered_by_hand(tent, entered_for, code):
    tent.stake(1, "Devotion", "Thugga")
    [proposal], since = tent.proposals, tent.game.table.snapshot.seq
    tent.game.attune("Thugga", "Devotion", by=entered_for)

    with pytest.raises(Refusal, match=f'just entered "{entered_for}: Thugga to Devotion"') as refused:
        tent.desk.confirm(proposal.id, proposal.choices[0], BEN, since=since)

    assert (refused.value.code, tent.game.state.streak) == (code, 1)
