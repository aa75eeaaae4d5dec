import pytest

from tests.support.attunement import NILE, Play, notices


def strings(game):
    return {(each.one, each.other) for each in game.view.golden_strings}


def test_the_game_begins_with_18_wonders_20_links_and_5_golden_strings():
    game = Play()

    assert (len(game.state.board.wonders), len(game.state.board.links), len(game.view.golden_arcs)) == (18, 20, 5)
    assert strings(game) == {
        ("Rome", "Babylon"),
        ("Heliopolis", "Carthage"),
        ("Dodona", "Edessa"),
        ("Edessa", "Amaravati"),
        ("Atlantis", "Karakorum"),
    }


def test_realigning_a_wonder_moves_the_strings(game):
    outcome = game.do("wonder", wonder="Harbour", status="neutral", sign="virgo")

    assert strings(game) == {("Pyramids", "Harbour"), ("Harbour", "Arena")}
    assert outcome.card["reminders"] == [
        "Set the dial of Harbour to Virgo.",
        "Take down the golden string from Arena to Harbour.",
        "Tie a golden string from Harbour to Arena.",
        "Tie a golden string from Pyramids to Harbour.",
    ]


def test_two_wonders_may_share_a_sign_and_their_arc_counts_once(game):
    game.do("wonder", wonder="Pyramids", status="neutral", sign="Libra")

    assert (len(strings(game)), game.view.golden_arcs) == (2, ("Libra",))


def test_a_wonder_that_is_not_neutral_leaves_the_ring(game):
    game.do("wonder", wonder="Melita", status="enhance", titan="Melqart")

    assert (strings(game), game.state.board.wonders["Harbour"].titan) == (set(), "Melqart")


@pytest.mark.parametrize(
    "fields", [{"status": "exclude"}, {"status": "neutral", "titan": "Melqart"}, {"status": "inactive", "sign": "Leo"}]
)
def test_signs_are_for_the_neutral_and_titans_for_the_rest(game, fields):
    assert game.refuses("wonder", wonder="Harbour", **fields) == "bad_wonder"


def test_links_have_no_direction(game):
    assert game.route("link", "create", "Arena", "Harbour").code == "link_exists"
    assert game.route("link", "destroy", "Arena", "Harbour").result == "done"
    assert game.route("link", "destroy", "Harbour", "Arena").code == "no_such_link"
    assert game.route("link", "create", "Arena", "Arena").code == "bad_link"
    assert strings(game) == set()


def test_a_white_dot_is_claimed_once(game):
    outcome = game.do("claim", city="Jol", by="geo")

    assert (game.state.claims, notices(outcome)) == ({"Jol": "Geo"}, ["claim"])
    assert outcome.card["reminders"] == ["Ink the white dot of Jol black.", "Send Geo to collect the deed."]
    assert game.refuses("claim", city="Jol", by="Asha") == "already_claimed"
    assert game.refuses("claim", city="Kor", by="Asha") == "not_claimable"


def test_the_wheel_ends_all_moves_until_it_is_undone(game):
    game.alternating(3)

    assert notices(game.do("start_wheel")) == ["wheel"]

    assert game.refuses("attune", city="Melita", concept="Passion") == "wheel_started"
    assert game.refuses("oscillate", cities=NILE[:3]) == "wheel_started"
    assert game.route("road", "create", "Kor", "Giza").code == "wheel_started"
    assert game.refuses("allow", magisterium="Egypt", concepts=[]) == "wheel_started"
    assert list(game.state.attunements) == NILE[:3]
    game.do("undo")
    assert game.attune("Melita", "Passion").result == "success"
