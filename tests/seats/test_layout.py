import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pi_app.games.attunement.game import GAME
from pi_app.seats.layout import GLYPHS, displayable, from_cells, lay_out, to_cells
from pi_app.table.seats import Seats
from tests.support.tables import command, table_in_memory

WORDS = st.lists(st.text("abcdefgh", min_size=1, max_size=25), min_size=1, max_size=12).map(" ".join)
QUICK = settings(derandomize=True, deadline=None, max_examples=100, database=None)


def letters(rows):
    return "".join(character for row in rows for character in row if character.isalpha())


@pytest.fixture(scope="module")
def table():
    table = table_in_memory()
    command(table, "grant", character="Geo", skills=["Devotion"])
    command(table, "seat", seat=1, character="Geo")
    return table


def test_a_short_menu_shows_its_text_above_its_choices():
    stops = lay_out(["Geo", "Choose a concept."], ["Devotion", "Passion", "Purity"])

    assert [stop.choice for stop in stops] == [0, 1, 2]
    assert stops[1].rows == (
        "Geo                 ",
        "Choose a concept.   ",
        "▶Passion           ▲",
        " Purity             ",
    )


def test_long_text_is_paged_with_the_usual_choice_always_one_press_away():
    stops = lay_out(["The tide came in over the lower city, and nobody rang the bell."], ["Carry on", "Pass"])

    assert [stop.choice for stop in stops] == [0, 0, 1]
    assert stops[0].rows == (
        "The tide came in    ",
        "over the lower city,",
        "and nobody rang the ",
        "▶Carry on       1/2▼",
    )


def test_a_long_name_is_cut_in_the_list_and_whole_under_the_cursor():
    first, second = lay_out(["Who?"], ["Bo", "Hypatia of Alexandria the Younger"])

    assert first.rows[2] == " Hypatia of Alexan… "
    assert letters(second.rows) == "WhoHypatiaofAlexandriatheYounger"


@QUICK
@given(st.lists(st.text(max_size=60), max_size=6), st.lists(st.text(max_size=90), max_size=6))
def test_any_text_at_all_fills_exactly_the_display_s_cells(lines, labels):
    for stop in lay_out(lines, labels):
        assert [len(row) for row in stop.rows] == [20] * 4
        assert from_cells(to_cells(stop.rows)) == "".join(stop.rows)


@QUICK
@given(st.lists(WORDS, max_size=5), st.lists(WORDS.map(str.upper), max_size=8))
def test_everything_can_be_read_and_chosen_in_order(lines, labels):
    stops = lay_out(lines, labels)

    choices = [stop.choice for stop in stops]
    assert list(dict.fromkeys(choices)) == (list(range(len(labels))) or [None])
    read = iter(letters(row for stop in stops for row in stop.rows))
    assert all(letter in read for letter in letters(lines))
    for index, label in enumerate(labels):
        assert letters([label]) in letters(row for stop in stops if stop.choice == index for row in stop.rows)


def test_the_longest_verdict_on_any_city_needs_no_scrolling(table):
    for city in table.snapshot.state(GAME).board.cities:
        verdict = [f"Success: {city}", "Paid 10. Gain 128 Water"]

        rows = lay_out([*verdict, "Credit: 12 drachma"], ["Devotion", "Passion"])[0].rows

        assert letters(map(displayable, verdict)) in letters(rows)


def test_any_city_is_within_two_turns_of_the_dial(table):
    port, detents = Seats(table).port(1, "box"), {}

    def pick(option):
        return port.press(port.shown().revision, option)

    def places(shown):
        stops = lay_out(shown.lines, [option.label for option in shown.options])
        picks = [shown.options[stop.choice] for stop in stops]
        return {option: picks.index(option) for option in picks if not option.meta}

    pick("Devotion")
    for letter, to_letter in places(pick("dial")).items():
        detents |= {city.label: to_letter + to_city for city, to_city in places(pick(letter.id)).items()}
        pick("back")

    assert len(detents) == 138
    assert max(detents.values()) <= 33


@pytest.mark.parametrize(
    ("name", "spelled"),
    [
        ("Zoë Ørsted-Weiß", "Zoe Orsted-Weiss"),
        ("Zoe\u0308", "Zoe"),
        ("Łukasz Æthelþryth", "Lukasz Aethelthryth"),
        ("D’Artagnan – “the Bold”", 'D\'Artagnan - "the Bold"'),
        ("Θεόδωρος", "Theodoros"),
        ("Женя Фёдорова", "Zhenya Fedorova"),
        ("Nguyễn\tVăn\nĐức", "Nguyen Van Duc"),
        ("李 Li", "Li Li"),
        (GLYPHS, GLYPHS),
    ],
)
def test_a_name_stays_readable(name, spelled):
    assert displayable(name) == spelled
