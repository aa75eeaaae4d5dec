from pi_app.table.clock import Clock, Dated
from tests.support.tables import FakeTime

SATURDAY = 1_800_000_000.0


def restarted(ntp=None):
    """A clock whose last entry was at table time 500, and was made on Saturday."""
    time = FakeTime()
    time.advance(12)
    clock = Clock(time, lambda: ntp)
    clock.resume(500, Dated(500, SATURDAY))
    return time, clock


def test_table_time_carries_on_from_the_last_entry():
    time, clock = restarted()

    time.advance(30)

    assert (clock.now(), clock.wall()) == (530, None)


def test_a_refs_phone_credits_the_time_spent_switched_off():
    time, clock = restarted()
    time.advance(30)

    clock.hear_phone(SATURDAY + 3600)
    clock.hear_phone(SATURDAY + 90_000)

    assert (clock.now(), clock.wall()) == (4100, SATURDAY + 3600)


def test_a_slow_phone_never_turns_table_time_back():
    _, clock = restarted()

    clock.hear_phone(SATURDAY - 3600)

    assert clock.now() == 500


def test_ntp_is_believed_over_a_phone():
    _, clock = restarted(ntp=SATURDAY + 60)

    clock.hear_phone(SATURDAY + 3600)

    assert (clock.now(), clock.wall()) == (560, SATURDAY + 60)
