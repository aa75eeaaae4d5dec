"""A story game's keepsake as a PDF."""

from __future__ import annotations

from pi_app.games.story.keepsake import Keepsake, Tally
from pi_app.pdf.document import MUTED, Document


def keepsake_pdf(keepsake: Keepsake) -> bytes:
    document = Document(keepsake.title)
    document.add_page()
    document.heading(keepsake.title, points=24)
    document.paragraph(keepsake.subtitle, points=12, colour=MUTED)
    document.paragraph(keepsake.credit, points=8, colour=MUTED)
    for chapter in keepsake.chapters:
        document.heading(chapter.heading)
        for part in chapter.parts:
            if isinstance(part, Tally):
                document.data_table(part.headings, part.rows)
            elif part.aside:
                document.paragraph(part.text, part.lead, points=9, colour=MUTED, indent=6)
            else:
                document.paragraph(part.text, part.lead)
    return document.to_bytes()
