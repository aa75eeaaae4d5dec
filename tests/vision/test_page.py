from playwright.sync_api import expect

from pi_app.vision.pictures import jpeg
from tests.support.browser import tap_city
from tests.support.dials import Dial


def send(page, data):
    page.locator("input[type=file]").set_input_files({"name": "map.jpg", "mimeType": "image/jpeg", "buffer": data})


def tap(page, city):
    box = page.locator(f'[data-city="{city}"] > circle').first.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_a_ref_with_only_a_phone_aims_teaches_and_is_warned_of_look_alikes(serve, visit, board, tent, cities):
    served = serve(board=board)
    page = visit(served.url("/ref/camera", "ref"))
    expect(page.get_by_text("This table has no camera of its own")).to_be_visible()

    send(page, b"not a picture")
    expect(page.get_by_role("status")).to_contain_text("not a whole JPEG")
    send(page, jpeg(tent.expose() // 5))
    expect(page.get_by_text("It is too dark")).to_be_visible()

    one, other = sorted(cities, key=lambda city: tent.spots[city].real)[:2]
    tent.stick(one, "Delirium")
    tent.stick(other, "Delirium")
    send(page, tent.photo())
    expect(page.get_by_text("The view is good")).to_be_visible()
    expect(page.locator('[data-reading="Delirium"]')).to_have_count(2)
    expect(page.get_by_role("status")).to_contain_text("Found 2 stickers, 34 bare")
    expect(page.get_by_role("status")).to_contain_text(f"{one} (Delirium)")

    page.get_by_role("button", name="Teach").click()
    for city, concept in ((one, "Purity"), (other, "Passion")):
        page.get_by_role("button", name=f"{concept} not taught").click()
        tap(page, city)
    page.get_by_role("button", name="Teach 2 stickers").click()
    expect(page.get_by_text("cannot tell Purity from Passion")).to_be_visible()

    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Forget Passion").click()
    expect(page.get_by_text("cannot tell")).to_have_count(0)
    page.get_by_role("button", name="Aim").click()
    expect(page.locator('[data-reading="Purity"]')).to_have_count(2)


def test_a_ref_marks_a_dial_and_is_told_to_turn_it_back(serve, visit, board, tent):
    served, dial = serve(board=board), Dial(tent)
    wonder = min(served.state.board.wonders)
    served.post("/api/camera/photo", dial.photo(sign=4))
    page = visit(served.url("/ref/camera", "ref"))
    page.get_by_role("button", name="Dials").click()

    tap_city(page.locator(".camera svg").first, dial)
    page.get_by_label("On the table it is now").select_option("Leo")
    page.get_by_role("button", name="Learn it as Leo").click()

    expect(page.get_by_text(f"{wonder}'s dial: Leo, but the game has no sign")).to_be_visible()
    page.goto(served.url("/ref"))
    page.get_by_role("button", name="Chores 1").click()
    expect(page.get_by_text(f"Turn {wonder}'s dial back to no sign")).to_be_visible()
