"""GameOps's pages and the ref's card in Chromium, with real sound, processes and Mosquitto."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from pi_app.gameops.alerts import RUNNER_SECONDS
from tests.gameops.listening import LOUDNESS, enable_sound
from tests.gameops.rig import Process, PushService, complete_rome, fail
from tests.support.browser import LAPTOP, PHONE
from tests.support.tables import eventually


@pytest.fixture
def spawn():
    with ExitStack() as stack:

        def start(subcommand, data):
            process = Process(subcommand, data)
            stack.callback(process.kill)
            return process

        yield start


def acknowledge(page, note):
    page.get_by_label("Note for the ref").fill(note)
    page.get_by_role("button", name="Acknowledge").click()


def test_a_seventh_failure_sounds_on_the_console_until_its_answer_reaches_the_refs_card(
    mosquitto, console, serve, visit
):
    north = serve(mosquitto.folder_of("north"))
    north.command("correct", streak=6)
    gameops = visit(f"http://127.0.0.1:{console.port}/", LAPTOP)
    gameops.get_by_label("PIN").fill(console.pin)
    gameops.get_by_role("button", name="Sign in").click()
    enable_sound(gameops)
    ref = visit(north.url("/ref", "ref"), PHONE)
    expect(gameops.locator(".streak .next")).to_contain_text("GameOps is called")
    assert gameops.evaluate(LOUDNESS) == 0

    fail(north.command)

    expect(gameops.locator(".alarm h2")).to_have_text("north: GameOps is called")
    expect(gameops.locator(".streak .figure")).to_have_text("7")
    eventually(lambda: gameops.evaluate(LOUDNESS) > 0.5)
    expect(ref.locator(".card .alert-status")).to_contain_text("Received")

    acknowledge(gameops, "Amy is <b>on her way</b>")

    expect(ref.locator(".card .alert-status")).to_contain_text("Acknowledged")
    expect(ref.locator(".card .alert-status q")).to_have_text("Amy is <b>on her way</b>")
    expect(gameops.locator(".alarm")).to_have_count(0)
    eventually(lambda: gameops.evaluate("window.playing") == 0)


def test_with_the_broker_stopped_and_the_table_killed_the_call_still_arrives_and_shows_once(
    mosquitto, console, spawn, visit
):
    north = spawn("serve", mosquitto.folder_of("north"))
    north.command("correct", streak=6)
    gameops = visit(console.url, LAPTOP)
    streak = gameops.locator(".streak")
    expect(streak.locator(".figure")).to_have_text("6")

    mosquitto.kill()
    expect(streak).to_contain_text("Lost. Last heard")
    assert fail(north.command)["streak"] == 7
    north.kill()
    mosquitto.start()
    north.start()

    expect(gameops.locator(".alert")).to_contain_text(["7 failures in a row"])

    # Its will marks it lost. When it is back it lists the alert again, and collects the answer left for it.
    eventually(lambda: console.status("north").alerts[0].stage == "received")
    north.kill()
    expect(streak).to_contain_text("Lost.")
    expect(gameops.locator(".alert")).to_have_count(1)
    acknowledge(gameops, "Heard you")
    expect(gameops.locator(".answered")).to_contain_text("the table has yet to hear")
    north.start()
    expect(visit(north.url("ref")).locator(".card .alert-status q")).to_have_text("Heard you")
    expect(streak).to_contain_text("Next failure")
    expect(gameops.locator(".alert, .answered li")).to_have_count(1)


def test_one_table_needs_no_broker_and_an_undo_silences_its_alert(serve, visit):
    with PushService() as phone:
        served = serve(alerts=(phone.url,))
        gameops = enable_sound(visit(served.url("/gameops", "gameops"), PHONE))
        gameops.get_by_role("button", name="Test push").click()
        expect(gameops.locator(".push")).to_contain_text("The last push was delivered.")
        assert phone.pushes == ["Wonder Table: test | Alerts from this table reach you here."]

        fail(served.command, 5)
        expect(gameops.locator(".alert")).to_contain_text(["5 failures in a row"])
        expect(gameops.locator(".moves li").first).to_contain_text("disconnected")
        eventually(lambda: gameops.evaluate(LOUDNESS) > 0.5)

        served.command("undo")
        expect(gameops.locator(".retraction")).to_contain_text("5 failures in a row")
        eventually(lambda: gameops.evaluate("window.playing") == 0)

        served.stop()
        expect(gameops.locator(".streak")).to_contain_text("Last known streak4Lost. Last heard")


def test_after_a_minute_with_no_answer_the_card_says_to_send_a_runner(serve, visit, time):
    served = serve(clock=time.clock())
    served.command("correct", streak=6)
    fail(served.command)
    status = visit(served.url("/ref", "ref")).locator(".card .alert-status")
    expect(status).to_have_text("Sent to GameOps. It is not on their screen yet.")

    time.advance(RUNNER_SECONDS)

    expect(status).to_contain_text("Send a runner.")


def test_hints_follow_the_play_and_the_report_replays_it(served, visit):
    served.command("grant", character="Geo", skills=["Purity"])
    page = visit(served.url("/gameops/hints", "ref"), LAPTOP)
    expect(page.locator(".closing")).to_contain_text("7 new links would close it.")
    page.get_by_label("Character").select_option("Geo")
    expect(page.locator(".opening[data-city=Rome] .concept")).to_have_text(["PuPurity"])

    complete_rome(served.command, served.table)
    served.command("start_wheel")
    expect(page.get_by_text("the map is closed")).to_be_visible()

    page.get_by_role("link", name="Report").click()
    expect(page.locator(".sticker")).to_have_count(len(served.state.attunements))
    page.get_by_label("Changes to the map").fill("1")
    expect(page.locator(".sticker")).to_have_attribute("data-city", "Rome")
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".sticker")).to_have_count(len(served.state.attunements))
