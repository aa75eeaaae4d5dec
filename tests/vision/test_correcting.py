"""Taking a photo, or the camera's reading, as the truth about the whole map."""

from playwright.sync_api import expect

from tests.support.ref_phone import Phone


def test_a_photo_is_taken_as_the_truth_once_its_differences_are_seen(serve, visit, board, tent):
    served = serve(board=board)
    one, other, peeled = [wonder.city for wonder in served.state.board.wonders.values() if wonder.city][:3]
    served.command("correct", cities={peeled: "Ingenuity"})
    phone = Phone(served, visit(served.url("/ref", "ref")))
    phone.tab("Map", "Put the whole map right", "Use the camera")
    expect(phone.page.get_by_role("alert")).to_contain_text("The camera has no reading")

    def send(picture):
        photo = {"name": "map.jpg", "mimeType": "image/jpeg", "buffer": picture}
        phone.dock.get_by_label("Use a photo").set_input_files(photo)

    send(b"MZ")
    expect(phone.page.get_by_role("alert")).to_contain_text("not a whole JPEG")
    tent.stick(one, "Ingenuity")
    tent.stick(other, "Ingenuity")
    send(tent.photo())
    expect(phone.dock.locator(".difference strong")).to_have_text(sorted([one, other, peeled]))
    assert served.state.attunements == {peeled: "Ingenuity"}

    phone.tap("Discard", "Put the whole map right", "Use the camera", "Correct 3 cities")

    phone.sees(lambda state: state.attunements == {one: "Ingenuity", other: "Ingenuity"})
    agenda = served.service.desk.agenda()
    assert [*agenda.chores, *agenda.proposals] == []
