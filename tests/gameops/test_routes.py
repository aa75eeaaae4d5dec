import io

from prometheus_client.parser import text_string_to_metric_families
from pypdf import PdfReader

from tests.gameops.rig import complete_rome, fail

VIEWS = [
    "/gameops",
    "/gameops/live",
    "/gameops/detail",
    "/gameops/hints",
    "/gameops/hints.json",
    "/gameops/report",
    "/gameops/export/moves.csv",
    "/gameops/export/event.json",
    "/gameops/export/report.pdf",
    "/metrics",
]


def test_gameops_and_refs_see_everything_and_players_nothing(served):
    statuses = {who: {served.get(path, who).status for path in VIEWS} for who in ("gameops", "ref", "seat1", None)}

    assert statuses == {"gameops": {200}, "ref": {200}, "seat1": {403}, None: {401}}


def test_gameops_cannot_move_and_a_ref_cannot_answer_for_them(served):
    fail(served.command, 5)
    answer = {"table": "Wonder Table", "keys": [served.service.alerts.on_cards()[5].key]}

    assert served.post("/api/commands", {"do": "undo"}, "gameops").status == 403
    assert served.post("/gameops/receive", answer, "ref").status == 403
    assert served.post("/gameops/acknowledge", answer, "ref").status == 403
    assert served.post("/gameops/acknowledge", answer | {"note": "x" * 201}, "gameops").status == 400
    assert served.service.alerts.on_cards()[5].stage == "sent"


def test_mistaken_requests_are_told_what_is_wrong(served):
    assert "cities, moves, payouts" in served.get("/gameops/export/secrets.csv").json["error"]
    assert "Nobody" in served.get("/gameops/hints.json?by=Nobody").json["error"]
    assert "--alert" in served.post("/gameops/test-push").json["error"]


def test_prometheus_can_read_the_metrics(served):
    paid = complete_rome(served.command, served.table)
    fail(served.command, 5)

    families = text_string_to_metric_families(served.get("/metrics", "gameops").body.decode())

    sums = {family.name.removeprefix("wondertable_"): sum(each.value for each in family.samples) for family in families}
    assert sums.items() >= {"up": 1, "streak": 5, "open_alerts": 1, "quintessence_paid": paid, "golden_arcs": 5}.items()


def test_the_pdf_has_the_survivors_claims_and_longest_streak(served):
    complete_rome(served.command, served.table)
    fail(served.command, 3)
    served.command("claim", city="Assur", by="Ζωή <b>{nb}</b>")
    served.command("start_wheel")

    pdf = PdfReader(io.BytesIO(served.get("/gameops/export/report.pdf").body))

    text = " ".join(" ".join(page.extract_text() for page in pdf.pages).split())
    for words in ("Cities that survive", "Rome (Devotion)", "Assur Ζωή <b>{nb}</b>", "Thugga to Devotion disconnected"):
        assert words in text
    assert len(pdf.pages[0].images) == 1
