"""The waiting screen, and the reports and choices that a player has whether or not it is their turn."""

from __future__ import annotations

from functools import partial

from pi_app.games.atlantis import commands
from pi_app.games.atlantis.conflict import describe_stance
from pi_app.games.atlantis.rules.turns import VOTE_PHRASES
from pi_app.games.atlantis.sheet import QUARTER_MEANINGS
from pi_app.games.atlantis.view import MenuContext
from pi_app.games.atlantis.voyage import CAPTAINS_STAGES, Stage, VoteKind
from pi_app.games.story.context import listed
from pi_app.games.story.questions import Choice, Question


def waiting(context: MenuContext) -> Question:
    tale, voyage = context.tale, context.voyage
    if tale.over:
        arrived = f"In Atlantis: {listed(map(tale.name, voyage.arrived))}"
        return Question(["The voyage is over.", arrived, "A phone has the chronicle."])
    lines = [f"{listed(map(tale.name, tale.up))} to {tale.play.doing}", *last_result(context)]
    if voyage.vote:
        lines.append(f"Proposed: {VOTE_PHRASES[voyage.vote.way]}")
        return Question(
            lines, [Choice("refuse", "Call it off", commands.Answer(seat=context.seat, agree=False), meta=True)]
        )
    return Question([*lines, *_standing(context)] if voyage.may_yield(context.seat) else lines)


def last_result(context: MenuContext) -> list[str]:
    """The last result, until the next Captain has made a move."""
    voyage, name = context.voyage, context.tale.name
    verdict = voyage.verdict
    if verdict is None or voyage.verdict_turn != voyage.turn - (voyage.stage is Stage.BUILD):
        return []
    if voyage.stage is Stage.EPILOGUES or context.tale.play.stage is Stage.VOTE:
        return []
    if own := next((group for group in verdict.groups if context.seat in group.scores), None):
        won = f"You won with {own.total}" if own.wins else f"You lost: {own.total} of {own.target}"
    else:
        won = f"Won: {listed(name(group.head) for group in verdict.groups if group.wins)}"
    return [won, f"{name(verdict.moderator)} moderates"] if verdict.moderator else [won]


def _standing(context: MenuContext) -> list[str]:
    """How the player's group stands against what it must reach."""
    group = context.voyage.group_of(context.seat)
    if group is None:
        return []
    total = f"Group {group.total}" if len(group.scores) > 1 else f"Score {group.total}"
    return [f"{total}, need {group.target}", context.points_line(group)]


def side_choices(context: MenuContext) -> list[Choice]:
    """The choices added to every menu. The first changes nothing, so a stray press on a waiting box is harmless."""
    tale, voyage = context.tale, context.voyage
    choices: list[Choice] = []
    if context.sheet.corners:
        choices.append(Choice("sheet", "My sheet", partial(_sheet, context), meta=True))
    if tale.play.standings and tale.play.stage is not Stage.PREPARING:
        choices.append(
            Choice("stakes", "Why?" if voyage.verdict else "The stakes", partial(_stakes, context), meta=True)
        )
    if voyage.island.pages:
        choices.append(Choice("island", "The island", partial(_island, context), meta=True))
    if any(map(voyage.may_yield, tale.voices)):
        choices.append(Choice("yield", "Yield...", partial(_yield, context), meta=True))
    if tale.play.stage in CAPTAINS_STAGES:
        choices.append(
            Choice("stuck", "Drift or end...", lambda: Question(["All must agree."], vote_choices(context)), meta=True)
        )
    return choices


def vote_choices(context: MenuContext) -> list[Choice]:
    end = Choice("end", "End the voyage", commands.Propose(seat=context.seat, way=VoteKind.END))
    island = context.voyage.island
    drift = f"Drift to a new island, difficulty {island.difficulty}"
    return (
        [Choice("drift", drift, commands.Propose(seat=context.seat, way=VoteKind.DRIFT)), end]
        if island.pages
        else [end]
    )


def _yield(context: MenuContext) -> Question:
    choices = [
        Choice(f"yield:{seat}", f"{context.tale.name(seat)} yields", commands.Yield(seat=seat))
        for seat in context.tale.voices
        if context.voyage.may_yield(seat)
    ]
    return Question(["Give up your stakes, score and pages? A group goes with its head."], choices)


def _sheet(context: MenuContext) -> Question:
    sheet, brief = context.sheet, context.tale.brief
    lines = [f"{sheet.points} points"]
    for corner, cornerstone in sheet.corners.items():
        traits = [context.with_value(trait.label, trait.value) for trait in sheet.traits if corner in sheet.ends(trait)]
        lines.append(f"{context.with_value(cornerstone.label, cornerstone.value)}: {', '.join(traits) or '-'}")
    lines += [
        f"Q{number} {QUARTER_MEANINGS[number]}, {brief(each.label)}: {each.points} left, {each.blank_rows} blank rows"
        for number, each in sheet.globe.items()
    ]
    log = ", ".join(context.with_value(page.label, page.value) for page in reversed(sheet.log))
    return Question([*lines, f"Log: {log or 'blank pages'}"])


def _island(context: MenuContext) -> Question:
    island = context.voyage.island
    users = {use.page: f", used by {context.tale.name(use.seat)}" for use in context.voyage.conflict.uses}
    pages = (context.with_value(page.label, page.value) + users.get(page.label, "") for page in island.pages)
    return Question([f"Difficulty {island.difficulty}", *pages])


def _stakes(context: MenuContext) -> Question:
    tale, verdict = context.tale, context.voyage.verdict
    lines = []
    for each in tale.play.standings:
        group = each.group
        members = listed(f"{tale.name(seat)} ({score})" for seat, score in group.scores.items())
        lines.append(f"{members}: {describe_stance(group.stance, tale.name, tale.brief)}")
        outcome = f"{'Won' if group.wins else 'Lost'}: {each.reason}"
        lines.append(outcome if verdict else f"{group.total}, needs {group.target}")
    if verdict and verdict.moderator:
        lines.append(f"{tale.name(verdict.moderator)} moderates, with the highest single score")
    return Question(lines)
