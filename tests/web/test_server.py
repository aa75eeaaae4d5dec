import socket
import threading
from contextlib import ExitStack

from pi_app.web.streams import MOST_STREAMS


def server_threads():
    return {thread for thread in threading.enumerate() if thread.name.startswith("waitress")}


def test_a_quiet_table_keeps_few_threads_and_a_crowd_of_pages_gets_one_each(serve, caplog):
    others = server_threads()
    served = serve()
    for _ in range(50):
        served.get("/healthz")
    assert len(server_threads() - others) < 25

    ask = f"GET /ref/live HTTP/1.1\r\nHost: t\r\nAuthorization: Bearer {served.site.keys.tokens['ref']}\r\n\r\n"
    with ExitStack() as pages:
        crowd = [
            pages.enter_context(socket.create_connection(("127.0.0.1", served.port), timeout=30))
            for _ in range(MOST_STREAMS["staff"])
        ]
        for page in crowd:
            page.sendall(ask.encode())

        assert {page.recv(12) for page in crowd} == {b"HTTP/1.1 200"}
        assert served.command("boost", level=1)["result"] == "done"
    assert "queue" not in caplog.text
