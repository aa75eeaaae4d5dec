"""A new event keeps what the writers set up, and resets only play."""

import io
import zipfile

import msgspec
import pytest
from msgspec.structs import replace

from pi_app.games.attunement.board import Concept, RosterEntry, Route, Texts
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.state import State
from pi_app.service.opening import begin_next_event, open_table
from pi_app.table.journal import Journal
from tests.boards.folders import offer
from tests.support.tables import command, table_in_memory

CORRECTED_ROUTE = Route.between("Rome", "Giza", "sea")


@pytest.fixture
def next_event(tmp_path):
    def begin(table):
        begin_next_event(table, journal := Journal.in_memory(), tmp_path)
        return open_table(journal, None)

    return begin


def state_of(table):
    return table.snapshot.state(GAME)


def revised_by_the_writers(board):
    concepts = board.concepts | {
        "Hope": Concept("Air", True, "teal", "#008080", "Ho"),
        "Devotion": replace(board.concepts["Devotion"], sticker="rose", colour="#ff0080"),
        "Savagery": replace(board.concepts["Savagery"], glyph="Sv"),
    }
    return replace(
        board,
        concepts=concepts,
        roster={"Nefru": RosterEntry(("Hope",))},
        texts=Texts({"Hope": "You feel lighter."}),
        routes=tuple(sorted((*board.routes, CORRECTED_ROUTE))),
        cities=board.cities | {"Ostia": replace(board.cities["Ostia"], aliases=("Portus",))},
        wonders=board.wonders | {"Rome": replace(board.wonders["Rome"], title="The Arena")},
    )


def upload(table, board):
    assert command(table, "adopt", board=msgspec.to_builtins(board), same_map=True)["result"] == "done"


def play(table):
    for do, fields in [
        ("grant", {"character": "Geo", "skills": ["Devotion"]}),
        ("attune", {"city": "Rome", "concept": "Devotion"}),
        ("road", {"change": "create", "from": "Rome", "to": "Babylon"}),
        ("route", {"change": "destroy", "from": "Lambaesis", "to": "Thugga"}),
        ("wonder", {"wonder": "Rome", "status": "exclude", "titan": "Kronos"}),
        ("link", {"change": "destroy", "from": "Rome", "to": "Giza"}),
        ("annex", {"city": "Ostia", "magisterium": "Egypt"}),
        ("allow", {"magisterium": "Egypt", "concepts": ["Purity"]}),
        ("make_available", {"concept": "Savagery"}),
    ]:
        assert command(table, do, **fields)["result"] != "refused"


def test_uploads_made_in_the_midst_of_play_are_kept_without_the_play(next_event):
    table = table_in_memory()
    printed = state_of(table).printed
    play(table)
    upload(table, revised_by_the_writers(state_of(table).board))
    command(table, "house_rules", attune_cost=3, ladder={"bead_pull": None})
    expected = State(printed, revised_by_the_writers(printed), state_of(table).house_rules)

    second = next_event(table)
    assert state_of(second) == expected

    play(second)
    assert state_of(next_event(second)) == expected


def test_a_downloaded_board_that_was_edited_and_sent_back_is_kept_without_the_play(served, next_event):
    printed = served.state.printed
    play(served.table)
    with zipfile.ZipFile(io.BytesIO(served.get("/ref/board/board.zip").body)) as download:
        files = {name: download.read(name).decode() for name in download.namelist() if name.endswith(".csv")}
    files["concepts.csv"] = files["concepts.csv"].replace("#ff80c0", "#ff0080") + "Hope,Air,yes,teal,#008080,Ho\r\n"
    files["roster.csv"] += "Nefru,Egypt,,Hope\r\n"
    files["routes.csv"] += "Rome,Giza,sea\r\n"
    review = offer(served, files | {"rules.toml": "attune_cost = 3"}).json
    assert served.post("/ref/board/adopt", review).status == 200

    state = state_of(next_event(served.table))

    assert (state.board.roster["Nefru"].concepts, state.board.concepts["Devotion"].colour) == (("Hope",), "#ff0080")
    assert set(state.board.routes) == {*printed.routes, CORRECTED_ROUTE}
    assert (state.board.wonders, state.board.cities) == (printed.wonders, printed.cities)
    assert (state.house_rules.attune_cost, state.board.concepts["Savagery"].available) == (3, False)


def test_an_upload_that_was_undone_is_not_kept(next_event):
    table = table_in_memory()
    printed = state_of(table).printed
    upload(table, revised_by_the_writers(printed))
    command(table, "undo")

    assert state_of(next_event(table)).board == printed


def test_past_events_are_listed_by_name_and_the_new_one_starts_its_checklist_afresh(supervise, small_board):
    table = supervise(board=small_board)
    table.post("/api/setup/event", {"name": "Summer Annual", "time_zone": "Europe/London"})
    table.post("/api/setup/skip", {"step": "gameops"})

    table.restart_by("/ref/care/new-event")

    setup = table.get("/api/setup").json
    assert setup["event"] == {"name": "", "time_zone": "Europe/London"}
    assert "skipped" not in {step["status"] for step in setup["steps"]}
    assert [(each["place"], each["event"]) for each in table.get("/ref/care/backups").json] == [
        ("Past event", "Summer Annual")
    ]
    table.restart_by("/ref/care/restore", {"backup": "event-0001"})
    assert table.service.event.name == "Summer Annual"
