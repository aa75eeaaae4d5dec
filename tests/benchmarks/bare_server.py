"""The least that a durable move could cost: an HTTP server that only syncs one SQLite row."""

import sqlite3
import sys

from waitress.server import create_server


def main(path):
    database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE moves (body BLOB)")

    def app(environ, start_response):
        database.execute("INSERT INTO moves VALUES (?)", (environ["wsgi.input"].read(),))
        start_response("200 OK", [("Content-Length", "2")])
        return [b"{}"]

    server = create_server(app, host="127.0.0.1", port=0)
    print(server.effective_port, flush=True)
    server.run()


if __name__ == "__main__":
    main(sys.argv[1])
