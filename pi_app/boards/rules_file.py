"""A board's rules.toml: the house rules that a new game on it starts with."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

import msgspec
import tomlkit

from pi_app.boards.sheet import ErrorCollector
from pi_app.boards.toml_file import TomlFile
from pi_app.games.attunement.commands import SetHouseRules
from pi_app.games.attunement.house_rules import HouseRules
from pi_app.games.attunement.rules.changes import changed_rules

RULES = "rules.toml"
HEADER = "A rule that is left out has the rulebook's value. 0 removes a rung of the ladder."


def read_rules(path: Path, collector: ErrorCollector) -> HouseRules:
    """The file's keys are those of the `house_rules` command. Raises `InvalidFiles`."""
    file = TomlFile.read(path, collector)
    values = dict(file.values)
    # TOML has no null.
    if isinstance(ladder := values.get("ladder"), dict):
        values["ladder"] = {rung: None if streak in (0, "0") else streak for rung, streak in ladder.items()}
    if values.get("oscillation_reward_cap") == "none":
        del values["oscillation_reward_cap"]
    return changed_rules(HouseRules(), replace(file, values=values).convert(SetHouseRules))


def rules_toml(rules: HouseRules) -> bytes:
    """Every rule, so that a writer sees what there is to change."""
    values = msgspec.to_builtins(rules)
    ladder = {rung: streak or 0 for rung, streak in values.pop("ladder").items()}
    values = {rule: "none" if value is None else value for rule, value in values.items()}
    return f"# {HEADER}\n{tomlkit.dumps(values | {'ladder': ladder})}".encode()


def command_for(rules: HouseRules) -> SetHouseRules:
    """The command that sets every rule to these."""
    return msgspec.convert(msgspec.to_builtins(rules), SetHouseRules)
