"""The compiled firmware, on a pty, against the real service."""

from playwright.sync_api import expect

from tests.firmware.nano import OLD_BOOTLOADER, Nano
from tests.firmware.stress import FAULTS, Odds, run_stress_test


def test_a_dialled_stake_reaches_the_ref_s_page_and_the_verdict_comes_back(serve, visit):
    with Nano(3, bootloader=OLD_BOOTLOADER) as nano:
        served = serve(seats=(nano.port,))
        served.command("grant", character="Zoë", skills=["Devotion", "Passion"])
        served.command("seat", seat=3, character="Zoë")
        page = visit(served.url("/ref", "ref"))

        nano.shows("Zoe Choose a concept.")
        for label in ("Devotion", "Dial the city", "T", "Thugga"):
            labels = [option["label"] for option in served.get("/api/seats/3").json["options"]]
            nano.shows(f"▶{labels[0]}")
            nano.turn(labels.index(label))
            nano.shows(f"▶{label} ")
            revision = served.get("/api/seats/3").json["revision"]
            nano.press("dial")
            assert nano.until(lambda seen=revision: served.get("/api/seats/3").json["revision"] != seen)

        expect(page.locator(".proposal")).to_contain_text("Thugga")
        nano.shows("Pay the ref.")
        assert nano.lamp

        page.locator(".proposal button.primary").click()

        nano.shows("Failure: Thugga Paid 1.")
        assert not nano.lamp


def test_over_bad_cables_every_press_counts_once_or_is_visibly_refused(tmp_path):
    odds = Odds(reset=0.1, swap=0.05, ref_changes_the_screen=0.1)

    tally = run_stress_test(tmp_path, links=3, presses=60, noise=0.002, odds=odds)

    assert {fault: tally[fault] for fault in FAULTS} == dict.fromkeys(FAULTS, 0)
    assert tally["counted"] + tally["refused"] == 60
    mishaps = ["byte dropped", "byte corrupted", "byte repeated", "frame repeated", "resets in mid-frame"]
    assert all(tally[each] for each in ("counted", "refused", "ports swapped", *mishaps)), tally
