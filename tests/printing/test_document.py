import io
from random import Random

from pypdf import PdfReader

from pi_app.games.story.keepsake import Chapter, Keepsake, Passage, Tally
from pi_app.players.stories.keepsake_pdf import keepsake_pdf


def pages_with(text):
    parts = (Passage(text, text), Passage(text, aside=True), Tally((text[:20], "Points"), ((text, "3"),)))
    pdf = keepsake_pdf(Keepsake(text[:80], text, (Chapter(text, parts),), text))
    return [page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages]


def test_typed_text_comes_out_as_typed():
    typed = "Zoë Ὀδυσσεύς Жук {nb} **bold** <b> (a\\b)"
    assert pages_with(typed)[0].count(typed) >= 6


def test_other_scripts_are_spelt_in_latin_and_symbols_marked_and_invisible_letters_dropped():
    assert "a\ufffd bLongc kai gai mala" in pages_with("a🐉\ufe0f\fb龍\x00\u202e\u00adc カイ ガイ माला")[0]


def test_any_text_at_all_prints():
    rng = Random(0)
    noise = "".join(chr(rng.randrange(rng.choice([0x100, 0x3000, 0x110000]))) for _ in range(500))
    assert "W" * 20 in "".join(pages_with("W" * 500 + noise))
