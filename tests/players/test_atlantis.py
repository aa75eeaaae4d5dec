import io

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.support.browser import LAPTOP, PHONE
from tests.support.story_phone import Phone

MARKUP = "<img src=x onerror=alert(1)> Zoë"


def test_tortuga_on_three_phones_with_a_restart_in_mid_conflict(served, visit):
    you, tim, amanda = (Phone(visit(served.url(f"/seat/{seat}", f"seat{seat}"), PHONE)) for seat in (1, 2, 3))
    display = visit(served.url("/display"), LAPTOP)
    you.press("game:atlantis", "sit", "add:2", "add:3", "begin")
    for phone, name, destination in ((you, "Jo", "Grand Market"), (tim, "Tim", "Royal Palace"), (amanda, "Amanda", "")):
        phone.play("arrange", text=name)
        phone.play("label", text=destination)

    you.play("page", text="Tortuga")
    you.play("pass")
    tim.play("place", "Page 1", "below", text="Tavern")
    tim.play("pass")
    amanda.play("place", "Page 2", "right", text="Pirates")
    amanda.play("pass")
    you.play("place", "Page 3")
    expect(you.page.get_by_role("button", name="Above It will border “Tortuga” and “Pirates”")).to_be_visible()
    you.play("above", text="Princess")
    expect(display.locator(".note.loose .written")).to_have_text(["Princess"])

    you.play("conflict")
    tim.play("declare", text="Save the princess")
    amanda.play("support:2")
    you.play("oppose", "foe:2", "declare", text="Ransom the princess")
    for phone in (tim, amanda, you):
        phone.play("pass")
    you.play("buy", "+4", "1:2", "Page 2", text="Silver Tongue")
    tim.play("buy", "+3", "4:1", "Page 3", text="Sneaky")
    amanda.play("buy", "+3", "3:4", "Page 4", text="Cloak")
    expect(display.locator(".group .total b")).to_have_text(["6", "4"])
    expect(you.page.locator(".menu.up")).to_be_visible()

    served.stop()
    expect(you.page.locator(".banner")).to_be_visible()
    served.start()

    for seat, phone in enumerate((you, tim, amanda), 1):
        revision = served.get(f"/api/seats/{seat}").json["revision"]
        expect(phone.page.locator(".menu")).to_have_attribute("data-revision", str(revision))
    you.play("buy", "+4", "3:2", "Page 1", text="Maps")
    expect(display.locator(".group .total b")).to_have_text(["6", "8"])
    expect(display.locator(".note .user")).to_have_text(["Jo", "Jo", "Tim", "Amanda"])
    expect(display.locator(".headline")).to_have_text("Tim to tap the Globe")
    # These are new sheets, so Tim has four blank rows and Jo three.
    tim.play("tap:1")
    amanda.play("pass")
    you.play("tap:1")
    expect(display.locator(".group .reason")).to_have_text(
        [
            "Lost: 10 reaches difficulty 5 but loses to the opposing 11.",
            "Won: 11 reaches difficulty 5 and beats the opposing 10.",
        ]
    )

    you.play("Page 4", "player:3", "corner:3")
    you.play("Page 3", "log")
    expect(amanda.page.locator(".cornerstone.corner-3 > span")).to_have_text(["Princess", "3"])
    expect(you.page.locator(".log .top-page > span")).to_have_text(["Pirates", "2"])
    expect(you.page.locator(".paper .trait .written")).to_have_text(["Silver Tongue", "Maps"])
    expect(you.page.locator(".globe .spent")).to_have_count(4 + 4 + 1 + 2)

    amanda.press("table", "table:words", "older", "write:Page 1", text=MARKUP)
    expect(display.locator(".note.naming .written")).to_have_text(MARKUP)
    you.page.get_by_role("link", name="The chronicle so far").click()
    expect(you.page.get_by_role("heading", name=f"Island 1: {MARKUP}")).to_be_visible()
    expect(you.page.get_by_text("Jo takes Princess +3 and puts it over Amanda's Gear.")).to_be_visible()


def test_each_voyage_keeps_its_chronicle_as_a_page_and_a_pdf(served):
    def do(move, **fields):
        assert served.command(move, game="atlantis", **fields)["result"] == "done"

    assert served.get("/public/atlantis/chronicle", None).status == 404
    do("start", seats=[1, 2], names=["Ζωή", "Tim"])
    for seat in (1, 2):
        do("skip", seat=seat)
    do("play_page", seat=1, text=MARKUP)
    do("propose", seat=1, way="end")
    do("answer", seat=2, agree=True)
    do("epilogue", seat=1, text="She keeps bees.")
    do("epilogue", seat=2)
    do("start", seats=[3, 4])

    page = served.get("/public/atlantis/chronicle/1", None).body.decode()
    pdf = served.get("/public/atlantis/chronicle/1.pdf", None)

    printed = "\n".join(each.extract_text() for each in PdfReader(io.BytesIO(pdf.body)).pages)
    for told in ("Ζωή and Tim came to 1 island. Nobody reached Atlantis.", "She keeps bees.", "Epilogue 2"):
        assert told in page
        assert told in printed
    assert MARKUP in printed
    assert MARKUP not in page
    assert b"still at sea" in served.get("/public/atlantis/chronicle", None).body
    assert [served.get(f"/public/atlantis/chronicle/{gone}", None).status for gone in ("0", "3.pdf")] == [404, 404]


def test_enter_sends_typed_words_only_when_there_is_one_move_to_send_them_with(served, visit):
    served.command("start", game="atlantis", seats=[1, 2])
    phone = Phone(visit(served.url("/seat/1", "seat1")))
    words = phone.page.locator(".menu input")

    words.fill("Jo")
    words.press("Enter")
    expect(words).not_to_be_focused()
    phone.press("arrange")
    expect(words).to_have_value("")
    words.fill("Grand Market")
    words.press("Enter")

    expect(phone.page.locator(".purposes")).to_contain_text("Grand Market")
    expect(phone.page.get_by_role("group", name="Whose sheet")).to_contain_text("Jo")
