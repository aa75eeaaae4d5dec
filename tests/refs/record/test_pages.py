"""Putting the record right on a phone, in Chromium."""

from playwright.sync_api import expect

from pi_app.games.attunement.board import Route
from pi_app.games.attunement.cards import Transfer


def played(served, do, **fields):
    """Give a command, and deal with its card."""
    seq = served.command(do, **fields)["seq"]
    served.command("dismiss", cards=[seq])
    return seq


def slip(served):
    """Geo attuned Thugga, but the ref entered Sijilmasa. So the next move paid the wrong city's element."""
    played(served, "correct", cities={"Melita": "Passion"})
    played(served, "attune", city="Sijilmasa", concept="Devotion", by="Geo")
    played(served, "attune", city="Lambaesis", concept="Passion", by="Geo")


def test_a_wrong_city_is_amended_from_its_own_list_and_a_stale_preview_is_shown_again(served, phone):
    slip(served)
    phone.tab("Map")
    phone.type_city("Sijilmasa")
    phone.tap("History", "Geo: Sijilmasa to Devotion", "Amend")
    expect(phone.dock.get_by_role("button", name="Preview")).to_be_disabled()
    phone.tap_city("Thugga")
    phone.tap("Preview")
    expect(phone.dock).to_contain_text("1 later verdict would change")
    expect(phone.dock.locator(".ways button").first).to_have_attribute("aria-pressed", "true")
    expect(phone.dock.locator(".ways button").first).to_contain_text("Keep the verdicts")
    phone.tap("Judge them again")
    expect(phone.dock).to_contain_text("Give4 Air to GeoTake4 Water from Geo")

    played(served, "attune", city="Sijilmasa", concept="Devotion")
    phone.tap("Amend it")
    expect(phone.dock).to_contain_text("Play has moved on")
    expect(phone.dock).to_contain_text("2 later verdicts would change")
    assert served.state.amendments == ()
    phone.tap("Amend it")
    expect(phone.card).to_contain_text("(Wrong city)")

    phone.tap("Keep as owed")
    phone.dock.get_by_label("Air to Geo").check()
    phone.tap("Keep as owed")
    phone.sees(lambda state: not state.cards)
    assert served.state.debts == (Transfer("Geo", 0, {"Air": 4}),)
    phone.tab("More", "History", "#4")
    expect(phone.dock).to_contain_text("First entered as: Geo: Sijilmasa to Devotion")
    expect(phone.dock).to_contain_text("Amended by ref: “Wrong city”")

    phone.tap("(Wrong city)", "Reverse")
    expect(phone.dock.locator(".ways [aria-pressed=true]")).to_contain_text("Judge them again")


def test_a_move_is_voided_from_its_card_brought_back_and_given_a_forgotten_one_before_it(served, phone):
    seq = served.command("attune", city="Thugga", concept="Devotion", by="Geo")["seq"]
    phone.tap("Fix…", "Void", "Void it")
    expect(phone.card).to_contain_text("Give1 drachma to Geo")

    phone.tab("More", "History", f"#{seq} ", "Bring it back", "Reverse it")
    expect(phone.card).to_contain_text('Restored "Geo: Thugga to Devotion"')
    phone.tab("More", "History", f"#{seq} ", "Insert before", "Attune a city", "Geo")
    phone.type_city("Melita")
    phone.tap("Passion", "Preview", "Judge them again", "Insert it")
    expect(phone.card).to_contain_text('Inserted "Geo: Melita to Passion"')
    assert served.state.attunements == {"Melita": "Passion", "Thugga": "Devotion"}

    served.command("undo")
    expect(phone.card).to_contain_text("Undone: Inserted")
    phone.tap("Redo…")
    phone.dock.get_by_role("button", name="Redo", exact=True).tap()
    phone.answer("Redo")
    phone.sees(lambda state: state.redone and "Thugga" in state.attunements)


EVERY_KIND = [
    (
        {"do": "correct", "cities": {"Giza": "Devotion", "Memphis": "Passion", "Saqqara": "Devotion"}, "streak": 2},
        "Passion",
    ),
    ({"do": "oscillate", "cities": ["Giza", "Memphis", "Saqqara"], "element": "Fire"}, "Giza → Memphis → Saqqara"),
    ({"do": "road", "change": "create", "from": "Kor", "to": "Delos"}, "Delos"),
    ({"do": "route", "change": "create", "from": "Kor", "to": "Delos", "kind": "sea"}, "sea"),
    ({"do": "allow", "magisterium": "Greece", "concepts": ["Purity", "Passion"]}, "Purity, Passion"),
    ({"do": "annex", "city": "Kor", "magisterium": "Egypt"}, "Egypt"),
    ({"do": "boost", "level": 2, "character": "Geo", "minutes": 17}, "17"),
    ({"do": "house_rules", "payout_multipliers": [3, 1], "ladder": {"bead_pull": None}}, "3, 1"),
    ({"do": "revoke", "character": "Geo", "skills": ["road"]}, "road"),
    ({"do": "make_available", "concept": "Purity", "available": False}, "Purity"),
    ({"do": "prepay", "character": "Geo", "drachma": 23}, "23"),
    ({"do": "claim", "city": "Jol", "by": "Asha"}, "Asha"),
    ({"do": "wonder", "wonder": "Shrine", "status": "exclude", "titan": "Kronos"}, "Kronos"),
    ({"do": "link", "change": "create", "from": "Shrine", "to": "Arena"}, "Arena"),
    ({"do": "adjust", "character": "Geo", "element": "Fire", "amount": -3, "reason": "paid twice"}, "paid twice"),
    ({"do": "count", "quintessence": {"Air": 41}}, "41"),
    ({"do": "owe", "character": "Geo", "quintessence": {"Water": 19}}, "19"),
    ({"do": "settle", "character": "Geo"}, "Geo"),
    ({"do": "rename", "character": "Geo", "to": "George"}, "George"),
    ({"do": "note", "text": "Mind the lamp"}, "Mind the lamp"),
]


def test_every_kind_of_command_has_a_form_that_starts_from_what_was_entered(served, phone):
    seqs = [served.command(**command)["seq"] for command, _ in EVERY_KIND]
    expect(phone.card).to_be_visible()

    for seq, (command, entered) in zip(seqs, EVERY_KIND, strict=True):
        place = {"tab": "More", "within": {"More": {"sheets": [{"name": "amend", "seq": seq}]}}}
        phone.page.evaluate("(place) => (history.pushState({place}, ''), dispatchEvent(new Event('popstate')))", place)
        expect(phone.dock).to_contain_text(f"Amend #{seq}")
        expect(phone.dock).to_contain_text("Preview")
        typed = phone.dock.locator("input").evaluate_all("(inputs) => inputs.map((input) => input.value)")
        assert entered in typed or entered in phone.dock.inner_text(), command
        assert "Choose…" not in phone.dock.inner_text(), command


def test_a_second_casting_offers_to_amend_the_first(served, phone):
    played(served, "open_channels", caster="Geo", target="Newcomer", same_blood=True, elements=["Air"])
    [drawn] = served.state.characters["Newcomer"].skills

    phone.tab("People", "Newcomer", "Open the Channels", "Amend the first casting")
    phone.dock.get_by_label("Master Builder").check()
    phone.tap("Concepts", "Purity", "Done", "Preview", "Amend it")

    expect(phone.card).to_contain_text(f"Take back the slips for {drawn}")
    expect(phone.card).to_contain_text("Give Newcomer the slips for Purity, oscillate, road")
    expect(phone.card).not_to_contain_text("blood")
    assert served.state.characters["Newcomer"].skills == ("Purity", "oscillate", "road")


def test_paper_moves_are_previewed_edited_moved_and_given_back_by_an_undo(served, phone):
    lines = phone.dock.locator(".batch-line")
    phone.tab("Map", "Moves from paper")
    for city, concept in (("Thugga", "Devotion"), ("Melita", "Purity")):
        phone.tap("Geo")
        phone.type_city(city)
        phone.tap(concept, "Add, then another")
    phone.tap("Road", "No character")
    phone.type_city("Kor", "Delos")
    phone.tap("create", "Add it")
    expect(lines).to_contain_text(["failure", "does not have the skill Purity", "once line 2 is put right"])

    phone.tap("See line 2", "Edit", "Purity", "Passion", "Save", "2. Geo", "Move up")
    expect(lines).to_contain_text(["Melita to Passionsuccess", "Thugga to Devotionsuccess", "cost 75"])
    phone.tab("Play")
    phone.page.reload()
    phone.page.get_by_role("button", name="3 paper moves to enter").tap()

    # The table stores the list, but the phone hears nothing of that until its page is opened again.
    phone.page.route("**/api/commands", lambda route: (route.fetch(), route.abort()))
    phone.page.route("**/api/commands/*", lambda route: route.abort())
    phone.tap("Enter 3 moves")
    expect(phone.toast).to_contain_text("No answer yet")
    phone.page.unroute_all()
    phone.page.reload()
    phone.tab("Play")
    expect(phone.card).to_contain_text("2. Geo: Thugga to Devotion: success")
    expect(phone.page.get_by_role("button", name="paper moves to enter")).to_have_count(0)

    served.command("undo")
    phone.page.get_by_role("button", name="3 paper moves to enter").tap()
    expect(lines).to_have_count(3)


def test_a_batch_is_amended_by_its_lines_and_can_destroy_a_road_that_it_built(served, phone):
    served.command("batch", moves=[{"do": "road", "change": "create", "from": "Kor", "to": "Delos"}])

    phone.tap("Fix…", "Amend", "Add a move", "Road", "No character")
    phone.type_city("Delos", "Kor")
    phone.tap("destroy", "Add it")
    expect(phone.dock.locator(".batch-line")).to_contain_text(["success", "success"])
    phone.tap("Preview", "Amend it")

    expect(phone.card).to_contain_text("Take75 drachma")
    assert Route("Delos", "Kor", "land") not in served.state.board.routes


def test_the_whole_map_is_corrected_by_tapping_with_a_warning_of_what_cannot_hold(served, phone):
    played(served, "correct", cities={"Giza": "Devotion"})
    phone.tab("Map", "Put the whole map right", "Passion")
    phone.tap_city("Melita", "Lambaesis", "Kor")
    phone.tap("Devotion")
    phone.tap_city("Thugga")
    phone.tap("Bare")
    phone.tap_city("Giza")
    phone.tap("See 5 differences", "Correct 5 cities")
    expect(phone.page.get_by_role("dialog")).to_contain_text("Kor cannot hold Passion")
    phone.answer("Cancel")

    phone.tap("Leave Kor as it is")
    phone.dock.get_by_text("began on paper").tap()
    phone.dock.get_by_label("The streak").fill("2")
    phone.dock.get_by_label("1 complete city").check()
    phone.tap("Correct 4 cities")

    phone.sees(lambda state: state.attunements == {"Melita": "Passion", "Thugga": "Devotion", "Lambaesis": "Passion"})
    assert (served.state.streak, served.state.times_paid) == (2, {"Thugga": 1})


def test_a_shortage_is_warned_of_and_its_debt_is_shown_to_the_player_and_settled(served, phone):
    phone.tab("More", "Cash box", "Count the box")
    phone.dock.get_by_label("Water").fill("1")
    phone.tap("Record the count")
    expect(phone.dock.locator("[data-stock=Water]")).to_contain_text("1low")
    slip(served)

    phone.tab("People", "Geo", "Ledger")
    expect(phone.dock).to_contain_text("Geo is owed 3 Water")
    assert "routes ×" not in phone.page.content()
    phone.dock.get_by_role("button", name="Why").first.hover()
    phone.page.mouse.down()
    expect(phone.dock).to_contain_text("Sijilmasa: 2 routes × 2, its first payout")
    phone.page.mouse.up()
    phone.tap("Show the player")
    expect(phone.page.locator(".for-player")).to_contain_text("Received1 WaterStill owed3 Water")
    phone.tap("Close")

    phone.tab("Play")
    phone.page.get_by_role("button", name="Low stock: no Water").tap()
    phone.tap("Back")
    expect(phone.dock).to_contain_text("Who is attuning?")
    expect(phone.page.get_by_role("button", name="Low stock")).to_have_count(0)
    phone.tab("More", "Cash box")
    served.command("count", quintessence={"Water": 50})
    phone.tap("Settle")
    expect(phone.card).to_contain_text("Give3 Water to Geo")


def test_a_ledger_is_adjusted_merged_and_found_by_the_historys_filters(served, phone):
    served.command("grant", character="Goe", skills=["Purity"])
    phone.tab("People", "Goe", "Ledger", "Adjust")
    phone.dock.get_by_role("spinbutton", name="Drachma").fill("2")
    phone.tap("Taken back")
    phone.dock.get_by_label("Reason").fill("undercharged")
    phone.tap("Record it")
    expect(phone.dock).to_contain_text("Paid2 drachma")

    phone.tap("Rename or merge")
    phone.dock.get_by_label("The right name").fill("geo")
    phone.tap("Merge into Geo")
    phone.answer("Merge")
    phone.sees(lambda state: list(state.characters) == ["Geo"])
    expect(phone.dock.get_by_role("searchbox")).to_be_visible()

    phone.tab("More", "History", "Filter")
    phone.dock.get_by_label("Character").select_option("Geo")
    phone.dock.get_by_label("Kind").select_option("Credit, debts and counts")
    expect(phone.dock.locator(".entry strong")).to_have_text(["Goe gave back 2 drachma: undercharged"])
