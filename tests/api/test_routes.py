import http.client
import json
from contextlib import closing, contextmanager

import pytest

from pi_app.web import streams
from tests.support.tables import PATIENCE, eventually


@contextmanager
def stream(served, path, holder="ref", **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", served.port, timeout=PATIENCE)) as connection:
        connection.request(
            "GET", path, headers={"Authorization": f"Bearer {served.service.keys.tokens[holder]}", **headers}
        )
        with connection.getresponse() as response:
            yield response


def next_event(response):
    line = next(line for line in response if line.startswith(b"id: "))
    return int(line[4:]), json.loads(response.readline().removeprefix(b"data: "))


def test_a_move_is_judged_stored_and_still_there_after_a_restart(served):
    assert served.get("/api/state").json["seq"] == 0

    outcome = served.command("attune", city="rome", concept="devotion")
    served.restart()

    state = served.get("/api/state").json
    assert (outcome["result"], outcome["cost"]) == ("success", 1)
    assert (state["attunements"], state["streak"], state["seq"]) == ({"Rome": "Devotion"}, 0, 1)


@pytest.mark.parametrize(
    ("body", "status"),
    [(b"{", 400), ({"do": "fly"}, 400), ({"do": "undo"}, 422), (b" " * 300_000, 413)],
    ids=["not JSON", "unknown", "against the rules", "too large"],
)
def test_a_refusal_is_a_4xx_with_the_keys_of_an_outcome(served, body, status):
    reply = served.post("/api/commands", body)

    assert (reply.status, reply.json["result"], reply.json["cost"], reply.json["streak"]) == (status, "refused", 0, 0)
    assert reply.json["error"].endswith(".")


def test_events_come_one_for_each_logged_command_from_the_last_event_id(served):
    for level in (1, 2):
        served.command("boost", level=level)

    with stream(served, "/api/events", **{"Last-Event-ID": "1"}) as resumed, stream(served, "/api/events") as fresh:
        served.command("fly")
        served.command("undo")

        assert [next_event(resumed)[0], next_event(resumed)[0]] == [2, 3]
        seq, entry = next_event(fresh)
    assert (seq, entry["command"]["do"], entry["undoes"], entry["actor"]) == (3, "undo", 2, {"role": "ref"})
    assert served.get("/api/events", **{"Last-Event-ID": "soon"}).status == 400


def test_onlookers_streams_are_capped_and_never_crowd_out_a_seat_or_a_ref(serve, monkeypatch):
    monkeypatch.setitem(streams.MOST_STREAMS, "public", 1)
    served = serve()

    with stream(served, "/public/live"):
        assert served.get("/public/live", None).status == 503
        assert served.get("/api/seats/1/live", "seat1").status == 200
        assert served.get("/ref/live").status == 200

    assert eventually(lambda: served.get("/public/live", None).status == 200)


def test_a_seat_picks_an_option_once_and_only_on_the_screen_that_it_saw(served):
    served.command("grant", character="Geo", skills=["Devotion"])
    served.command("seat", seat=3, character="Geo")
    shown = served.get("/api/seats/3", "seat3").json
    press = {"revision": shown["revision"], "option": "Devotion"}
    assert (shown["over"], shown["options"][0]) == (False, {"id": "Devotion", "label": "Devotion", "meta": False})

    assert served.post("/api/seats/3", press | {"option": "Purity"}, "seat3").status == 400
    assert served.post("/api/seats/3", press, "seat3").status == 200
    assert served.post("/api/seats/3", press, "seat3").status == 409
    served.restart()
    assert served.post("/api/seats/3", press, "seat3").status == 409
    assert served.get("/api/seats/9").status == 404


def test_the_history_is_searched_by_any_words_newest_first(served):
    served.command("attune", city="Rome", concept="Devotion")
    served.command("attune", city="Thugga", concept="Devotion")
    served.command("dismiss", cards=[1])
    served.command("undo")

    def found(query):
        return [(entry["seq"], entry["undone"]) for entry in served.get(f"/api/history?{query}").json["entries"]]

    assert found("") == [(4, False), (2, True), (1, False)]
    assert found("q=FAILURE+thug") == [(2, True)]
    assert found("q=devotion&before=2") == [(1, False)]
    assert found("q=%27%3B+DROP+TABLE") == []


def test_a_refs_phone_dates_the_entries(served):
    served.post("/ref/clock", {"wall": 1_800_000_000})
    served.command("boost", level=1)

    assert served.table.journal.entry(1).wall > 1_700_000_000
    assert served.post("/ref/clock", {"wall": 0}).status == 400


def test_a_board_adopted_without_its_picture_leaves_the_refs_page_working(served):
    board = served.get("/api/board").json

    assert served.command("adopt", board=board | {"artwork": {}})["code"] == "bad_board"
    served.command("adopt", board=board | {"artwork": board["artwork"] | {"picture": "never stored"}})

    assert b'"undo":{"seq":1' in served.get("/ref/live").body
