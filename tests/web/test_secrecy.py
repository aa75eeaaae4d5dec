"""Walks every route and static file as a stranger, as a seat and with a pass."""

import json
import re
from itertools import product

import pytest

from pi_app.games.attunement.house_rules import Consequence
from pi_app.games.attunement.laws import Fault
from pi_app.maintenance.operations import Supervision
from pi_app.web.app import static_files
from tests.support.tables import FakeTime, fetch

RULES = [*Fault, *Consequence, "streak", "times_paid", "fibonacci", "anchored", "strikedown", r'"allows"']
NOT_YET_DRAWN, NOTE = ["Savagery", "Mortality"], "What the claim needs"
SECRET_WORDS = re.compile("|".join([*RULES, *NOT_YET_DRAWN, NOTE]), re.IGNORECASE)
# What each may reach. A new route must be put here on purpose.
OPEN_TO_ALL = re.compile(r"/|/healthz|/sign(in|out)|/display|/sit/\d|/public/.*|/static/(v1/)?public/.*")
SEAT_1 = r"/seat/1|/api/seats/1(/live)?|/static/(v1/)?seat/.*"
OWN_PAGE = r"/player|/api/player(/live)?|/api/seats/\d/(sit|leave)|/api/queue/(join|leave)"
OPEN_TO = {None: "", "seat1": SEAT_1, "Geo": f"{SEAT_1}|{OWN_PAGE}"}


def addresses(app):
    for rule in app.url_map.iter_rules():
        if rule.endpoint.startswith("StaticRoutes."):
            folder = rule.endpoint.removeprefix("StaticRoutes.") + "/"
            values = {name: ["1"] for name in rule.arguments}
            values["path"] = [path.removeprefix(folder) for path in static_files() if path.startswith(folder)]
        else:
            values = {name: ["1", "2"] for name in rule.arguments}
        for chosen, method in product(product(*values.values()), rule.methods - {"HEAD", "OPTIONS"}):
            fill = dict(zip(values, chosen, strict=True))
            yield method, re.sub(r"<(?:[^<>:]*:)?(\w+)>", lambda found, fill=fill: fill[found[1]], rule.rule)


def play(served, last_concept, failures, allowed):
    served.command("grant", character="Geo", skills=["Devotion", "Purity"])
    served.command("seat", seat=1, character="Geo")
    served.command("attune", city="Rome", concept="Devotion")
    served.command("allow", magisterium="Carthage", concepts=allowed)
    served.command("correct", streak=failures, times_paid={"Rome": failures})
    served.command("boost", level=failures)
    assert served.command("attune", city="Thugga", concept=last_concept, by="Geo")["result"] == "failure"


@pytest.mark.parametrize("holder", OPEN_TO, ids=["a stranger", "a seat", "a pass"])
def test_no_route_gives_a_player_a_secret(serve, holder):
    served = serve(supervision=Supervision(restart=pytest.fail))
    play(served, "Purity", failures=6, allowed=["Devotion"])
    assert served.post("/ref/board/texts", {"notes": {"Assur": NOTE}}).status == 200
    keys, passes, seq = served.service.keys, served.get("/api/passes").json, served.table.snapshot.seq
    tokens = keys.tokens | {name: own["key"] for name, own in passes.items()}
    numbers = [*keys.pins.values(), *(own["number"] for own in passes.values())]
    credentials = {*numbers, *(token for name, token in tokens.items() if name != holder)}
    walked = list(addresses(served.service.app))
    assert {("POST", "/api/commands"), ("GET", "/static/ref/ref.js"), ("GET", "/api/seats/2")} <= set(walked)

    # A pass's own actions come last, since they end its sitting.
    for method, path in sorted(walked, key=lambda each: bool(re.fullmatch(OWN_PAGE, each[1]))):
        body = {} if method != "GET" else None
        reply = fetch(served.port, method, path, body, tokens.get(holder), {"X-Wondertable": "1"})

        if not (OPEN_TO_ALL.fullmatch(path) or re.fullmatch(OPEN_TO[holder], path)):
            assert reply.status == (403 if holder else 401), path
            assert reply.json.keys() == {"result", "code", "error"}
            continue
        text = re.sub(r"base64,[\w+/=]+", "", reply.body.decode(errors="replace")) + str(reply.headers)
        assert reply.status < 500, path
        assert not SECRET_WORDS.search(text), path
        assert credentials.isdisjoint(re.findall(r"(?<![#.\w])\w+", text)), path
    given = {json.loads(entry.command)["do"] for entry in served.table.journal.after(seq)}
    assert given <= ({"sit", "leave_seat", "queue", "leave_queue"} if holder == "Geo" else set())


@pytest.mark.parametrize("path", ["/static/public/../ref/words.js", "/static/public/%2e%2e/ref/words.js"])
def test_a_refs_files_cannot_be_reached_through_the_public_folder(served, path):
    assert served.get(path, None).status in (401, 404)


def test_games_that_differ_only_in_their_secrets_look_the_same(serve):
    def seen(**secrets):
        served = serve(clock=FakeTime().clock())
        play(served, "Purity", **secrets)
        documents = [served.get(path, "seat1").body for path in ("/public/live", "/api/seats/1/live")]
        assert all(b'"attunements"' in document for document in documents)
        documents.append(fetch(served.port, "GET", "/api/player", token=served.pass_of("Geo")["key"]).body)
        pictures = [served.get(path, None).body for path in ("/public/chart", "/public/map.svg")]
        return [re.sub(rb'"revision":\d+', b"", document) for document in documents], pictures

    assert seen(failures=0, allowed=["Purity"]) == seen(failures=6, allowed=["Devotion"])


def test_a_concept_that_cannot_be_drawn_is_shown_once_its_sticker_is_on_the_map(served):
    before = served.get("/public/chart", None).json
    served.command("allow", magisterium="Rome", concepts=["Savagery"])
    served.command("attune", city="Rome", concept="Savagery")

    after = served.get("/public/chart", None).json

    assert after["looks"].keys() - before["looks"].keys() == {"Savagery"}
    assert after["version"] != before["version"]
