"""What an iPhone meets: WebKit, on plain HTTP."""

from tests.support.tables import eventually
from tests.support.webkit import webkit


def test_a_seat_declares_a_ref_makes_a_move_and_the_paper_sheet_opens_with_the_pi_off(served, tmp_path):
    tokens = served.service.keys.tokens
    served.command("grant", character="Geo", skills=["Devotion"])
    served.command("grant", character="Asha", skills=["Passion"])
    served.command("seat", seat=1, character="Asha")
    with webkit(served.port, tmp_path) as phone:
        phone.open(f"/signin?key={tokens['seat1']}")
        phone.tap("Passion")
        phone.shows("Declare")
        phone.tap("Declare")
        eventually(lambda: served.state.stakes)

        phone.open("/display")
        phone.shows("Set Auto-Lock to Never")
        phone.open(f"/signin?key={tokens['gameops']}")
        phone.shows("A locked screen sounds no alarm. Set Auto-Lock to Never")

        phone.open(f"/signin?key={tokens['ref']}")
        phone.tap("Geo")
        phone.type("//input[@type='search']", "Giza\n")
        phone.tap("Paid")
        phone.shows("Geo: Giza to Devotion")
        assert phone.run("return isSecureContext") is False
        assert phone.run("return getComputedStyle(document.querySelector('.map > svg')).webkitUserSelect") == "none"

        seq = str(served.table.snapshot.seq)
        eventually(lambda: phone.run("return localStorage.getItem('paper-sheet-seq')") == seq)
        served.stop()
        phone.shows("Lost the table")
        phone.open("/ref/sheet")
        phone.shows("Times paid")
