"""What a player can see and do at any moment, whether or not they are up."""

from __future__ import annotations

from functools import partial

from pi_app.games.atlantis import commands
from pi_app.games.atlantis.menus.hand import Hand
from pi_app.games.atlantis.rules.turns import WAYS
from pi_app.games.atlantis.sheet import QUARTER_MEANINGS
from pi_app.games.atlantis.voyage import CAPTAINS_STAGES, Stage, Way
from pi_app.games.atlantis.wording import aim
from pi_app.games.story.questions import Choice, Question
from pi_app.games.story.telling import listed


def waiting(hand: Hand) -> Question:
    tale, voyage = hand.tale, hand.voyage
    if tale.over:
        arrived = f"In Atlantis: {listed(map(tale.name, voyage.arrived))}"
        return Question(["The voyage is over.", arrived, "A phone has the chronicle."])
    lines = [f"{listed(map(tale.name, tale.up))} to {tale.play.doing}", *news(hand)]
    if voyage.vote:
        lines.append(f"Proposed: {WAYS[voyage.vote.way]}")
        return Question(
            lines, [Choice("refuse", "Call it off", commands.Answer(seat=hand.seat, agree=False), meta=True)]
        )
    return Question([*lines, *_standing(hand)] if voyage.may_yield(hand.seat) else lines)


def news(hand: Hand) -> list[str]:
    """The last result, until the next Captain has made a move."""
    voyage, name = hand.voyage, hand.tale.name
    verdict = voyage.verdict
    if verdict is None or voyage.verdict_turn != voyage.turn - (voyage.stage is Stage.BUILD):
        return []
    if voyage.stage is Stage.EPILOGUES or hand.tale.play.stage is Stage.VOTE:
        return []
    if own := next((group for group in verdict.groups if hand.seat in group.scores), None):
        won = f"You won with {own.total}" if own.wins else f"You lost: {own.total} of {own.target}"
    else:
        won = f"Won: {listed(name(group.head) for group in verdict.groups if group.wins)}"
    return [won, f"{name(verdict.moderator)} moderates"] if verdict.moderator else [won]


def _standing(hand: Hand) -> list[str]:
    """How the player's group stands against what it must reach."""
    group = hand.voyage.group_of(hand.seat)
    if group is None:
        return []
    total = f"Group {group.total}" if len(group.scores) > 1 else f"Score {group.total}"
    return [f"{total}, need {group.target}", hand.purse(group)]


def asides(hand: Hand) -> list[Choice]:
    """The first only looks, so that a stray press on a waiting box does no harm."""
    tale, voyage = hand.tale, hand.voyage
    choices: list[Choice] = []
    if hand.sheet.corners:
        choices.append(Choice("sheet", "My sheet", partial(_sheet, hand), meta=True))
    if tale.play.standings and tale.play.stage is not Stage.PREPARING:
        choices.append(Choice("stakes", "Why?" if voyage.verdict else "The stakes", partial(_stakes, hand), meta=True))
    if voyage.island.pages:
        choices.append(Choice("island", "The island", partial(_island, hand), meta=True))
    if any(map(voyage.may_yield, tale.voices)):
        choices.append(Choice("yield", "Yield...", partial(_yield, hand), meta=True))
    if tale.play.stage in CAPTAINS_STAGES:
        choices.append(Choice("stuck", "Drift or end...", lambda: Question(["All must agree."], ways(hand)), meta=True))
    return choices


def ways(hand: Hand) -> list[Choice]:
    end = Choice("end", "End the voyage", commands.Propose(seat=hand.seat, way=Way.END))
    island = hand.voyage.island
    drift = f"Drift to a new island, difficulty {island.difficulty}"
    return [Choice("drift", drift, commands.Propose(seat=hand.seat, way=Way.DRIFT)), end] if island.pages else [end]


def _yield(hand: Hand) -> Question:
    choices = [
        Choice(f"yield:{seat}", f"{hand.tale.name(seat)} yields", commands.Yield(seat=seat))
        for seat in hand.tale.voices
        if hand.voyage.may_yield(seat)
    ]
    return Question(["Give up your stakes, score and pages? A group goes with its head."], choices)


def _sheet(hand: Hand) -> Question:
    sheet, brief = hand.sheet, hand.tale.brief
    lines = [f"{sheet.points} points"]
    for corner, cornerstone in sheet.corners.items():
        traits = [hand.valued(trait.label, trait.value) for trait in sheet.traits if corner in sheet.ends(trait)]
        lines.append(f"{hand.valued(cornerstone.label, cornerstone.value)}: {', '.join(traits) or '-'}")
    lines += [
        f"Q{number} {QUARTER_MEANINGS[number]}, {brief(each.label)}: {each.points} left, {each.blank_rows} blank rows"
        for number, each in sheet.globe.items()
    ]
    log = ", ".join(hand.valued(page.label, page.value) for page in reversed(sheet.log))
    return Question([*lines, f"Log: {log or 'blank pages'}"])


def _island(hand: Hand) -> Question:
    island = hand.voyage.island
    users = {use.page: f", used by {hand.tale.name(use.seat)}" for use in hand.voyage.conflict.uses}
    pages = (hand.valued(page.label, page.value) + users.get(page.label, "") for page in island.pages)
    return Question([f"Difficulty {island.difficulty}", *pages])


def _stakes(hand: Hand) -> Question:
    tale, verdict = hand.tale, hand.voyage.verdict
    lines = []
    for each in tale.play.standings:
        group = each.group
        members = listed(f"{tale.name(seat)} ({score})" for seat, score in group.scores.items())
        lines.append(f"{members}: {aim(group.stance, tale.name, tale.brief)}")
        outcome = f"{'Won' if group.wins else 'Lost'}: {each.reason}"
        lines.append(outcome if verdict else f"{group.total}, needs {group.target}")
    if verdict and verdict.moderator:
        lines.append(f"{tale.name(verdict.moderator)} moderates, with the highest single score")
    return Question(lines)
