"""The forecast on a running table."""

import pytest
from playwright.sync_api import expect

from tests.support.every_page import findings
from tests.support.tables import REPLY_PATIENCE, eventually

FORECAST_MS = REPLY_PATIENCE * 1000
ENDLESS = {"scenario": {"moves": 20_000, "runs": 10}}


@pytest.fixture
def served(serve, small_board):
    return serve(board=small_board)


def test_a_writer_tries_the_rule_that_closes_an_exploit_and_adopts_it(served, visit):
    page = visit(served.url("/ref/forecast", "ref"))
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Moves", exact=True).fill("60")
    page.get_by_label("Runs").fill("2")

    page.get_by_role("button", name="Forecast").tap()
    page.get_by_role("button", name="Try: Cap an oscillation's reward at 21").tap(timeout=FORECAST_MS)

    table, trial = page.locator(".exploits.series-0"), page.locator(".exploits.series-1")
    expect(trial).to_contain_text("The best chain found pays 21", timeout=FORECAST_MS)
    expect(trial).not_to_contain_text("The long chain")
    expect(table).to_contain_text("The long chain")
    assert findings(page) == []
    assert served.table.snapshot.seq == 0

    page.get_by_role("button", name="Make the trial's rules the table's").tap()

    expect(page.get_by_role("status")).to_contain_text("The table now plays by the trial's rules. Reprint the ref")
    assert served.state.house_rules.oscillation_reward_cap == 21


def test_play_goes_on_during_a_forecast_which_can_be_stopped(served):
    assert served.post("/api/forecast", ENDLESS).json["status"]["progress"] == 0

    assert served.post("/api/forecast", ENDLESS).status == 429
    assert served.command("attune", city="Giza", concept="Passion")["result"] == "success"
    assert served.post("/api/forecast/stop").json["status"] == {"progress": None, "forecasts": [], "error": None}

    served.post("/api/forecast", {"scenario": {"moves": 5, "runs": 1}})
    [forecast] = eventually(lambda: served.get("/api/forecast").json["status"]["forecasts"])
    assert forecast["scenario"]["moves"] == 5


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        ({"scenario": {"moves": 20_000, "runs": 11}}, "too_large"),
        ({"scenario": {"players": 0}}, "bad_json"),
        ({"trial": {"attune_cost": -1}}, "bad_json"),
    ],
)
def test_what_cannot_be_forecast_is_refused_at_once(served, asked, code):
    assert served.post("/api/forecast", asked).json["code"] == code
