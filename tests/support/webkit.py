"""WebKit, the engine of every browser on an iPhone, showing a table at an address that is not a secure context.

Loopback is one, and so hides what a phone in the tent lacks. A proxy gives the table another name.
"""

import os
import selectors
import signal
import socket
import socketserver
import subprocess
import threading
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tests.support.ports import free_port
from tests.support.tables import eventually, fetch

ORIGIN = "http://table.test"
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"


class _ToTheTable(socketserver.BaseRequestHandler):
    """SOCKS 5. Whatever address is asked for, it leads to the table."""

    def handle(self):
        with suppress(OSError), socket.socket() as table, selectors.DefaultSelector() as ends:
            self.request.recv(512)
            self.request.sendall(b"\5\0")
            self.request.recv(512)
            table.connect(("127.0.0.1", self.server.table_port))
            self.request.sendall(b"\5\0\0\1" + bytes(6))
            ends.register(self.request, selectors.EVENT_READ, table)
            ends.register(table, selectors.EVENT_READ, self.request)
            while True:
                for ready, _ in ends.select():
                    if not (data := ready.fileobj.recv(65536)):
                        return
                    ready.data.sendall(data)


class WebKit:
    """A WebDriver session. Elements are found by XPath, and waited for."""

    def __init__(self, driver_port):
        self._port = driver_port
        self._session = f"/session/{self._ask('POST', '/session', {'capabilities': {}})['sessionId']}"
        self._order("window/rect", width=450, height=850)

    def open(self, path):
        self._order("url", url=ORIGIN + path)

    def run(self, script):
        return self._order("execute/sync", script=script, args=[])

    def shows(self, words):
        self._wait_for(lambda: words in self._text())

    def tap(self, label):
        eventually(lambda: self.run("return !document.querySelector('.just-tapped')"))
        button = self._find(f"//button[not(@disabled)][.//text()[normalize-space() = {label!r}]]")
        self._order(f"{button}/click")

    def type(self, xpath, text):
        self._order(f"{self._find(xpath)}/value", text=text.replace("\n", "\ue007"))

    def _find(self, xpath):
        return f"element/{self._wait_for(lambda: self._order('elements', using='xpath', value=xpath))[0][ELEMENT]}"

    def _text(self):
        return self.run("return document.body?.innerText ?? ''")

    def _wait_for(self, check):
        try:
            return eventually(check)
        except AssertionError as error:
            error.add_note(f"The page says: {self._text()}")
            raise

    def _order(self, path, **body):
        return self._ask("POST", f"{self._session}/{path}", body)

    def _ask(self, method, path, body=None):
        reply = fetch(self._port, method, path, body)
        assert reply.status == 200, reply.body
        return reply.json["value"]


@contextmanager
def webkit(table_port, home):
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    assert browser, "Install webkit2gtk-driver, xvfb and xauth."
    with ExitStack() as stack:
        proxy = stack.enter_context(socketserver.ThreadingTCPServer(("127.0.0.1", 0), _ToTheTable))
        proxy.table_port, proxy.daemon_threads = table_port, True
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        stack.callback(proxy.shutdown)

        def start(port, *command, **variables):
            environment = {"PATH": os.environ["PATH"], "HOME": str(home), "GSETTINGS_BACKEND": "memory", **variables}
            process = stack.enter_context(subprocess.Popen(command, env=environment, start_new_session=True))
            stack.callback(os.killpg, process.pid, signal.SIGTERM)
            eventually(lambda: _is_listening(port))

        inspector, driver = free_port(), free_port()
        start(
            inspector,
            *("xvfb-run", "--auto-servernum", browser, "--automation"),
            f"--proxy=socks5://127.0.0.1:{proxy.server_address[1]}",
            WEBKIT_INSPECTOR_SERVER=f"127.0.0.1:{inspector}",
            WEBKIT_DISABLE_COMPOSITING_MODE="1",
        )
        start(driver, "WebKitWebDriver", f"--port={driver}", f"--target=127.0.0.1:{inspector}")
        yield WebKit(driver)


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
