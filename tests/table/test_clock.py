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


def test_a_phone_that_is_a_day_out_ends_nothing_and_a_right_one_is_still_believed():
    _, clock = restarted()

    clock.hear_phone(SATURDAY + 86_400)
    assert (clock.now(), clock.wall(), clock.doubted()) == (500, None, SATURDAY + 86_400)

    clock.hear_phone(SATURDAY + 60)
    assert (clock.now(), clock.wall(), clock.doubted()) == (560, SATURDAY + 60, None)


def test_a_ref_confirms_a_long_gap_and_can_take_it_back_until_play_goes_on():
    _, clock = restarted()

    clock.correct(SATURDAY + 86_400, last_entry_time=500)
    assert clock.now() == 86_900
    clock.hear_phone(SATURDAY + 60)
    assert clock.doubted() == SATURDAY + 60
    clock.correct(SATURDAY + 60, last_entry_time=500)
    assert (clock.now(), clock.wall()) == (560, SATURDAY + 60)

    clock.correct(SATURDAY + 30, last_entry_time=560)
    assert (clock.now(), clock.wall()) == (560, SATURDAY + 30)
