import gzip
import math
from itertools import combinations, pairwise

import pytest

from pi_app.boards import review
from pi_app.boards.artwork import decode_scenery
from pi_app.boards.drawing import map_svg, view_box
from pi_app.boards.drawing.cities import labels_of
from pi_app.boards.drawing.curves import route_curve
from pi_app.boards.drawing.labels import Rect
from pi_app.boards.drawing.lettering import text_width
from pi_app.boards.drawing.ring import ZodiacRing
from pi_app.boards.folder import read_board
from pi_app.games.attunement.board import Route
from pi_app.games.attunement.zodiac import golden_strings
from tests.support.tables import command, table_in_memory

A0_MM = 1189, 841
SHIPPED = read_board()
BOARD = SHIPPED.board
SCENERY = decode_scenery(SHIPPED.files[BOARD.artwork.scenery])
SPOTS = {name: (city.x, city.y) for name, city in BOARD.cities.items()}
STICKER = BOARD.artwork.sticker_diameter


def test_it_has_138_cities_each_in_a_magisterium():
    assert len(BOARD.cities) == 138
    assert {city.magisterium for city in BOARD.cities.values()} == set(BOARD.magisteria)
    assert len(BOARD.magisteria) == 6


def test_the_rulebooks_eleven_cities_can_be_claimed_under_its_own_spellings():
    listed = "Mar-asim, Phasis, Susa, Sparta, Serdika, Heracles, Kharga, Isle of Helots, Assur, Nisbis, Comana"

    claimable = {name for name, city in BOARD.cities.items() if city.claimable}

    assert claimable == set(map(BOARD.city_names.find, listed.split(", ")))
    assert len(claimable) == 11


def test_the_rulebooks_example_can_be_played_on_it():
    three = ["Lambaesis", "Thugga", BOARD.city_names.find("Sigilmasa")]

    assert {BOARD.cities[name].magisterium for name in three} == {"Carthage"}
    assert {Route.between("Lambaesis", other, "land") for other in three[1:]} <= set(BOARD.routes)


def test_the_wonders_start_as_the_rulebook_has_them():
    assert (len(BOARD.wonders), len(BOARD.links)) == (18, 20)
    assert BOARD.wonders["Carthage"].city == "Carthago Melita"
    assert {name for name, wonder in BOARD.wonders.items() if not wonder.city} == {"Atlantis", "Once-was-Ithika"}
    assert [(string.one, string.other) for string in golden_strings(BOARD)] == [
        ("Rome", "Babylon"),
        ("Heliopolis", "Carthage"),
        ("Dodona", "Edessa"),
        ("Edessa", "Amaravati"),
        ("Atlantis", "Karakorum"),
    ]


def test_it_is_one_network_with_two_to_six_routes_a_city():
    assert review.warnings(BOARD) == []
    assert {len(ends) for ends in BOARD.destinations.values()} <= {2, 3, 4, 5, 6}


def test_every_city_can_be_attuned_at_once_by_real_moves():
    plan, table, order = review.full_attunement(BOARD), table_in_memory(), ["Rome"]
    for city in order:
        order += sorted(BOARD.neighbours[city] - set(order))

    results = [command(table, "attune", city=city, concept=plan[city])["result"] for city in order]

    assert results == ["success"] * 138


def test_cities_are_at_least_35_mm_apart_at_a0():
    assert view_box(BOARD) == (0, 0, 2 * A0_MM[0], 2 * A0_MM[1])
    assert min(math.dist(*pair) for pair in combinations(SPOTS.values(), 2)) / 2 >= 35


def test_no_name_touches_another_name_a_sticker_a_star_or_the_ring():
    labels, ring = labels_of(BOARD, SCENERY), ZodiacRing.around(BOARD.artwork)
    window = Rect(*ring.window[0], *ring.window[1])
    discs = [(at, STICKER / 2) for at in SPOTS.values()] + [(at, ring.dial_radius) for at in ring.dials.values()]
    discs += [(SPOTS[name], STICKER * 0.79) for name in BOARD.wonder_cities]

    assert {" ".join(mark.lines) for mark, _ in labels} == {*BOARD.cities, "Atlantis", "Once-was-Ithika"}
    assert [(one, other) for one, other in combinations(labels, 2) if one.box.overlaps(other.box)] == []
    assert [mark for mark, box in labels if any(box.gap_to(at) < radius for at, radius in discs)] == []
    assert [mark for mark, box in labels if window.gap_to(box[:2]) or window.gap_to(box[2:])] == []


def test_no_name_touches_the_name_of_a_sea_or_a_land():
    boxes = [box for _, box in labels_of(BOARD, SCENERY)]
    for caption in SCENERY.captions:
        half, turn = text_width(caption.text.upper(), caption.size, spacing=0.2) / 2, math.radians(caption.turn)
        steps = (half * step / 10 for step in range(-10, 11))
        line = [(caption.at[0] + step * math.cos(turn), caption.at[1] + step * math.sin(turn)) for step in steps]

        assert min(box.gap_to(point) for box in boxes for point in line) > caption.size * 0.7, caption.text


@pytest.mark.parametrize("kind", ["land", "sea"])
def test_no_route_runs_under_another_citys_sticker_or_a_dial(kind):
    ring, bends = ZodiacRing.around(BOARD.artwork), dict(SCENERY.bends)
    for route in (route for route in BOARD.routes if route.kind == kind):
        points = route_curve(route, BOARD, bends).points(30)
        others = [at for name, at in SPOTS.items() if name not in (route.one, route.other)]

        assert min(math.dist(point, at) for point in points for at in others) > STICKER * 0.6, route
        assert min(math.dist(point, at) for point in points for at in ring.dials.values()) > ring.dial_radius, route


def test_every_city_stands_on_land():
    edges = [edge for shore in SCENERY.shores for edge in pairwise((*shore, shore[0]))]

    def shores_to_the_west(x, y):
        return sum((y1 > y) != (y2 > y) and x1 + (y - y1) * (x2 - x1) / (y2 - y1) < x for (x1, y1), (x2, y2) in edges)

    assert [name for name, at in SPOTS.items() if shores_to_the_west(*at) % 2 == 0] == []


def test_the_drawing_is_small_and_says_that_it_is_a_reconstruction():
    svg = map_svg(BOARD, BOARD, SHIPPED.files)

    assert len(gzip.compress(svg.encode())) < 120_000
    assert "A reconstruction" in svg
