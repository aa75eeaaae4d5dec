"""The screens with the most players and long words."""

from random import Random

from playwright.sync_api import expect

from tests.games.story.story_table import BOTS
from tests.support.browser import LAPTOP
from tests.support.story_phone import SMALL_PHONE
from tests.support.tables import eventually

NAMES = [f"{first} Hammond" for first in ("Wilhelmina", "Bartholomew", "Konstantinos", "Maximiliana", "Muhammad")]
NAMES += ["Gwendolyn", "Oluwadamilola", "Anne-Marguerite Holm"]
INTRODUCTION = " ".join(["She sails with three hats and a grudge against everyone"] * 5)
DESTINATION = "The wedding of my youngest sister, in the mountains beyond Samarkand"
# The words inside these elements that are broken across lines, or lie outside the window or a box that clips them.
DAMAGED_WORDS = """(elements) => elements.flatMap((element) => {
  const damaged = [], texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), range = new Range();
  while (texts.nextNode()) {
    const text = texts.currentNode, boxes = [document.documentElement.getBoundingClientRect()];
    for (let up = text.parentElement; up; up = up.parentElement) {
      if (getComputedStyle(up).overflow !== "visible") boxes.push(up.getBoundingClientRect());
    }
    for (const word of text.data.matchAll(/\\w+/g)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const [first, ...more] = range.getClientRects();
      const clipped = boxes.some((box) => first.right > box.right + 1 || first.bottom > box.bottom + 2);
      if (more.some((part) => part.top > first.top + first.height / 2) || clipped) damaged.push(word[0]);
    }
  }
  return damaged;
})"""


def assert_whole(parts, count):
    expect(parts).to_have_count(count)
    # Stylesheets arrive after the page, and panels are then fitted again.
    try:
        eventually(lambda: not parts.evaluate_all(DAMAGED_WORDS))
    finally:
        assert parts.evaluate_all(DAMAGED_WORDS) == []


def test_eight_travellers_in_four_groups(served, visit):
    def do(move, **fields):
        assert served.command(move, game="atlantis", **fields)["result"] == "done"

    do("start", seats=list(range(1, 9)), names=NAMES)
    for seat in range(1, 9):
        do("arrange", seat=seat)
        do("label_quarter", seat=seat, text=DESTINATION)
    do("play_page", seat=1, text="Tortuga")
    do("call_conflict", seat=1)
    for head, supporter in ((2, 3), (4, 5), (6, 7), (8, 1)):
        do("declare", seat=head, text=f"Rescue the princess from the lighthouse before seat {supporter} can")
        do("support", seat=supporter, player=head)

    display, phone = visit(served.url("/display"), LAPTOP), visit(served.url("/seat/2", "seat2"), SMALL_PHONE)

    expect(display.get_by_label("What to do")).to_be_in_viewport(ratio=1)
    assert_whole(display.locator(".sailor"), 8)
    assert_whole(display.locator(".group"), 4)
    assert display.locator(".group").first.evaluate("(group) => parseFloat(getComputedStyle(group).fontSize)") >= 16
    expect(phone.locator(".purposes")).to_contain_text(DESTINATION)
    assert_whole(phone.locator(".menu, .cornerstone, .purposes"), 6)


def test_seven_explorers_with_the_longest_introductions(served, visit):
    served.command("start", game="horizon", seats=list(range(1, 8)), names=NAMES[:7])
    ports, rng = [served.service.seats.port(seat, "phone") for seat in range(1, 8)], Random(0)

    def play_until(option):
        while True:
            port = next(port for port in ports if port.shown().lamp)
            shown = port.shown()
            if option in [each.id for each in shown.options]:
                return ports.index(port) + 1
            chosen = BOTS["horizon"](shown, rng)
            port.press(shown.revision, chosen, {"introduce": INTRODUCTION, "suggest": "Cartography"}.get(chosen))

    play_until("stock:usual")
    display = visit(served.url("/display"), LAPTOP)
    expect(display.get_by_text(INTRODUCTION)).to_have_count(7)
    assert_whole(display.locator(".member"), 7)

    seat = play_until("die:20")
    expect(display.get_by_label("Supplies")).to_be_in_viewport(ratio=1)
    assert_whole(display.locator(".member, .part"), 8)
    assert_whole(visit(served.url(f"/seat/{seat}", f"seat{seat}"), SMALL_PHONE).locator(".menu button"), 9)
