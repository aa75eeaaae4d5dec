"""A table and a console, each in its own process, that keep writing to each other while things are cut or killed."""

import itertools
import socket
import threading
import time
from collections import Counter
from contextlib import ExitStack, suppress
from http.client import HTTPException

from tests.gameops.rig import Mosquitto, Process, thread_of
from tests.support.tables import PATIENCE, eventually

CUTS = ("link", "broker", "table", "console")
SECONDS_BETWEEN_MESSAGES = 0.25
LONGEST_CUT_SECONDS = 0.5


class Relay:
    """Carries the table's connection to the broker. A cut first swallows what is on its way, and then hangs up."""

    def __init__(self, port):
        self._listener, self._to, self._open, self._cut = socket.create_server(("127.0.0.1", 0)), port, [], False
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def kill(self):
        self._cut = True

    def start(self):
        while self._open:
            _hang_up(self._open.pop())
        self._cut = False

    def close(self):
        _hang_up(self._listener)
        self.start()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, far = self._listener.accept()[0], socket.socket()
                self._open += [near, far]
                far.connect_ex(("127.0.0.1", self._to))
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if not self._cut:
                    sink.sendall(data)
        _hang_up(sink)


def _hang_up(connection):
    with suppress(OSError), connection:
        connection.shutdown(socket.SHUT_RDWR)


class Writer(threading.Thread):
    """Sends numbered messages. One that got no answer is sent again with the same id, as the pages do."""

    def __init__(self, end, role):
        super().__init__(daemon=True)
        self.end, self.role, self.sent, self.stopping = end, role, [], threading.Event()

    def run(self):
        while not self.stopping.wait(SECONDS_BETWEEN_MESSAGES):
            text = f"{self.role} {len(self.sent)}"
            eventually(lambda text=text: self._send(text), 4 * PATIENCE)
            self.sent.append(text)

    def _send(self, text):
        with suppress(OSError, HTTPException):
            return self.end.post("/api/messages", {"id": text, "text": text}).status == 200

    def texts_at(self, end):
        return [message["text"] for message in thread_of(end) if message["role"] == self.role]


def talk_through_cuts(folder, cuts, rng):
    """Returns a tally. Both threads are read after every cut, so a message that is doubled for a moment counts."""
    with ExitStack() as cleanup:
        mosquitto = Mosquitto(folder / "mosquitto", "north")
        mosquitto.start()
        cleanup.callback(mosquitto.kill)
        cleanup.callback((relay := Relay(mosquitto.port)).close)
        settings = mosquitto.folder_of("north") / "settings.toml"
        settings.write_text(settings.read_text().replace(f":{mosquitto.port}", f":{relay.port}"))
        cleanup.callback((table := Process("serve", settings.parent)).kill)
        cleanup.callback((console := Process("gameops", mosquitto.folder_of("gameops"))).kill)
        eventually(lambda: console.get("/api/messages").status == 200)

        refs, gameops = writers = Writer(table, "ref"), Writer(console, "gameops")
        for writer in writers:
            writer.start()
            cleanup.callback(writer.stopping.set)
        faults = {"doubled": set(), "out of order": set()}

        def look():
            for writer, end in itertools.product(writers, (table, console)):
                texts = writer.texts_at(end)
                faults["doubled"] |= {text for text, times in Counter(texts).items() if times > 1}
                faults["out of order"] |= {text for at, text in enumerate(texts) if text != f"{writer.role} {at}"}

        parts = dict(zip(CUTS, (relay, mosquitto, table, console), strict=True))
        for cut in cuts:
            # Half the cuts find messages flowing, and the rest find the last cut still healing.
            if rng.random() < 0.5:
                count = len(gameops.sent)
                eventually(lambda count=count: len(gameops.texts_at(table)) > count)
            time.sleep(rng.uniform(0, SECONDS_BETWEEN_MESSAGES))
            parts[cut].kill()
            time.sleep(rng.uniform(0, LONGEST_CUT_SECONDS))
            parts[cut].start()
            eventually(lambda: console.get("/api/messages").status == 200)
            look()

        for writer in writers:
            writer.stopping.set()
            writer.join()
        with suppress(AssertionError):
            eventually(lambda: thread_of(table) == thread_of(console))
        look()
        at_table, at_console = ([message["text"] for message in thread_of(end)] for end in (table, console))
        faults["out of order"] |= {one for one, other in zip(at_table, at_console, strict=False) if one != other}
        return {
            "sent by refs": len(refs.sent),
            "sent by GameOps": len(gameops.sent),
            "lost": len({*refs.sent, *gameops.sent} - (set(at_table) & set(at_console))),
            **{name: len(found) for name, found in faults.items()},
        }
