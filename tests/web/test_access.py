import json
import stat

import pytest

from pi_app.web.keys import TRIES_IN_ALL, WINDOW_SECONDS, PinLimiter
from tests.support.tables import FakeTime, fetch

OWN_PAGE = {"X-Wondertable": "1"}
BOOST = {"do": "boost", "level": 1}


def cookie_of(reply):
    return {"Cookie": reply.headers["Set-Cookie"].split(";")[0]}


def scanned(served, holder):
    return served.get(f"/signin?key={served.service.keys.tokens[holder]}", None)


def try_pin(served, pin):
    return served.post("/signin", {"pin": pin}, None, **OWN_PAGE)


@pytest.mark.parametrize(("holder", "home"), [("ref", "/ref"), ("gameops", "/gameops"), ("seat2", "/seat/2")])
def test_a_qr_code_signs_its_holder_in_and_takes_them_home(served, holder, home):
    link = served.get(f"/ref/codes/{holder}").json["link"]

    reply = served.get(link.removeprefix(served.url("")), None)

    assert reply.headers["Location"] == home
    assert "HttpOnly" in reply.headers["Set-Cookie"]
    assert served.get(home, None, **cookie_of(reply)).status == 200


@pytest.mark.parametrize("elsewhere", ["//example.org", "https://example.org", "/%5Cexample.org", "/a%0d%0ab"])
def test_signing_in_never_leads_off_the_table(served, elsewhere):
    reply = served.get(f"/signin?key={served.service.keys.tokens['ref']}&next={elsewhere}", None)

    assert reply.headers["Location"] == "/ref"


@pytest.mark.parametrize(("asked", "reached"), [("/ref", "/gameops"), ("/gameops/hints", "/gameops/hints")])
def test_gameopss_pin_leads_only_to_their_own_pages(served, asked, reached):
    reply = served.post(f"/signin?next={asked}", {"pin": served.service.keys.pins["gameops"]}, None, **OWN_PAGE)

    assert reply.json["next"] == reached


def test_five_wrong_pins_shut_a_phone_out_for_ten_minutes_but_not_its_qr_code(serve):
    time = FakeTime()
    served = serve(clock=time.clock())
    pin = served.service.keys.pins["ref"]

    assert [try_pin(served, "wrong").status for _ in range(6)] == [401] * 5 + [429]
    assert try_pin(served, pin).status == 429
    assert scanned(served, "ref").status == 302
    time.advance(WINDOW_SECONDS)
    assert served.get("/api/state", None, **cookie_of(try_pin(served, pin))).status == 200


def test_players_guesses_do_not_shut_out_a_ref_who_makes_one_slip():
    limiter = PinLimiter(FakeTime())
    for number in range(10 * TRIES_IN_ALL):
        limiter.take(f"phone {number // 5}")

    assert [limiter.take("a ref's phone") for _ in range(2)] == [0, 0]
    limiter.give_back("a ref's phone")
    assert limiter.take("a ref's phone") == 0


def test_every_address_of_a_network_together_tries_few_pins_in_a_weekend():
    time = FakeTime()
    limiter, guesses = PinLimiter(time), 0
    for _ in range(60 * 3600 // WINDOW_SECONDS):
        for address in range(254):
            while not limiter.take(f"10.42.0.{address}"):
                guesses += 1
        time.advance(WINDOW_SECONDS)

    assert guesses < 3000


def test_another_site_cannot_use_a_refs_cookie(served):
    cookie = cookie_of(scanned(served, "ref"))

    def status(**headers):
        return served.post("/api/commands", BOOST, None, **cookie, **headers).status

    assert status() == 403
    assert status(**OWN_PAGE, Origin="http://example.org") == 403
    assert served.table.snapshot.seq == 0
    assert status(**OWN_PAGE, Origin=served.url("")) == 200


def test_each_role_has_only_its_own_powers(served):
    assert served.get("/api/state", "gameops").status == 200
    assert served.post("/api/commands", BOOST, "gameops").status == 403
    assert served.get("/api/seats/1", "gameops").status == 403
    assert served.get("/api/seats/1", "seat2").status == 403
    assert served.post("/api/commands", BOOST, "seat1").status == 403
    assert served.get("/api/seats/1", "ref").status == 200
    assert [fetch(served.port, "GET", "/api/state", token=token).status for token in (None, " ", "é")] == [401] * 3


def test_a_route_that_names_no_role_is_closed_to_everyone(serve):
    served = serve(extra=lambda service: service.app.add_url_rule("/forgotten", "forgotten", lambda: "secret"))

    assert [served.get("/forgotten", holder).status for holder in (None, "ref")] == [401, 403]


def test_keys_are_made_once_kept_private_and_yield_to_a_given_token(serve, tmp_path):
    first = serve(tmp_path / "data")
    made = first.service.keys.tokens["ref"]
    first.stop()

    second = serve(tmp_path / "data", ref_token="chosen")

    assert [fetch(second.port, "GET", "/api/state", token=token).status for token in ("chosen", made)] == [200, 401]
    assert json.loads((tmp_path / "data/keys.json").read_text())["tokens"]["ref"] == made
    assert stat.S_IMODE((tmp_path / "data/keys.json").stat().st_mode) == 0o600
