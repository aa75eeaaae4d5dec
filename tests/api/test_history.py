import pytest

from pi_app.api import history
from pi_app.games.interface import Actor, Role
from tests.support.tables import FakeTime

EVENING = 1_781_380_800  # 20:00 UTC on 13 June 2026.


@pytest.fixture
def time():
    return FakeTime()


@pytest.fixture
def served(serve, small_board, time):
    served = serve(board=small_board, clock=time.clock())
    served.command("grant", character="Geo", skills=["Devotion", "Passion"])
    return served


def attune(city, concept, **fields):
    return {"do": "attune", "city": city, "concept": concept, **fields}


def amend(served, replacement, **fields):
    return served.command("amend", reason="a slip", **{"with": replacement}, **fields)["seq"]


def found(served, query):
    return [entry["seq"] for entry in served.get(f"/api/history?{query}").json["entries"]]


def row(served, seq):
    return served.get(f"/api/history/{seq}").json["entry"]


def marks(served, seq):
    return [(mark["mark"], mark["seq"]) for mark in row(served, seq)["marks"]]


def test_the_search_finds_moves_from_paper_cities_that_paid_elements_and_faults(served):
    paper = served.command("batch", moves=[attune("Melita", "Passion", by="Geo"), attune("Kor", "Purity")])["seq"]
    served.command(**attune("Thugga", "Devotion"))
    paying = served.command(**attune("Lambaesis", "Passion"))["seq"]

    assert found(served, "q=kor+purity") == found(served, "q=forbidden") == found(served, "q=failure") == [paper]
    assert found(served, "q=thugga+lambaesis") == found(served, "q=air") == [paying]
    assert found(served, "q=geo") == [paper, 1]


def test_the_search_matches_only_the_beginnings_of_words(served):
    for name in ("Euash", "Asha", "Mar-Élan"):
        served.command("grant", character=name, skills=["Passion"])
    served.command("note", character="Euash", text="Aspardana")

    assert found(served, "q=asha") == [3]
    assert found(served, "q=marelan") == found(served, "q=MAR-ELAN") == found(served, "q=elan") == [4]
    assert found(served, "q=euash:+aspar") == [5]


def test_entries_are_filtered_by_character_city_ref_and_kind(served):
    served.command("grant", character="George", skills=["Passion"])
    served.table.answer('{"do": "attune", "city": "Nile 1", "concept": "Passion"}', Actor(Role.REF, name="Maya"))
    served.command("batch", moves=[attune("Nile 10", "Passion", by="George")])
    served.command("open_channels", caster="geo", target="Newcomer", same_blood=True, elements=["Air"])

    assert found(served, "character=geo") == [5, 1]
    assert found(served, "city=nile+1") == found(served, "ref=maya") == [3]
    assert found(served, "kind=attune") == [4, 3]
    assert found(served, "kind=grant,batch&character=George") == [4, 2]
    assert served.get("/api/history/refs").json == {"refs": ["Maya", "ref"]}


def test_a_characters_entries_follow_them_through_a_rename(served):
    served.command("rename", character="Geo", to="George")
    served.command("grant", character="Geo", skills=["Purity"])

    assert found(served, "character=George") == [2, 1]
    assert found(served, "character=Geo") == [3, 2]


def test_times_are_asked_for_in_the_events_zone(served, time):
    served.service.event.set("Midsummer", "Europe/London")
    served.post("/ref/clock", {"wall": EVENING})
    for level in (1, 2, 3):
        served.command("boost", level=level)
        time.advance(3600)

    assert found(served, "from=2026-06-13T21:30") == [4, 3]
    assert found(served, "from=2026-06-13T21:30&until=2026-06-13T21:30Z") == [3]
    assert served.get("/api/history").json["zone"] == "Europe/London"
    assert served.get("/api/history?from=teatime").status == 400


def test_an_amended_entry_keeps_its_original_and_says_who_changed_it_and_why(served):
    wrong = served.command(**attune("Giza", "Passion"))["seq"]
    later = served.command(**attune("Thugga", "Devotion"))["seq"]

    amendment = amend(served, attune("Melita", "Passion"), target=wrong)

    entry = row(served, wrong)
    assert (entry["command"]["city"], entry["now"]["command"]["city"]) == ("Giza", "Melita")
    assert entry["marks"] == [{"mark": "amended", "seq": amendment, "by": "ref", "wall": None, "reason": "a slip"}]
    [mark] = row(served, later)["marks"]
    assert (mark["mark"], mark["was"][:7], mark["now"][:7]) == ("rejudged", "failure", "success")
    assert found(served, "city=Giza") == found(served, "city=Melita") == [amendment, wrong]
    assert row(served, amendment)["amends"] == [wrong]

    undo = served.command("undo")["seq"]
    assert (marks(served, wrong), marks(served, amendment)) == ([], [("undone", undo)])
    assert "now" not in row(served, wrong)


def test_with_verdicts_kept_the_entry_still_stands_as_the_right_command(served):
    wrong = served.command(**attune("Giza", "Passion"))["seq"]

    amend(served, attune("Melita", "Passion"), target=wrong, keep_verdicts=True)

    entry = row(served, wrong)
    assert (entry["now"]["command"]["city"], entry["marks"][0]["verdicts_kept"]) == ("Melita", True)


def test_voided_dropped_restored_and_redone_entries_are_marked(served):
    move = served.command(**attune("Melita", "Passion", by="Geo"))["seq"]
    voiding = amend(served, None, target=1)
    assert (marks(served, 1), marks(served, move)) == ([("voided", voiding)], [("dropped", voiding)])
    assert row(served, 1)["now"]["command"] is None

    restoring = amend(served, None, target=voiding)
    assert marks(served, 1) == [("voided", voiding), ("restored", restoring)]

    served.command("undo")
    served.command("redo", target=restoring)
    assert row(served, restoring)["redone"]


def test_an_inserted_command_is_listed_in_its_place_and_goes_by_its_amendments_seq(served):
    served.command(**attune("Thugga", "Devotion"))
    inserting = amend(served, attune("Giza", "Passion"), after=1)
    amend(served, attune("Melita", "Passion"), target=inserting)

    assert found(served, "") == [4, 3, 2, 1]
    assert found(served, "inserted=1") == [4, 3, 2, inserting, 1]
    entry = row(served, inserting)
    assert (entry["command"]["city"], entry["now"]["command"]["city"], entry["follows"]) == ("Giza", "Melita", 1)
    assert row(served, 4)["follows"] == 2

    voiding = amend(served, None, target=inserting)
    assert marks(served, inserting) == [("inserted", 3), ("amended", 4), ("voided", voiding)]
    assert served.state.attunements == {}


def test_pages_join_up_with_nothing_lost_or_repeated(served, monkeypatch):
    monkeypatch.setattr(history, "PAGE", 2)
    for level in (1, 2, 3):
        served.command("boost", level=level)
    for city in ("Giza", "Delos"):
        amend(served, attune(city, "Devotion"), after=4)

    seqs, before = [], ""
    while before is not None:
        page = served.get(f"/api/history?inserted=1&before={before}").json
        seqs, before = seqs + [entry["seq"] for entry in page["entries"]], page["next"]

    assert seqs == [6, 5, 6, 5, 4, 3, 2, 1]


def test_a_story_games_history_is_searched_too_and_is_not_the_maps(served):
    started = served.command("start", game="atlantis", seats=[1, 2, 3])

    assert found(served, f"game=atlantis&q={started['summary'].split()[0]}") == [started["seq"]]
    assert [served.get(f"/api/history/{seq}").status for seq in (0, started["seq"], 10**30)] == [404] * 3
