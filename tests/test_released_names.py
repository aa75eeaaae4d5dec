"""Scripts written against a release keep working. The fixture lists each promised name, with its arguments."""

import inspect
import pkgutil
import threading
from pathlib import Path

from pi_app.service.service import running
from pi_app.service.settings import Settings
from tests.support.tables import REF, fetch

RELEASED = Path(__file__).with_name("fixtures") / "released-names.txt"


def still_holds(line):
    name, called, listed = line.removesuffix(")").partition("(")
    found, arguments = pkgutil.resolve_name(name), listed.split(", ") if listed else []
    if not called:
        return True
    now = inspect.signature(found).parameters
    added = [each for name, each in now.items() if name not in arguments]
    positional = [name for name, each in now.items() if each.kind is not each.KEYWORD_ONLY]
    kept = [name for name in arguments if name in positional]
    optional = all(each.default is not each.empty for each in added)
    return set(arguments) <= now.keys() and positional[: len(kept)] == kept and optional


def test_every_released_name_is_there_and_takes_the_same_arguments():
    assert [line for line in RELEASED.read_text().splitlines() if not still_holds(line)] == []


def test_a_script_can_run_a_table_and_work_beside_it(tmp_path):
    order, started = [], threading.Event()

    def work(stopping):
        started.set()
        stopping.wait()
        order.append("worker stopped")

    def extra(service):
        service.cleanup.callback(order.append, "cleaned up")
        service.run_in_background("script", work)

    with running(Settings(tmp_path), extra=extra) as service:
        answer = service.table.answer('{"do": "attune", "city": "Rome", "concept": "Devotion"}', REF)
        assert (answer["result"], answer["seq"], answer["payouts"]) == ("success", 1, [])
        assert fetch(service.port, "GET", "/healthz").status == service.app.test_client().get("/healthz").status_code
        assert service.settings.data == tmp_path
        started.wait()

    assert order == ["worker stopped", "cleaned up"]
