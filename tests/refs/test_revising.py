"""Sending a board's files again while the event runs: only what the writers changed is changed."""

import io
import zipfile

import pytest

from pi_app.boards.upload import zipped
from pi_app.games.attunement.board import RosterEntry, Route
from tests.boards.folders import SMALL, offer, saved

ROAD = Route.between("Rome", "Cádiz", "land")


@pytest.fixture
def playing(serve, tmp_path):
    """Geo has a stake waiting, a road has been built and a Wonder has moved."""
    served = serve(board=saved(tmp_path / "small", SMALL))
    served.command("grant", character="Geo", skills=["Purity"])
    served.command("seat", seat=1, character="Geo")
    served.command("attune", city="Rome", concept="Purity", by="Geo")
    served.command("route", change="create", kind="land", **{"from": "Rome", "to": "Cádiz"})
    served.command("wonder", wonder="Rome", status="neutral", sign="Leo")
    served.command("stake", seat=1, concept="Purity")
    return served


def downloaded(served):
    with zipfile.ZipFile(io.BytesIO(served.get("/ref/board/board.zip").body)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def adopt(served, files, **options):
    review = offer(served, files, **options).json
    assert served.post("/ref/board/adopt", review).status == 200
    return review


def test_a_zip_with_one_more_roster_row_changes_nothing_else(playing):
    before, files = playing.state, downloaded(playing)
    files["roster.csv"] += "Ada,Rome,,Passion\r\n"

    review = adopt(playing, {"board.zip": zipped(files)})

    assert (review["differences"], review["effects"]) == (["Characters on the roster added: Ada."], [])
    state = playing.state
    assert (list(state.stakes), state.stakes) == ([1], before.stakes)
    assert (state.printed, state.board.routes) == (before.printed, before.board.routes)
    assert (state.printed.wonders["Rome"].sign, state.board.wonders["Rome"].sign) == ("Gemini", "Leo")


def test_the_writers_route_is_printed_and_the_players_road_is_not(playing):
    files = downloaded(playing)
    files["routes.csv"] += "Rome,Thugga,land\r\n"

    review = adopt(playing, files)

    assert review["effects"] == ["Reprint the map."]
    assert set(playing.state.board.routes) - set(playing.state.printed.routes) == {ROAD}
    assert Route.between("Rome", "Thugga", "land") in playing.state.printed.routes


@pytest.mark.parametrize("keep", [True, False])
def test_files_from_before_the_event_undo_play_only_if_the_ref_says_so(playing, keep):
    review = adopt(playing, SMALL, keep={"play": keep})

    assert review["played"][0] == "Routes added: Cádiz–Rome by land."
    assert (ROAD in playing.state.board.routes, bool(review["differences"])) == (keep, not keep)


def test_the_review_says_all_that_players_would_lose_and_each_rule_that_would_change(playing):
    files = downloaded(playing)
    files = {name: text.replace("Purity", "Piety") for name, text in files.items()}
    files["rules.toml"] = files["rules.toml"].replace("road_cost = 75", "road_cost = 20")

    review = offer(playing, files).json

    assert "House rule: road cost from 75 to 20." in review["differences"]
    assert review["cleared"] == ["Rome"]
    assert review["effects"] == [
        "The stake of Geo at seat 1 will be withdrawn.",
        "Purity can no longer be used by Geo.",
        "Reprint the stickers for Piety, the slips for Piety, the Road slip and the ref’s crib.",
    ]


def test_a_late_namesake_gives_both_their_ids_and_the_first_keeps_everything(playing):
    adopt(playing, {"list.csv": "id,name\n7,Geo\n"})
    first_pass = playing.pass_of("Geo")

    review = adopt(playing, {"late.csv": "id,name,elements\n8,Geo,Fire\n"})

    state = playing.state
    assert review["effects"] == ["Geo will be called Geo (7), and keeps everything."]
    assert sorted(state.board.roster) == ["Geo (7)", "Geo (8)", "Zoë"]
    assert (state.characters["Geo (7)"].skills, state.seated[1], state.stakes[1].character) == (
        ("Purity",),
        "Geo (7)",
        "Geo (7)",
    )
    assert playing.pass_of("Geo (7)") == first_pass


def test_a_column_that_a_later_sheet_lacks_keeps_its_values_and_a_blank_cell_clears_one(playing):
    adopt(playing, {"list.csv": "id,name,blood,elements\n7,Geo,Punic,Fire\n"})

    adopt(playing, {"late.csv": "name,blood\nGeo,\nAda,Roman\n"})

    assert playing.state.board.roster["Geo"] == RosterEntry(("Liminality",), "Carthage", id="7", elements=("Fire",))
