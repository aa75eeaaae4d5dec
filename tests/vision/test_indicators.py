"""Dials and golden strings that players fiddle with."""

import msgspec
import pytest

from pi_app.base.errors import Problem
from pi_app.games.attunement.board import SIGNS
from pi_app.games.attunement.indicators import indicator
from pi_app.vision.ports import Circle
from tests.support.dials import Dial
from tests.support.tables import command


@pytest.fixture
def dial(tent):
    return Dial(tent)


@pytest.fixture
def film(start, dial):
    """A table whose first Wonder is at Leo, and whose camera has seen its dial at Cancer, Leo and Virgo."""
    film = start()
    film.wonder = min(film.state.board.wonders)
    assert command(film.table, "wonder", wonder=film.wonder, status="neutral", sign="Leo")["result"] == "done"
    circle = msgspec.convert(dial.circle, Circle)
    for sign in ("Cancer", "Virgo", "Leo"):
        film.camera.upload(dial.photo(SIGNS.index(sign)))
        film.camera.teach_indicator(indicator(film.state.board, (film.wonder,)), sign, circle)
        circle = None
    return film


def chores_after(film, photo):
    film.camera.upload(photo)
    return film.desk.agenda().wonder_chores


def test_a_dial_that_a_player_turned_is_a_chore_and_never_a_command(film, dial, tent):
    seq = film.table.snapshot.seq
    tent.aim(0.1)
    tent.light("tungsten")

    assert chores_after(film, dial.photo(SIGNS.index("Virgo"))) == [f"Turn {film.wonder}'s dial back to Leo"]
    assert chores_after(film, dial.photo(SIGNS.index("Leo"))) == []
    assert (film.table.snapshot.seq, film.proposed()) == (seq, {})


def test_a_refs_command_makes_a_chore_until_the_dial_follows(film, dial):
    command(film.table, "wonder", wonder=film.wonder, status="neutral", sign="Cancer")

    assert film.desk.agenda().wonder_chores == [f"Turn {film.wonder}'s dial back to Cancer"]
    assert chores_after(film, dial.photo(SIGNS.index("Cancer"))) == []


def test_it_cannot_tell_under_a_hand_or_at_a_sign_that_it_was_never_shown(film, dial, tent):
    dial.turn(SIGNS.index("Virgo"))
    covered = tent.photo([tent.hand(complex(dial.x, dial.y), 1j)])

    for photo in (covered, dial.photo(SIGNS.index("Pisces"))):
        assert chores_after(film, photo) == []
        assert [mark.seen for mark in film.camera.view().marks] == [None]


def test_a_state_is_refused_if_the_dial_was_not_turned_to_it(film):
    with pytest.raises(Problem, match="just as it did for Leo"):
        film.camera.teach_indicator(indicator(film.state.board, (film.wonder,)), "Libra", None)


def test_a_string_that_should_not_be_there_is_a_chore_after_a_restart(serve, board, dial):
    served = serve(board=board)
    pair = sorted(served.state.board.wonders)[:2]

    def teach(**lesson):
        return served.post("/api/camera/indicators/teach", {"wonders": pair[::-1], **lesson})

    served.post("/api/camera/photo", dial.photo(9))
    assert "Tap the picture" in teach(state="untied").json["error"]
    assert teach(state="Leo", circle=dial.circle).json["code"] == "unknown_state"
    assert "out of the picture" in teach(state="untied", circle=dial.circle | {"x": 5}).json["error"]
    teach(state="untied", circle=dial.circle)
    served.post("/api/camera/photo", dial.photo(9, string=True))
    teach(state="tied")
    served.restart()
    served.post("/api/camera/photo", dial.photo(9, string=True))

    assert served.service.desk.agenda().wonder_chores == ["Take off the golden string between {} and {}".format(*pair)]
    served.post("/api/camera/indicators/forget", {"wonders": pair})
    assert served.service.desk.agenda().wonder_chores == []
