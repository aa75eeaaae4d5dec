"""The server under a crowd: streams, stalled phones, bodies and caching."""

import gzip
import http.client
import re
import socket
import threading
import time
from contextlib import ExitStack, closing
from dataclasses import dataclass, field

import pytest

from pi_app.games.interface import Refusal, Role
from pi_app.web import server, streams
from pi_app.web.routing import get, ok, register
from pi_app.web.streams import MOST_STREAMS, Streams
from tests.support.tables import PATIENCE, eventually


@pytest.fixture
def connect():
    """`connect(served, "GET /path", holder)` sends a request's head on a socket of its own."""
    with ExitStack() as sockets:

        def send(served, request=None, holder=None, *headers):
            phone = sockets.enter_context(socket.create_connection(("127.0.0.1", served.port), PATIENCE))
            bearer = [f"Authorization: Bearer {served.service.keys.tokens[holder]}"] if holder else []
            if request:
                phone.sendall("\r\n".join([f"{request} HTTP/1.1", "Host: t", *bearer, *headers, "", ""]).encode())
            return phone

        yield send


def status_of(phone):
    return int(phone.recv(12, socket.MSG_WAITALL)[9:])


def read_until(phone, wanted):
    """Heartbeats keep the socket from timing out, so the wait has an end of its own."""
    received, deadline = b"", time.monotonic() + PATIENCE
    while wanted not in received:
        assert time.monotonic() < deadline, f"the stream never sent {wanted}"
        more = phone.recv(65536)
        assert more, f"the stream ended before {wanted}"
        received += more
    return received


@dataclass
class Board:
    """Routes whose document a test can change, count and hold up."""

    streams: Streams
    text: str = "first"
    rendered: list = field(default_factory=list)
    gate: threading.Event = field(default_factory=threading.Event)

    @get("/public/test", Role.PUBLIC)
    def live(self):
        return self.streams.live("test", self._document, stale_in=3600)

    @get("/public/slow", Role.PUBLIC)
    def slow(self):
        self.rendered.append("slow")
        self.gate.wait()
        return ok()

    def _document(self):
        if self.text == "refused":
            raise Refusal("gone", "It has gone.")
        self.rendered.append(self.text[:10])
        return self.text


@pytest.fixture
def with_board(serve):
    boards = []

    def add(service):
        boards.append(Board(service.streams))
        register(service.app, boards[0])

    served = serve(extra=add)

    def show(text):
        boards[0].text = text
        served.table.changes.notify()

    yield served, boards[0], show
    boards[0].gate.set()


def test_a_crowd_of_pages_takes_no_thread_each_and_a_move_gets_through(served, connect):
    before = threading.active_count()

    crowd = [connect(served, "GET /ref/live", "ref") for _ in range(MOST_STREAMS["staff"])]

    assert {status_of(page) for page in crowd} == {200}
    assert threading.active_count() - before < 25
    assert served.command("boost", level=1)["result"] == "done"
    assert served.get("/ref/live").json["error"] == "Too many pages are open on this table. Close one."


def test_a_document_is_made_once_for_each_change_however_many_follow_it(with_board, connect):
    served, board, show = with_board
    phones = [connect(served, "GET /public/test") for _ in range(40)]
    for phone in phones:
        read_until(phone, b'"first"')

    show("second")

    for phone in phones:
        read_until(phone, b'"second"')
    assert board.rendered == ["first", "second"]


def test_a_stalled_phone_holds_up_nobody_and_is_then_sent_only_the_latest(with_board, connect):
    served, _, show = with_board
    stalled, reading = connect(served, "GET /public/test"), connect(served, "GET /public/test")
    read_until(stalled, b'"first"')

    for number in range(30):
        show(f"{'x' * 500_000} number {number}.")
        read_until(reading, b"number %d." % number)

    assert read_until(stalled, b"number 29.").count(b'data: "x') < 8


def test_a_document_that_is_refused_ends_its_streams(with_board, connect):
    served, _, show = with_board
    phone = connect(served, "GET /public/test")
    read_until(phone, b'"first"')

    show("refused")

    assert read_until(phone, b"0\r\n\r\n")
    assert served.get("/public/test", None).status == 422


def test_a_ref_can_still_open_a_public_stream_when_the_onlookers_share_is_full(serve, connect, monkeypatch):
    monkeypatch.setitem(streams.MOST_STREAMS, "public", 1)
    served = serve()

    assert [status_of(connect(served, "GET /public/lights", holder)) for holder in (None, None, "ref")] == [
        200,
        503,
        200,
    ]


def test_staff_and_seats_get_in_while_onlookers_hold_all_their_threads(with_board, connect):
    served, board, _ = with_board
    for _ in range(50):
        connect(served, "GET /public/slow")
    eventually(lambda: len(board.rendered) == server.THREADS["public"])

    assert served.command("boost", level=1)["result"] == "done"
    assert [served.get(path, holder).status for path, holder in [("/gameops", "gameops"), ("/seat/1", "seat1")]] == [
        200
    ] * 2


def test_a_ref_can_sign_in_while_strangers_send_bodies_that_never_end(served, connect):
    for _ in range(50):
        connect(served, "POST /signin", None, "X-Wondertable: 1", "Content-Length: 100")

    assert (
        served.post("/signin", {"pin": served.service.keys.pins["ref"]}, None, **{"X-Wondertable": "1"}).status == 200
    )


def test_silent_connections_make_room_for_a_ref_and_never_cost_a_stream(serve, connect, monkeypatch):
    monkeypatch.setattr(server, "MOST_CONNECTIONS", 10)
    served = serve()
    page = connect(served, "GET /ref/live", "ref")
    assert status_of(page) == 200

    silent = [connect(served) for _ in range(30)]

    outcome = served.command("boost", level=1)
    assert outcome["result"] == "done"
    assert silent[0].recv(1) == b""
    assert read_until(page, outcome["summary"].encode())


@pytest.mark.parametrize(
    ("request_line", "holder", "status"),
    [
        ("POST /ref/care/nowhere", None, 404),
        ("POST /api/camera/photo", None, 401),
        ("POST /api/camera/photo", "seat1", 403),
        ("POST /api/commands", "ref", 413),
        ("POST /signin", None, 413),
    ],
)
def test_a_request_is_refused_before_any_of_its_body_is_sent(served, connect, request_line, holder, status):
    headers = "X-Wondertable: 1", "Content-Length: 39000000", "Expect: 100-continue"

    assert status_of(connect(served, request_line, holder, *headers)) == status


@pytest.mark.parametrize(("padding", "status"), [(0, 200), (300_000, 413)])
def test_a_body_that_gives_no_length_has_the_same_limit(served, padding, status):
    with closing(http.client.HTTPConnection("127.0.0.1", served.port, timeout=PATIENCE)) as connection:
        pieces = iter([b'{"do": "boost", ', b" " * padding, b'"level": 1}'])
        connection.request(
            "POST", "/api/commands", pieces, {"Authorization": f"Bearer {served.service.keys.tokens['ref']}"}
        )

        assert connection.getresponse().status == status


def test_a_header_cannot_pass_for_another_address(served):
    def wrong_pin(number):
        return served.post(
            "/signin", {"pin": "x"}, None, **{"X-Wondertable": "1", "X-Forwarded-For": f"10.0.0.{number}"}
        )

    assert [wrong_pin(number).status for number in range(6)] == [401] * 5 + [429]


def test_a_phone_keeps_the_map_until_it_changes(served):
    def address():
        return f"/public/map.svg?v={served.get('/public/chart', None).json['version']}"

    first = address()
    reply = served.get(first, None, **{"Accept-Encoding": "gzip"})
    assert "immutable" in reply.headers["Cache-Control"]
    assert gzip.decompress(reply.body) == served.get(first, None).body
    assert served.get("/public/map.svg", None, **{"If-None-Match": reply.headers["ETag"]}).status == 304

    served.command("route", change="destroy", kind="sea", **{"from": "Rome", "to": "Ostia"})

    assert address() != first
    assert served.get(first, None).headers["Cache-Control"] == "private, no-cache"


def test_a_second_visit_to_the_display_fetches_no_script_style_or_map(served, visit):
    page = visit(served.url("/display"))
    page.wait_for_function("() => performance.getEntries().some((each) => each.name.includes('map.svg'))")
    page.goto(served.url("/signin"))

    page.goto(served.url("/display"))

    page.wait_for_selector(".map image")
    loads = page.evaluate("performance.getEntriesByType('resource').map((each) => [each.name, each.transferSize])")
    kept = [size for name, size in loads if re.search(r"\.(js|css)$|map\.svg", name)]
    assert len(kept) > 10
    assert not any(kept)


def test_staff_who_are_known_are_still_refused_what_their_role_or_the_limit_forbids(served, connect):
    assert served.get("/gameops", "gameops").status == served.get("/ref", "ref").status == 200

    assert served.post("/api/commands", {"do": "pause"}, "gameops").status == 403
    assert status_of(connect(served, "POST /api/commands", "ref", "Content-Length: 9000000")) == 413
