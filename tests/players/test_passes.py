"""What a pass, a seat's code and a seat's card open, and for how long."""

import http.client
import io
import zipfile
from contextlib import closing
from urllib.parse import parse_qs, urlsplit

import pytest

from pi_app.maintenance.operations import Supervision
from pi_app.players.seating import FREE_WRONG_NUMBERS, WRONG_NUMBER_SECONDS
from pi_app.simulator.seatbox import SimulatedBox
from tests.support.tables import PATIENCE, eventually, fetch

NOBODYS_NUMBER = "000000"


def code_for(tent, seat, query=""):
    link = tent.served.get(f"/ref/codes/seat{seat}{query}").json["link"]
    return tent.holder_of(parse_qs(urlsplit(link).query)["key"][0])


def test_everyone_has_a_pass_of_their_own_that_outlasts_a_restart(tent):
    passes = tent.served.get("/api/passes").json

    tent.served.restart()

    assert passes.keys() == set(tent.served.state.everyone())
    assert len({own["number"] for own in passes.values()}) == len({own["key"] for own in passes.values()}) == 61
    assert tent.served.get("/api/passes").json == passes
    assert tent.served.get("/api/passes", "gameops").status == 403


def test_a_pass_plays_a_seat_only_while_its_character_sits_there(tent):
    ada = tent.player("Ada")
    assert ada.get("/api/seats/1").status == 403

    assert (ada.sit(1).status, ada.press(1, "Devotion", "declare").status) == (200, 200)
    assert ada.get("/api/seats/2").status == 403
    assert ada.post("/api/seats/1/leave").status == 200

    assert (ada.get("/api/seats/1").status, tent.served.state.stakes) == (403, {})


def test_a_pass_follows_a_refs_seating_too(tent):
    ada = tent.player("Ada")
    tent.command("seat", seat=7, character="Ada")
    assert ada.get("/api/seats/7").status == 200

    tent.command("seat", seat=7, character="Bel")

    assert ada.press(7, "Devotion").status == 403


def test_nobody_takes_or_leaves_anothers_seat(tent):
    tent.player("Ada").sit(1)
    bel = tent.player("Bel")

    assert (bel.sit(1).status, bel.post("/api/seats/1/leave").status, bel.sit(9).status) == (409, 409, 404)
    assert tent.seated == {1: "Ada"}


def test_a_repeated_request_changes_nothing(tent):
    ada = tent.player("Ada")
    for path in ("/api/queue/join", "/api/queue/leave", "/api/seats/1/sit", "/api/seats/1/leave"):
        before = tent.served.table.snapshot.seq
        assert [ada.post(path).status, ada.post(path).status] == [200, 200]
        assert tent.served.table.snapshot.seq == before + 1


def test_a_seats_stream_ends_before_the_next_sitter_is_shown(tent):
    ada = tent.player("Ada")
    ada.sit(1)
    with closing(http.client.HTTPConnection("127.0.0.1", tent.served.port, timeout=PATIENCE)) as connection:
        connection.request("GET", "/api/seats/1/live", headers={"Authorization": f"Bearer {ada.key}"})
        stream = connection.getresponse()

        tent.command("seat", seat=1, character="Bel")

        heard = stream.read()
    assert (b'"Ada"' in heard, b'"Bel"' in heard) == (True, False)


def test_replacing_a_pass_ends_its_key_and_its_number(tent):
    lost = tent.served.pass_of("Ada")
    finder = tent.holder_of(lost["key"])
    finder.sit(1)

    tent.command("replace_pass", character="Ada")

    assert (finder.get("/api/player").status, finder.get("/api/seats/1").status) == (401, 401)
    assert tent.tablet(2).dial(2, lost["number"]).json["code"] == "wrong_number"
    assert tent.player("Ada").get("/api/seats/1").status == 200


def test_a_retired_character_has_no_seat_or_pass_until_brought_back(tent):
    ada = tent.player("Ada")
    ada.sit(1)

    tent.command("retire", character="Ada")
    assert (tent.seated, ada.sit(1).status, "Ada" in tent.served.get("/api/passes").json) == ({}, 401, False)

    tent.command("retire", character="Ada", retired=False)
    assert ada.sit(1).status == 200


def test_a_pass_follows_a_rename_and_not_the_name(tent):
    ada = tent.player("Ada")

    tent.command("rename", character="Ada", to="Adah")
    tent.command("grant", character="Ada", skills=[])

    assert (ada.page["name"], tent.player("Ada").page["name"]) == ("Adah", "Ada")


def test_a_number_dialled_on_a_box_seats_its_holder_and_is_never_shown(tent_with):
    with SimulatedBox(2) as box:
        tent = tent_with(seats=(box.port,))
        number = tent.served.pass_of("Cy")["number"]

        for label in ("Dial my pass", *number[:-1]):
            box.choose(label)
        assert box.lines[0].strip() == "Pass: *****-"
        box.choose(number[-1])

        eventually(lambda: box.lines[0].strip() == "Cy")
    assert tent.seated == {2: "Cy"}


def test_guessing_slows_one_seat_for_a_moment_and_nothing_else(tent):
    guesser, number = tent.tablet(1), tent.served.pass_of("Ada")["number"]
    answers = [guesser.dial(1, NOBODYS_NUMBER).status for _ in range(FREE_WRONG_NUMBERS + 1)]

    assert answers == [422] * FREE_WRONG_NUMBERS + [429]
    assert guesser.dial(1, number).status == 429
    assert tent.tablet(2).dial(2, number).status == 200
    assert tent.player("Bel").sit(1).status == 200

    tent.command("seat", seat=1, character=None)
    tent.time.advance(WRONG_NUMBER_SECONDS)
    assert [guesser.dial(1, NOBODYS_NUMBER).status, guesser.dial(1, NOBODYS_NUMBER).status] == [422, 429]


@pytest.mark.parametrize("sitters", [["Ada", "Bel"], ["Ada", None], ["Ada", None, "Ada"], [None, "Ada"]], ids=str)
def test_a_code_shown_by_a_ref_lasts_until_the_seat_changes_hands(tent, sitters):
    tent.command("seat", seat=1, character=sitters[0])
    phone = code_for(tent, 1)
    tent.served.restart()
    assert (phone.get("/api/seats/1").status, phone.get("/api/seats/2").status) == (200, 403)

    for sitter in sitters[1:]:
        tent.command("seat", seat=1, character=sitter)

    assert phone.get("/api/seats/1").status == 401


def test_a_seats_token_lasts_until_a_ref_changes_it(tent):
    tablet, ada = code_for(tent, 1, "?lasting"), tent.player("Ada")
    ada.sit(1)
    assert (tablet.key, tablet.get("/api/seats/1").status) == (tent.tablet(1).key, 200)

    assert tent.served.post("/ref/seat-keys").status == 200

    assert (tablet.get("/api/seats/1").status, ada.get("/api/seats/1").status) == (401, 200)
    tent.served.restart()
    assert tablet.get("/api/seats/1").status == 401


def test_a_seats_card_gives_no_key_and_seats_nobody(tent):
    stranger, ada = tent.served.get("/sit/1", None), tent.player("Ada").get("/sit/1")

    assert (stranger.status, stranger.headers["Set-Cookie"]) == (200, None)
    assert (ada.headers["Location"], tent.seated) == ("/player?seat=1", {})


def test_neither_the_journal_nor_the_diagnostics_hold_a_pass(tent_with):
    tent = tent_with(supervision=Supervision(restart=pytest.fail))
    own = tent.served.pass_of("Ada")
    tent.tablet(1).dial(1, own["number"])
    assert tent.player("Ada").press(1, "Devotion", "declare").status == 200

    with zipfile.ZipFile(io.BytesIO(tent.served.get("/api/diagnostics.zip").body)) as bundle:
        written = repr([*tent.served.table.journal.after(0), *map(bundle.read, bundle.namelist())])

    assert own["key"] not in written
    assert f'"{own["number"]}"' not in written


def test_a_damaged_file_of_passes_is_left_alone_and_refs_seat_by_hand(tent):
    ada, file = tent.player("Ada"), tent.served.service.settings.data / "passes.json"
    tent.served.stop()
    file.write_text("{")
    tent.served.start()

    assert ada.sit(1).status == 401
    assert "by hand" in tent.served.get("/api/passes").json["error"]
    assert tent.command("seat", seat=1, character="Ada")["result"] == "done"
    assert [each.status for each in tent.served.service.checks.all() if each.name == "Passes"] == ["trouble"]
    assert file.read_text() == "{"


def test_passes_carry_over_to_the_next_event_and_a_lost_one_stays_lost(supervise):
    table = supervise()
    name, lost = next(iter(table.get("/api/passes").json.items()))
    table.post("/api/commands", {"do": "replace_pass", "character": name})
    passes = table.get("/api/passes").json

    table.restart_by("/ref/care/new-event")

    eventually(lambda: fetch(table.port, "GET", "/api/player", token=passes[name]["key"]).status == 200)
    assert table.get("/api/passes").json == passes
    assert fetch(table.port, "GET", "/api/player", token=lost["key"]).status == 401
