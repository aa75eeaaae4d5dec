import pytest


@pytest.fixture
def served(serve, small_board):
    """Geo has made two moves, and the second earned 4 Air when the box had 1."""
    served = serve(board=small_board)
    served.command("grant", character="Geo", skills=["Devotion", "Passion"])
    served.command("correct", cities={"Melita": "Passion"})
    served.command("attune", city="Thugga", concept="Devotion", by="Geo")
    served.command("count", drachma=20, quintessence={"Air": 1})
    served.command("attune", city="Lambaesis", concept="Passion", by="Geo")
    return served


def ledger(served, name="geo"):
    return served.get(f"/api/ledger?character={name}").json["ledger"]


def box(served):
    return {stock.pop("what"): stock for stock in served.get("/api/cash-box").json["box"]}


def test_a_ledger_has_running_totals_and_explains_each_payout(served):
    moves = [each for each in ledger(served)["lines"] if each["line"]["move"]]

    assert [(each["total"]["drachma"], each["total"]["quintessence"]) for each in moves] == [(1, {}), (2, {"Air": 4})]
    assert "Thugga: 2 routes × 2, its first payout" in moves[1]["line"]["move"]["why"]


@pytest.mark.parametrize(("waive", "handed"), [(False, 4), (True, 1)])
def test_what_is_owed_stands_apart_until_it_is_settled_or_waived(served, waive, handed):
    before = ledger(served)
    assert (before["handed"], before["owed"]["quintessence"]) == ({"Air": 1}, {"Air": 3})

    served.command("count", quintessence={"Air": 50})
    served.command("settle", character="Geo", waive=waive)

    after = ledger(served)
    assert (after["handed"], after["owed"]["quintessence"], after["paid"]) == ({"Air": handed}, {}, 2)
    assert box(served)["Air"]["event"] == -handed


def test_the_players_lines_hold_no_formula_fault_boost_or_reason(served):
    served.command("boost", level=1, character="Geo")
    served.command("attune", city="Kor", concept="Passion", by="Geo")
    served.command("adjust", character="Geo", drachma=1, reason="it was only forbidden by my slip")

    lines = ledger(served)["for_player"]

    assert [(line["text"], line["result"], line["drachma"]) for line in lines] == [
        ("Thugga to Devotion", "success", 1),
        ("Lambaesis to Passion", "success", 1),
        ("Kor to Passion", "failure", 1),
        ("Put right by a ref", None, -1),
    ]
    assert lines[1].keys() == {"at", "wall", "text", "result", "drachma", "credit", "quintessence", "blood"}


def test_moves_with_no_character_have_a_ledger_and_an_unknown_name_has_none(served):
    served.command("attune", city="Giza", concept="Devotion")

    assert ledger(served, "")["total"]["moves"] == 1
    assert "Did you mean Geo?" in served.get("/api/ledger?character=Goe").json["error"]


def test_the_box_is_known_for_the_event_and_since_its_last_count(served):
    served.command("prepay", character="Geo", drachma=5)
    served.command("owe", character="Geo", drachma=-1)

    stocks = box(served)

    assert stocks["drachma"] == {"event": 6, "owed": -1, "counted": 20, "minutes_ago": 0, "left": 25, "low": False}
    assert stocks["Air"] == {"event": -1, "owed": 3, "counted": 1, "minutes_ago": 0, "left": 0, "low": True}
    assert (stocks["Fire"]["left"], "Any" in stocks) == (None, False)
