"""The checklist from an empty table to a ready one."""

import msgspec
from playwright.sync_api import expect

from pi_app.base.health import Health
from pi_app.games.attunement.board import RosterEntry
from tests.support.every_page import NEVER_RESTARTED

IN_ORDER = ["event", "board", "roster", "rules", "printing", "seats", "gameops", "devices", "backup"]


def to_do(served):
    return [step["id"] for step in served.get("/api/setup").json["steps"] if step["status"] == "todo"]


def test_nothing_is_ticked_on_an_empty_table_and_every_step_leads_to_a_page(serve):
    served = serve(supervision=NEVER_RESTARTED)
    served.get("/gameops")
    setup = served.get("/api/setup").json

    assert (to_do(served), setup["ready"]) == (IN_ORDER, False)
    assert {served.get(step["href"].partition("#")[0]).status for step in setup["steps"]} == {200}


def test_each_step_is_ticked_by_doing_it_and_stays_so_after_a_restart(serve):
    served = serve(supervision=NEVER_RESTARTED)
    board = served.state.board
    own_map = msgspec.structs.replace(board, artwork=msgspec.structs.replace(board.artwork, sticker_diameter=30))
    own_roster = msgspec.structs.replace(own_map, roster={"Nefru": RosterEntry(("Passion",))})
    deeds = [
        lambda: served.post("/api/setup/event", {"name": "Summer Annual", "time_zone": "Europe/London"}),
        lambda: served.command("adopt", board=msgspec.to_builtins(own_map)),
        lambda: served.command("adopt", board=msgspec.to_builtins(own_roster), same_map=True),
        lambda: served.command("house_rules", oscillation_reward_cap=21),
        lambda: [served.get(f"/ref/print/{item}.pdf") for item in ("handout", "slips", "crib")],
        lambda: served.get("/seat/1", "seat1"),
        lambda: served.get("/gameops", "gameops"),
        lambda: served.service.checks.add(lambda: Health("Lights", "ok")),
        lambda: served.get("/api/backup.zip"),
    ]

    for done, deed in enumerate(deeds, start=1):
        deed()
        assert to_do(served) == IN_ORDER[done:]

    assert served.get("/api/setup").json["ready"]
    served.service.checks.add(lambda: Health("Power", "trouble", "The voltage is too low."))
    assert to_do(served) == ["devices"]
    served.restart()
    assert to_do(served) == ["devices"]

    served.command("house_rules", road_cost=50)
    served.get("/ref/print/crib.pdf")
    [printing] = [step for step in served.get("/api/setup").json["steps"] if step["id"] == "printing"]
    assert (printing["status"], printing["detail"]) == ("todo", "The rules have changed since. Reprint the Road slip.")

    served.post("/ref/board/texts", {"faults": {"clash": "Your ears ring."}})
    [printing] = [step for step in served.get("/api/setup").json["steps"] if step["id"] == "printing"]
    assert printing["detail"] == "The board has changed since. Reprint the ref’s crib."


def test_gameops_is_ticked_only_once_somebody_watches(serve):
    served = serve(supervision=NEVER_RESTARTED)
    assert served.service.checks.named("GameOps").status == "absent"

    served.post("/gameops/watching", {"page": "a-laptop", "audible": True}, "gameops")

    assert served.service.checks.named("GameOps").status == "ok"
    assert "gameops" not in to_do(served)


def test_a_new_ref_is_led_from_the_play_tab_to_ready(served, visit):
    page = visit(served.url("/ref", "ref"))
    page.get_by_role("link", name="Set up the event").tap()
    page.get_by_label("The event's name").fill("Summer Annual")
    page.get_by_label("Its time zone").select_option("Europe/London")
    page.get_by_role("button", name="Save").tap()
    expect(page.locator("[data-step=event]")).to_contain_text("Summer Annual, in Europe/London")
    for step in ("roster", "rules", "printing", "gameops", "devices", "backup"):
        served.post("/api/setup/skip", {"step": step})

    page.wait_for_timeout(500)
    page.get_by_role("button", name="Skip: Play on this board").dblclick()
    page.locator("[data-step=seats]").get_by_role("link", name="Open").tap()

    expect(page.get_by_role("heading", name="Sign-in codes")).to_be_visible()
    assert to_do(served) == ["seats"]
    served.get("/seat/1", "seat1")
    page.goto(served.url("/ref/setup"))
    expect(page.get_by_role("status")).to_contain_text("Summer Annual is ready")
