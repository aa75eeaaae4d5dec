"""A table or a console of release 0.1.0 works with this one. The fixtures are what it sent through a broker."""

import json
from contextlib import ExitStack
from pathlib import Path

import pytest

from pi_app.gameops.broker import Broker, BrokerSettings
from pi_app.service.settings import Settings
from tests.gameops.rig import fail, texts_of
from tests.support.tables import eventually

SENT = {path.stem: path.read_bytes() for path in (Path(__file__).parents[1] / "fixtures/format-1/mqtt").iterdir()}


@pytest.fixture
def released(mosquitto):
    """`released(user, topic)` connects in the old program's place. It gives the broker, and what it last heard."""

    def connect(user, topic):
        folder, heard = mosquitto.folder_of(user), {}
        broker = Broker(Settings(folder).section("broker", BrokerSettings), folder)
        cleanup.enter_context(broker.connected([topic], lambda each: heard.update({each.subject: each}), lambda: None))
        eventually(lambda: broker.trouble is None)
        return broker, heard

    with ExitStack() as cleanup:
        yield connect


def differences(then, now, path=""):
    """Where `now` lacks a key of `then`, or has a value of another type."""
    if isinstance(then, dict) and isinstance(now, dict):
        missing = [f"{path}.{key}" for key in then.keys() - now.keys()]
        return missing + [
            each for key in then.keys() & now for each in differences(then[key], now[key], f"{path}.{key}")
        ]
    if isinstance(then, list) and isinstance(now, list):
        return [each for pair in zip(then, now, strict=False) for each in differences(*pair, f"{path}[]")]
    return [] if type(then) is type(now) or None in (then, now) else [path]


def test_the_console_shows_and_answers_a_released_table_and_says_what_it_lacks(released, console):
    broker, heard = released("north", "north/answers")
    eventually(lambda: console.monitor.overview().trouble is None)
    broker.publish("north", "bulletin", SENT["bulletin"])
    eventually(lambda: broker.publish("north", "pulse", SENT["pulse"]) or console.summary("north"))
    status = console.heard("north")
    assert (status.streak, status.level, status.trouble) == (7, "call", None)
    assert eventually(lambda: console.get("/gameops/detail").json["bulletin"])["totals"]["failures"] == 7

    keys = [alert.key for alert in status.alerts]
    console.post("/gameops/acknowledge", {"table": "north", "keys": keys, "note": "From old"})

    answers = json.loads(eventually(lambda: heard.get("answers")).payload)
    assert answers.items() >= json.loads(SENT["answers"]).items()
    assert "must be upgraded" in console.post("/api/messages", {"text": "Hello"}).json["error"]
    assert "must be upgraded" in console.get("/gameops/pictures/map.svg").json["error"]


def test_a_released_console_finds_all_that_it_reads_and_can_answer_a_refs_call(released, mosquitto, serve):
    north = serve(mosquitto.folder_of("north"))
    north.command("attune", city="Rome", concept="Devotion")
    fail(north.command, 7)
    north.post("/api/messages", {"kind": "call", "text": "A fight"})
    broker, heard = released("gameops", "north/+")

    def latest(topic):
        return json.loads(eventually(lambda: heard.get(topic)).payload)

    eventually(lambda: len(latest("pulse")["vitals"]["alerts"]) == 4 and len(latest("bulletin")["recent"]) == 8)
    for topic in ("pulse", "bulletin"):
        assert (latest(topic)["format"], differences(json.loads(SENT[topic]), latest(topic))) == (1, [])

    call = latest("pulse")["vitals"]["alerts"][0]
    answers = json.loads(SENT["answers"]) | {"acknowledged": {call["key"]: "Coming"}}
    broker.publish("north", "answers", json.dumps(answers).encode())
    eventually(lambda: texts_of(north) == ["A fight", "Coming"])
