"""The docs say what the code does."""

import re
from pathlib import Path

import pytest

from pi_app.games.attunement.game import GAME
from tests.support.tables import REF, table_in_memory

ROOT = Path(__file__).parents[1]
PAGES = [
    ROOT / "README.md",
    *(page for folder in ("docs", "hardware", "firmware", "deploy") for page in (ROOT / folder).rglob("*.md")),
]
COMMANDS = (ROOT / "docs/reference/commands.md").read_text()


def links(page):
    """Each link within the project, as a file and the anchor in it, if any."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text())
    return [((page.parent / path if path else page).resolve(), anchor) for path, anchor in found]


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_apis_examples_are_accepted():
    table = table_in_memory()
    examples = re.search(r"```json\n(.*?)```", COMMANDS, re.DOTALL)[1].splitlines()

    assert [table.answer(line, REF)["result"] for line in examples] == ["done", "success", "done", "success", "done"]


@pytest.mark.parametrize("command", GAME.commands, ids=lambda command: command.__struct_config__.tag)
def test_every_command_is_listed_with_its_keys(command):
    [row] = re.findall(
        rf"^\| (?:`\w+`, )?`{command.__struct_config__.tag}`(?:, `\w+`)? \|(.*?)\|", COMMANDS, re.MULTILINE
    )

    assert set(re.findall(r"`(\w+)`", row)) == set(command.__struct_encode_fields__)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    assert [path for path, _ in links(page) if not path.exists()] == []
    assert [(path, anchor) for path, anchor in links(page) if anchor and anchor not in anchors(path)] == []


def test_every_page_is_listed_in_the_readme_or_the_references_index():
    listed = {path for index in ("README.md", "docs/reference/README.md") for path, _ in links(ROOT / index)}

    assert {page.resolve() for page in (ROOT / "docs").rglob("*.md")} - listed == set()
