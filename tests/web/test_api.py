def test_a_move_is_judged_stored_and_still_there_after_a_restart(served):
    outcome = served.command("attune", city="rome", concept="devotion")
    served.restart()

    assert (outcome["result"], outcome["cost"]) == ("success", 1)
    assert served.get("/api/state").json["attunements"] == {"Rome": "Devotion"}
