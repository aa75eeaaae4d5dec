from datetime import datetime

import pytest

from pi_app.games.interface import Refusal
from pi_app.table.event import FILE, LiveEvent

MIDSUMMER_NOON_UTC = 1_782_043_200


def hour_at(event):
    return datetime.fromtimestamp(MIDSUMMER_NOON_UTC, event.zone).hour


def test_times_are_in_utc_until_a_zone_is_chosen_and_it_outlasts_a_restart(tmp_path):
    event = LiveEvent(tmp_path)
    assert (event.name, hour_at(event)) == ("", 12)

    event.set("  Summer   Annual ", "Europe/London")

    again = LiveEvent(tmp_path)
    assert (again.name, hour_at(again)) == ("Summer Annual", 13)


@pytest.mark.parametrize(("name", "zone"), [(" ", "UTC"), ("x" * 81, "UTC"), ("Annual", "BST"), ("Annual", "../x")])
def test_a_bad_name_or_zone_changes_nothing(tmp_path, name, zone):
    event = LiveEvent(tmp_path)
    event.set("Spring", "Europe/Paris")

    with pytest.raises(Refusal):
        event.set(name, zone)

    assert event.name == LiveEvent(tmp_path).name == "Spring"


@pytest.mark.parametrize("stored", ["{", '{"time_zone": "Mars/Olympus"}'])
def test_a_file_that_cannot_be_used_does_not_stop_the_table(tmp_path, stored):
    (tmp_path / FILE).write_text(stored)

    assert hour_at(LiveEvent(tmp_path)) == 12
