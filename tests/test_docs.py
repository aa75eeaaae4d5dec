"""The docs say what the code does."""

import re
from pathlib import Path

import pytest

from pi_app.games.attunement.game import GAME
from tests.support.tables import REF, table_in_memory

ROOT = Path(__file__).parents[1]
PAGES = [
    ROOT / "README.md",
    *(page for folder in ("docs", "hardware", "deploy") for page in (ROOT / folder).rglob("*.md")),
]
API = (ROOT / "docs/api.md").read_text()


def test_the_apis_examples_are_accepted():
    table = table_in_memory()
    examples = re.search(r"```json\n(.*?)```", API, re.DOTALL)[1].splitlines()

    assert [table.answer(line, REF)["result"] for line in examples] == ["done", "success", "done", "success", "done"]


@pytest.mark.parametrize("command", GAME.commands, ids=lambda command: command.__struct_config__.tag)
def test_every_command_is_listed_with_its_keys(command):
    [row] = re.findall(rf"^\| (?:`\w+`, )?`{command.__struct_config__.tag}`(?:, `\w+`)? \|(.*?)\|", API, re.MULTILINE)

    assert set(re.findall(r"`(\w+)`", row)) == set(command.__struct_encode_fields__)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())

    assert [link for link in links if not (page.parent / link).exists()] == []
