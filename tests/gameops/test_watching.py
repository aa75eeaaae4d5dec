"""What GameOps sees of a table beyond its streak: pictures, people, deeds and changes to trade."""

from random import Random

import pytest

from pi_app.gameops.deeds import Deed
from pi_app.gameops.pictures import PIECE_BYTES
from pi_app.gameops.presence import PRESENT_SECONDS, Viewer
from tests.support.tables import eventually


def test_a_road_and_a_new_link_each_raise_a_notice_and_stay_listed(monitor, give):
    give("road", change="create", **{"from": "Rome", "to": "Thugga"})
    give("link", change="create", **{"from": "Rome", "to": "Carthage"})

    road, link = monitor.alerts.all()
    assert "the road from Rome to Thugga is built" in road.text
    assert ("newly linked" in link.text, link.call, road.call) == (True, False, False)
    assert monitor.play_stats().trade_changes == ("New land route: Rome to Thugga", "New link: Carthage and Rome")

    give("undo")
    assert monitor.alerts.all()[1].stage == "retracted"
    assert len(monitor.play_stats().trade_changes) == 1


def test_a_deed_that_was_handed_over_stays_listed_when_its_claim_is_undone(monitor, give):
    give("claim", city="Assur", by="Geo")
    assert monitor.summary().deeds == (Deed("Assur", "Geo"),)

    monitor.tick_deed("north", "Assur", "Geo")
    monitor.tick_deed("north", "Rome", "Nobody")
    give("undo")

    assert monitor.summary().deeds == (Deed("Assur", None, given_to="Geo"),)
    monitor.tick_deed("north", "Assur", None)
    assert monitor.summary().deeds == ()


def test_a_watcher_who_stops_reporting_is_no_longer_shown(monitor, time):
    monitor.watchers.report("laptop", [Viewer("Amy", audible=True)])
    monitor.watchers.report("phone", [Viewer("Amy")])
    assert monitor.for_refs().watchers == (Viewer("Amy", audible=True),)

    time.advance(PRESENT_SECONDS)

    assert monitor.for_refs().watchers == ()


@pytest.fixture
def photograph(monkeypatch):
    """It stands for the camera's picture, and crosses the broker in several pieces."""
    from pi_app.service import adapters

    picture, real = Random(0).randbytes(5 * PIECE_BYTES), adapters.pictures_for_gameops
    monkeypatch.setattr(
        "pi_app.service.service.pictures_for_gameops", lambda *parts: {**real(*parts), "camera.jpg": lambda: picture}
    )
    return picture


def test_the_console_fetches_the_map_and_the_cameras_picture(mosquitto, console, serve, photograph):
    north = serve(mosquitto.folder_of("north"))
    console.heard("north")

    assert console.get("/gameops/pictures/camera.jpg?table=north").body == photograph
    assert console.get("/gameops/pictures/map.svg?table=north").body == north.get("/public/map.svg").body
    assert console.get("/gameops/pictures/layout.json?table=north").json == north.get("/api/chart").json

    north.stop()
    eventually(lambda: console.status("north").lost)
    assert console.get("/gameops/pictures/camera.jpg?table=north").json["error"] == "north is lost."


def test_the_console_shows_the_shift_and_its_tick_waits_for_a_table_that_is_off(mosquitto, console, serve):
    north = serve(mosquitto.folder_of("north"))
    north.post("/ref/present", {"page": "phone"})
    north.command("claim", city="Assur", by="Geo")
    north.command("pause", paused=True)
    eventually(lambda: console.heard("north").paused)
    assert console.summary("north").shift.refs == ("A ref",)
    assert console.get("/gameops/pictures/camera.jpg").json["error"] == "This table has no camera."
    north.stop()

    console.post("/gameops/deeds", {"table": "north", "city": "Assur", "given_to": "Geo"})
    console.stop()
    console.start()
    north.start()

    eventually(lambda: north.get("/gameops/detail").json["vitals"]["deeds"][0]["given_to"] == "Geo")
