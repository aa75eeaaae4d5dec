import threading

import pytest

from pi_app.base import threads
from pi_app.base.threads import CRASH_SHOWN_SECONDS, HUNG_SECONDS, ChangeSignal, Workers
from tests.support.tables import FakeTime, eventually


@pytest.fixture
def time():
    return FakeTime()


@pytest.fixture
def workers(time, monkeypatch):
    monkeypatch.setattr(threads, "RESTART_SECONDS", 0)
    with Workers(ChangeSignal(), time) as started:
        yield started


def test_a_worker_that_crashes_is_run_again_and_is_trouble_for_a_minute(workers, time):
    runs, restarted = [], threading.Event()

    def work(stopping):
        runs.append("run")
        if len(runs) == 1:
            raise KeyError("a secret")
        restarted.set()
        stopping.wait()

    workers.start("fog", work)
    restarted.wait()

    health = workers.health()
    assert health.status == "trouble"
    assert health.detail.startswith('The "fog" worker crashed (KeyError) and was restarted.')
    time.advance(CRASH_SHOWN_SECONDS)
    eventually(lambda: workers.health().status == "ok")


def test_a_worker_that_hangs_is_trouble_until_it_moves_and_one_that_rests_is_not(workers, time):
    stuck, freed, resting = threading.Event(), threading.Event(), threading.Event()
    workers.start("idle", lambda stopping: resting.set() or stopping.wait())
    workers.start("fog", lambda stopping: stuck.set() or (freed.wait() and stopping.wait()))
    assert stuck.wait()
    assert resting.wait()

    time.advance(HUNG_SECONDS + 1)

    eventually(lambda: workers.health().detail.startswith('The "fog" worker has hung. If this lasts'))
    freed.set()
    eventually(lambda: workers.health().status == "ok")


def test_a_stop_signals_all_before_it_waits_for_any(workers):
    together = threading.Barrier(3)
    for name in "abc":
        workers.start(name, lambda stopping: stopping.wait() and together.wait())

    assert workers.stop() == []


def test_a_stop_names_a_straggler_and_leaves_it_behind(workers, monkeypatch, caplog):
    monkeypatch.setattr(threads, "STOP_SECONDS", 0.01)
    stuck, freed = threading.Event(), threading.Event()
    workers.start("fog", lambda _: stuck.set() or freed.wait())
    stuck.wait()

    assert workers.stop() == ["fog"]
    assert 'The "fog" worker did not stop' in caplog.text
    freed.set()


def test_a_crash_in_a_running_table_shows_in_its_checks(served):
    served.service.run_in_background("fog", lambda _: 1 / 0)

    eventually(lambda: served.service.checks.named("Background work").status == "trouble")
    assert b"worker crashed (ZeroDivisionError)" in served.get("/ref/live").body
