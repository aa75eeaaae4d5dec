"""Messages, calls, joining and announcements, on the real pages."""

from playwright.sync_api import expect

from pi_app.gameops.alerts import RUNNER_SECONDS
from pi_app.games.cue import FINALE
from tests.gameops.listening import AUDIO_PROBE, LOUDNESS, enable_sound
from tests.gameops.rig import complete_rome, fail, texts_of
from tests.support.browser import LAPTOP, PHONE
from tests.support.ref_phone import open_phone
from tests.support.tables import eventually


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def played(page):
    return page.evaluate("window.played ?? 0")


def test_a_table_joins_with_a_code_and_gameops_sees_its_map_and_gets_a_pause(own_console, served, visit):
    served.command("attune", city="Rome", concept="Devotion")
    served.command("claim", city="Assur", by="Geo")
    gameops, ref = enable_sound(visit(own_console.url, LAPTOP)), open_phone(served, visit, "Sam")
    button(gameops, "Add a table").click()
    gameops.get_by_label("The table's name").fill("north")
    button(gameops, "Get its code").click()
    ref.tab("More", "Messages, and joining")
    ref.page.get_by_label("Code from GameOps").fill(gameops.get_by_role("textbox", name="Code for").input_value())
    ref.tap("Join")

    expect(ref.dock).to_contain_text("Joined as north")
    expect(ref.dock).to_contain_text("Watching at GameOps: GameOps.")
    expect(gameops.locator(".live-map .sticker")).to_have_attribute("data-city", "Rome")
    expect(gameops.locator(".shift")).to_contain_text("On shift: Sam")
    gameops.get_by_role("checkbox", name="Assur: Geo").dblclick(delay=60)
    eventually(lambda: served.get("/gameops/detail").json["vitals"]["deeds"][0]["given_to"] == "Geo")

    ref.page.evaluate(AUDIO_PROBE)
    gameops.get_by_label("Message to the refs").fill("A <b>fight</b> next door")
    button(gameops, "Ask for a pause").dblclick(delay=60)
    expect(ref.page.locator(".unanswered .message p")).to_have_text(["A <b>fight</b> next door"])
    eventually(lambda: played(ref.page))
    button(ref.page, "Pause play").tap()

    expect(gameops.locator(".paused")).to_be_visible()
    expect(gameops.locator(".unanswered")).to_contain_text("Sam")
    expect(gameops.locator(".thread .message").first).to_contain_text("seen and answered")
    assert texts_of(served) == ["A <b>fight</b> next door", "Play is paused."]


def test_a_refs_call_sounds_and_its_note_is_a_banner_until_any_ref_answers(serve, visit, time):
    served = serve(clock=time.clock())
    sam, kim = open_phone(served, visit, "Sam"), open_phone(served, visit, "Kim")
    sam.tab("More")
    expect(sam.dock).to_contain_text("Nobody is known to be watching")
    sam.double_tap(sam.button("Call GameOps"))
    expect(sam.page.locator(".own-call")).to_contain_text("not on their screen yet")
    time.advance(RUNNER_SECONDS)
    expect(sam.page.locator(".own-call")).to_contain_text("Send a runner")

    gameops = visit(served.url("/gameops", "gameops"), PHONE)
    expect(gameops.locator(".mute")).to_contain_text("Sound is off")
    expect(gameops.locator(".alert")).to_contain_text(["Sam called"])
    expect(sam.page.locator(".own-call")).to_contain_text("Received")
    gameops.get_by_label("Note for the ref").fill("Amy is coming")
    button(gameops, "Acknowledge").tap()

    for ref in (sam, kim):
        expect(ref.page.locator(".unanswered")).to_contain_text("Amy is coming")
    for text in ("A long story. " * 35, "Stop play"):
        served.post("/api/messages", {"text": text}, "gameops")
    expect(kim.page.locator(".unanswered").get_by_text("Stop play")).to_be_in_viewport()
    button(kim.page.locator(".unanswered"), "Got it").tap()
    expect(sam.page.locator(".from-gameops")).to_be_hidden()


def test_a_lost_table_sounds_until_it_is_silenced_and_so_does_being_signed_out(served, visit):
    gameops = enable_sound(visit(served.url("/gameops", "gameops"), LAPTOP))
    expect(gameops.locator(".streak")).to_contain_text("Next failure")

    served.stop()

    eventually(lambda: gameops.evaluate(LOUDNESS) > 0.5)
    button(gameops, "Silence").click()
    eventually(lambda: gameops.evaluate("window.playing") == 0)

    gameops.context.clear_cookies()
    served.start()

    expect(gameops.locator(".signed-out")).to_be_visible()
    eventually(lambda: gameops.evaluate("window.playing") == 1)


def test_an_effect_plays_once_on_the_display_and_the_ref_knows_if_it_is_mute(serve, visit, time):
    served = serve(clock=time.clock())
    served.command("correct", streak=3)
    fail(served.command)
    display, ref = visit(served.url("/display"), LAPTOP), open_phone(served, visit)
    expect(ref.card).to_contain_text("The display is mute")
    button(display, "Turn sound on").click()
    expect(ref.card).not_to_contain_text("The display is mute")
    display.evaluate(AUDIO_PROBE)

    ref.double_tap(ref.button("Send to the display"))

    expect(display.locator(".announcement")).to_contain_text("Mass Strikedown!")
    eventually(lambda: played(display) == 1)
    display.add_init_script(f"({AUDIO_PROBE})()")
    display.reload()
    expect(display.locator(".announcement")).to_be_visible()
    display.mouse.click(600, 20)
    expect(button(display, "Sound is on")).to_be_visible()

    # Neither the reload nor a move makes a sound, so the next to play is the first.
    time.advance(1)
    served.command("attune", city="Rome", concept="Devotion")
    expect(display.locator(".sticker")).to_have_count(1)
    ref.tab("More", "Words and sounds")
    ref.page.get_by_label("Words for every player").fill("The <i>tent</i> closes at ten")
    ref.button("Announce").tap()
    expect(display.locator(".announcement")).to_have_text("The <i>tent</i> closes at ten")
    eventually(lambda: played(display) == 1)

    ref.dock.get_by_text("A failure").tap()
    eventually(lambda: b'"failure":true' in served.get("/public/live").body)
    time.advance(1)
    fail(served.command)
    eventually(lambda: played(display) == 2)


def test_the_finale_lights_the_arcs_and_then_names_each_survivor(serve, visit, time):
    served = serve(clock=time.clock())
    complete_rome(served.command, served.table)
    display = visit(served.url("/display"), LAPTOP)
    expect(display.locator(".sticker")).to_have_count(6)

    served.command("start_wheel")

    expect(display.locator(".finale")).to_contain_text("The Wheel turns")
    expect(display.locator(".sticker")).to_have_count(0)
    time.advance(FINALE.ends)
    expect(display.locator(".finale [data-golden=true]")).to_have_count(5)
    expect(display.locator(".survivors")).to_have_text("6 cities of 138 survive")
    assert sorted(display.locator(".finale li").all_inner_texts()) == sorted(served.state.attunements)
