"""The simulated Saturday night, and that its audit can fail."""

import csv
from collections import deque
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from playwright.sync_api import expect

from pi_app.games.attunement.ledger import LedgerLine
from pi_app.games.attunement.state import Move
from pi_app.games.interface import SEATS, Result
from pi_app.service.settings import Settings
from pi_app.simulator.evening import routes
from pi_app.simulator.evening.audit import Errors, Purse, audit
from pi_app.simulator.evening.evening import REFS, Evening
from pi_app.web.routing import register
from tests.benchmarks.evening import hold, with_lasting_keys, without_since
from tests.support.browser import LAPTOP
from tests.support.tables import fetch


def test_an_evening_of_200_players_doubles_loses_and_leaks_nothing(tmp_path):
    with Evening(Settings(tmp_path), seed=1) as evening:
        deque(evening.play(), maxlen=0)
        report, service = evening.report(), evening.venue.service
        export = fetch(service.port, "GET", "/gameops/export/characters.csv", token=service.keys.tokens["ref"])
        _, ledger = service.ledgers.lines()

    assert report.errors == Errors()
    assert report.gone == 200
    assert report.seated + report.incidents["passed_over"] >= 195
    assert all(report.incidents.values()), report.incidents
    assert evening.venue.chairs.keys() == set(SEATS)
    assert {line.ref for line in ledger if line.move} == set(REFS)
    assert not any(card.owes for card in evening.venue.state.cards)
    rows = csv.DictReader(export.body.decode("utf-8-sig").splitlines())
    assert sum(int(row["moves"]) for row in rows) == report.moves > 300


def test_a_table_without_its_safeguards_fails_the_evening(tmp_path):
    with without_since(), with_lasting_keys():
        errors = hold(tmp_path, seed=1, players=20).errors

    assert min(errors.moves_doubled, errors.coins_wrong, errors.seats_intruded) > 0


def test_the_audit_counts_a_lost_move_and_the_coin_that_was_taken_for_it():
    move = Move(1, 0, "attune", Result.SUCCESS, 1, ("Rome",), ("Purity",), "Ada")
    ledger = [LedgerLine(1, 0, None, None, "move", "Ada", "", drachma=1, quintessence={"Air": 4}, move=move)]
    purse = Purse([("Rome", "Purity"), ("Giza", "Purity")], paid=2, quintessence=8)

    assert audit({"Ada": purse}, ledger) == Errors(moves_lost=1, coins_wrong=1, quintessence_wrong=4)


@pytest.fixture
def evenings(monkeypatch):
    """The evenings that the demo has set up, each short and fast."""
    made = []

    def short_evening(*args, **kwargs):
        made.append(Evening(*args, **kwargs, players=6))
        return made[-1]

    monkeypatch.setattr(routes, "Evening", short_evening)
    monkeypatch.setattr(routes, "SPEED", 200)
    return made


@pytest.fixture
def demo(serve, evenings):
    return serve(extra=lambda service: register(service.app, routes.StartEveningRoutes(service)))


def test_the_demo_plays_an_evening_on_a_table_of_its_own(demo, visit):
    first, second = (demo.post("/demo/evening", {}).json for _ in range(2))
    page = visit(f"http://127.0.0.1:{first['port']}{first['path']}", LAPTOP)

    assert first == second
    expect(page.get_by_role("status")).to_contain_text("All over", timeout=120_000)
    expect(page.locator(".counts .right")).to_have_text(["0"] * 5)
    assert demo.table.snapshot.seq == 0


def test_the_evening_begins_once_and_only_when_somebody_watches(demo, evenings, monkeypatch):
    begun = []
    monkeypatch.setattr(demo.service.workers, "start", lambda name, _: begun.append(name))

    port = demo.post("/demo/evening", {}).json["port"]
    assert begun == []

    for _ in range(2):
        fetch(port, "HEAD", "/demo/evening/live", token=evenings[0].venue.service.keys.tokens["ref"])
    assert begun == ["evening"]


def test_a_visitor_who_asks_during_the_power_cut_is_answered_when_it_ends(demo, evenings):
    before = demo.post("/demo/evening", {}).json
    venue = evenings[0].venue
    venue.power_off()

    with ThreadPoolExecutor() as pool:
        asked = pool.submit(demo.post, "/demo/evening", {})
        answered_early, _ = wait([asked], timeout=0.2)
        venue.power_on()

    assert not answered_early
    assert asked.result().json == before
