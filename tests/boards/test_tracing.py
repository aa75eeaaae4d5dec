import io

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from pi_app.base.errors import Problem
from pi_app.boards.folder import read_board
from pi_app.boards.tracing import Dot, Draft, DraftRoute, DraftStore, board_of, tracing_errors
from pi_app.boards.upload import BoardUpload
from pi_app.games.attunement.board import Artwork, Route
from pi_app.games.interface import Refusal
from pi_app.vision.pictures import jpeg
from tests.boards.folders import SMALL, saved
from tests.support.browser import LAPTOP
from tests.support.tables import eventually
from tests.vision.tracing.unrelated import landscape

LISTED = read_board().board
PHOTO = Artwork(1000, 800, picture="digest")
DOTS = (Dot(1, 100, 100, "rome", "Rome"), Dot(2, 300, 100, "Serdika", "Greece"), Dot(3, 500, 100, "Giza", "Egypt"))
DRAFT = Draft("Ours", 30, DOTS, (DraftRoute(1, 2, "land"), DraftRoute(3, 2, "sea")))


def with_dots(*dots, routes=()):
    return replace(DRAFT, dots=DOTS + dots, routes=DRAFT.routes + routes)


def test_a_traced_city_takes_its_spelling_element_and_wonder_from_the_list():
    board = board_of(replace(DRAFT, wonders={"Babylon": 2, "Giza": None}), LISTED, PHOTO)

    assert {name: city.element for name, city in board.cities.items()} == {
        "Giza": "Water",
        "Rome": "Air",
        "Serdica": "Water",
    }
    assert board.routes == (Route("Giza", "Serdica", "sea"), Route("Rome", "Serdica", "land"))
    assert {name: each.city for name, each in board.wonders.items() if each.city} == {
        "Rome": "Rome",
        "Babylon": "Serdica",
    }
    assert (board.roster, board.links, board.flaw()) == (LISTED.roster, LISTED.links, None)


JOINED = (DraftRoute(4, 3, "land"),)


@pytest.mark.parametrize(
    ("draft", "text", "dots", "blocks"),
    [
        (with_dots(Dot(4, 700, 100, " ", "Rome"), routes=JOINED), "No name yet", (4,), True),
        (with_dots(Dot(4, 700, 100, "Serdica", "Rome"), routes=JOINED), "The same name as another", (2, 4), True),
        (with_dots(Dot(4, 700, 100, "Newtown", "Rome"), routes=JOINED), "No element yet", (4,), True),
        (with_dots(Dot(4, 1700, 100, "Kos", "Rome"), routes=JOINED), "Off the photo", (4,), True),
        (with_dots(Dot(4, 510, 110, "Kos", "Rome"), routes=JOINED), "So close", (3, 4), False),
        (with_dots(Dot(4, 700, 100, "Kos"), routes=JOINED), "No Magisterium", (4,), False),
        (with_dots(Dot(4, 700, 100, "Kos", "Rome")), "No route", (4,), False),
        (
            with_dots(
                Dot(4, 700, 100, "Kos", "Rome"), Dot(5, 900, 100, "Kor", "Rome"), routes=(DraftRoute(4, 5, "sea"),)
            ),
            "Cut off",
            (4, 5),
            False,
        ),
    ],
)
def test_a_snag_points_at_its_dots(draft, text, dots, blocks):
    [snag] = [each for each in tracing_errors(draft, LISTED, PHOTO) if each.dots]

    assert (snag.text[: len(text)], snag.dots, snag.blocks) == (text, dots, blocks)


def test_neighbours_that_must_share_a_concept_are_named():
    # Hellas Phoenicia allows two concepts, which is one too few for a triangle.
    three = (
        Dot(4 + at, 200 * at + 100, 400, name, "Hellas Phoenicia") for at, name in enumerate(["Kos", "Kor", "Jol"])
    )
    routes = tuple(DraftRoute(*ends, "land") for ends in ((1, 4), (4, 5), (5, 6), (4, 6)))

    [snag] = [each for each in tracing_errors(with_dots(*three, routes=routes), LISTED, PHOTO) if each.dots]

    assert (snag.text.split(", so")[0], snag.dots) == (
        "Some neighbours must share a concept among Jol, Kor, Kos",
        (4, 5, 6),
    )


def test_a_finished_tracing_says_what_of_the_list_it_lacks():
    missing, lost = tracing_errors(DRAFT, LISTED, PHOTO)

    assert missing.text.endswith("and 130 more.")
    assert lost.text.startswith("These Wonders have lost their city: Abydos")


def test_progress_is_kept_and_two_phones_cannot_overwrite_each_other(tmp_path):
    first = DraftStore(tmp_path).begin(b"photo", 1000, 800, DRAFT)
    ours, theirs = replace(DRAFT, name="Mine"), replace(DRAFT, name="Yours")

    assert DraftStore(tmp_path).save(first.revision, ours) == DraftStore(tmp_path).save(first.revision, ours)
    with pytest.raises(Refusal, match="another phone"):
        DraftStore(tmp_path).save(first.revision, theirs)
    assert DraftStore(tmp_path).tracing().draft == ours

    DraftStore(tmp_path).begin(b"another", 1000, 800, DRAFT)
    assert [path.read_bytes() for path in tmp_path.glob("*.jpg")] == [b"another"]


def test_a_tracing_from_a_newer_table_is_left_untouched(tmp_path):
    (tmp_path / "tracing.json").write_text('{"format": 2}')

    with pytest.raises(Problem, match="newer Wonder Table"):
        DraftStore(tmp_path).begin(b"photo", 1000, 800, DRAFT)

    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"tracing.json": '{"format": 2}'}


def phone_photo():
    """Three dots on red and blue paint, two of them joined. It is stored on its side."""
    pen = ImageDraw.Draw(image := Image.new("RGB", (1000, 700), "white"))
    pen.rectangle((20, 20, 500, 680), "#cc5a50")
    pen.rectangle((500, 20, 980, 680), "#5080c4")
    pen.line((350, 200, 600, 300), "black", 3)
    for at in ((350, 200), (600, 300), (800, 500)):
        pen.circle(at, 10, "black")
    exif = Image.Exif()
    exif[0x0112] = 6
    image.rotate(90, expand=True).save(data := io.BytesIO(), "JPEG", quality=92, exif=exif)
    return data.getvalue()


@pytest.fixture
def small(serve, tmp_path):
    return serve(board=saved(tmp_path / "small", SMALL))


def test_a_bad_photo_or_draft_loses_nothing_and_an_unfinished_tracing_makes_no_board(small):
    assert small.post("/ref/board/tracing/offer").json["code"] == "no_tracing"
    begun = small.post("/ref/board/tracing/photo", phone_photo()).json
    stray = begun["tracing"]["draft"] | {"routes": [{"one": 0, "other": 99, "kind": "land"}]}

    assert "not a whole JPEG" in small.post("/ref/board/tracing/photo", phone_photo()[:3000]).json["error"]
    assert "must join two" in small.post("/ref/board/tracing/draft", {"revision": 1, "draft": stray}).json["error"]
    assert small.get("/ref/board/tracing/board.zip").json["error"] == "The tracing is not finished: no name yet."
    assert small.get("/ref/board/tracing/draft").json == begun


def test_the_tables_camera_can_take_the_photo(serve, tmp_path, visit):
    camera = saved(tmp_path / "camera", {"bare.jpg": phone_photo()})
    served = serve(board=saved(tmp_path / "small", SMALL), camera=str(camera))
    eventually(lambda: served.get("/api/camera/frame.jpg").status == 200)
    page = visit(served.url("/ref/board/tracing", "ref"))

    page.get_by_role("button", name="Use the table’s camera").click()

    expect(page.get_by_text("3 dots")).to_be_visible()


def test_a_holiday_snap_has_no_city_dots_but_cities_can_still_be_tapped_onto_it(small, visit):
    page = visit(small.url("/ref/board/tracing", "ref"))
    snap = {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": jpeg(landscape(np.random.default_rng(0)))}

    page.get_by_label("Take or choose").set_input_files(snap)
    expect(page.get_by_role("alert")).to_have_text("No city dots were found in this picture.")
    page.get_by_role("button", name="Try another photo").click()
    page.get_by_label("Take or choose").set_input_files(snap)
    expect(page.get_by_role("alert")).to_be_visible()
    page.locator(".map > svg").tap()

    expect(page.get_by_text("1 dot", exact=True)).to_be_visible()


def test_a_new_city_can_be_given_its_element_with_the_phones_keyboard_up(small, visit):
    small.post("/ref/board/tracing/photo", phone_photo())
    page = visit(small.url("/ref/board/tracing", "ref"))
    page.get_by_role("button", name="names").click()
    page.set_viewport_size({"width": 390, "height": 420})

    page.get_by_label("City’s name").fill("Ro")

    for choice in ("Rome", "Water"):
        expect(page.get_by_role("button", name=choice)).to_be_in_viewport(ratio=1)


def test_a_ref_traces_a_map_across_a_restart_and_plays_on_it(small, visit):
    small.command("attune", city="Rome", concept="Purity")
    page = visit(small.url("/ref/board/tracing", "ref"), LAPTOP)

    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    def tap(x, y):
        where = "(svg, [x, y]) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()).toJSON()"
        point = page.locator(".map > svg").evaluate(where, [x, y])
        page.mouse.click(point["x"], point["y"])

    def name(letters, city):
        page.get_by_label("City’s name").fill(letters)
        expect(page.locator(".names .primary")).to_have_text(city)
        page.keyboard.press("Enter")

    press("Use the table’s camera")
    expect(page.get_by_role("alert")).to_contain_text("camera has no picture")
    page.get_by_label("Take or choose").set_input_files(
        {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": phone_photo()}
    )
    expect(page.get_by_text("3 dots")).to_be_visible()
    tap(850, 150)
    press("Remove")
    tap(350, 200)
    press("Undo removing a dot")

    press("names")
    page.get_by_label("City’s name").press("Enter")
    expect(page.get_by_placeholder("Name? 4 to go")).to_be_visible()
    name("ro", "Rome")
    name("th", "Thugga")
    small.restart()
    name("gad", "Cádiz")
    page.get_by_label("City’s name").fill("Newtown")
    press("Fire")
    expect(page.get_by_role("status")).to_have_text("Saved")
    page.reload()

    press("Next: paint")
    press("Egypt")
    tap(850, 150)
    press("routes")
    expect(page.get_by_role("button", name="No route: 2")).to_be_visible()
    for kind, far_end in (("Sea", (800, 500)), ("Both", (850, 150))):
        press(kind)
        tap(600, 300)
        tap(*far_end)
    press("wonders")
    press("Atlantis: no city")
    tap(850, 150)
    press("finish")
    expect(page.get_by_text("Nothing looks wrong.")).to_be_visible()
    page.get_by_label("The map’s name").fill("The Inner Sea")
    press("Play on it…")
    press("Adopt")
    expect(page.get_by_text("Adopted the board The Inner Sea")).to_be_visible()

    board = small.state.board
    assert {name: (city.magisterium, round(city.x, -1), city.claimable) for name, city in board.cities.items()} == {
        "Rome": ("Rome", 350, False),
        "Thugga": ("Carthage", 600, False),
        "Cádiz": ("Carthage", 800, True),
        "Newtown": ("Egypt", 850, False),
    }
    assert board.routes == (
        Route("Cádiz", "Thugga", "sea"),
        Route("Newtown", "Thugga", "land"),
        Route("Newtown", "Thugga", "sea"),
        Route("Rome", "Thugga", "land"),
    )
    assert (board.wonder_cities, small.state.attunements) == ({"Rome", "Newtown"}, {"Rome": "Purity"})
    assert BoardUpload.unpack([("b.zip", small.get("/ref/board/tracing/board.zip").body)]).read(None).board == board
