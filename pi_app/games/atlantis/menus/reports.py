"""The waiting screen, and the reports and choices that a player has whether or not it is their turn."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from pi_app.games.atlantis import commands
from pi_app.games.atlantis.conflict import ConflictResult, describe_stance, reason
from pi_app.games.atlantis.rules.turns import VOTE_PHRASES
from pi_app.games.atlantis.sheet import QUARTER_MEANINGS
from pi_app.games.atlantis.view import MenuContext
from pi_app.games.atlantis.voyage import CAPTAINS_STAGES, Stage, VoteKind
from pi_app.games.screen import Lesson
from pi_app.games.story.context import listed
from pi_app.games.story.questions import Choice, Question
from pi_app.games.story.views import counted


def waiting(context: MenuContext) -> Question:
    tale, voyage = context.tale, context.voyage
    if tale.over:
        return _ending(context)
    up = listed(map(tale.name, tale.up))
    lines = [f"{up} to {tale.play.doing}", *last_result(context)]
    phone = [f"Waiting for {up} to {tale.play.doing}.", *result_in_full(context)]
    lesson = tale.lesson and Lesson(about=tale.lesson.about)
    if voyage.vote:
        refuse = Choice("refuse", "Call it off", commands.Answer(seat=context.seat, agree=False), meta=True)
        proposal = VOTE_PHRASES[voyage.vote.way]
        return Question(
            [*lines, f"Proposed: {proposal}"], [refuse], [*phone, f"The proposal is to {proposal}."], lesson
        )
    if voyage.may_yield(context.seat) and (group := voyage.group_of(context.seat)):
        total = f"Group {group.total}" if len(group.scores) > 1 else f"Score {group.total}"
        lines += [f"{total}, need {group.target}", context.points_line(group)]
        phone.append(context.standing(group))
    elif tale.play.stage is Stage.SCENE and tale.teaching:
        phone.append("Join in: say aloud what your traveller does.")
    return Question(lines, (), phone, lesson)


def _ending(context: MenuContext) -> Question:
    arrived = listed(map(context.tale.name, context.voyage.arrived))
    fate = f"{arrived} reached Atlantis." if context.voyage.arrived else "Atlantis was never found."
    return Question(["The voyage is over.", fate, "A phone has the chronicle."], (), ["The voyage is over.", fate])


def _fresh_verdict(context: MenuContext) -> ConflictResult | None:
    """The last result, until the next Captain has made a move."""
    voyage = context.voyage
    if voyage.stage is Stage.EPILOGUES or context.tale.play.stage is Stage.VOTE:
        return None
    return voyage.verdict if voyage.verdict_turn == voyage.turn - (voyage.stage is Stage.BUILD) else None


def result_in_full(context: MenuContext) -> list[str]:
    if (verdict := _fresh_verdict(context)) is None:
        return []
    name = context.tale.name
    winners = [name(seat) for group in verdict.groups if group.wins for seat in group.scores]
    result = f"{listed(winners)} won the conflict." if winners else "Nobody won the conflict."
    own = next((group for group in verdict.groups if context.seat in group.scores), None)
    if own and not own.wins:
        result += f" You lost: {reason(own, verdict.difficulty)}."
    if verdict.moderator:
        result += f" {name(verdict.moderator)} leads the telling of how it turns out."
    return [result]


def last_result(context: MenuContext) -> list[str]:
    if (verdict := _fresh_verdict(context)) is None:
        return []
    name = context.tale.name
    if own := next((group for group in verdict.groups if context.seat in group.scores), None):
        won = f"You won with {own.total}" if own.wins else f"You lost: {own.total} of {own.target}"
    else:
        winners = [name(group.head) for group in verdict.groups if group.wins]
        won = f"Won: {listed(winners)}" if winners else "Nobody won"
    return [won, f"{name(verdict.moderator)} moderates"] if verdict.moderator else [won]


def side_choices(context: MenuContext) -> list[Choice]:
    """The choices added to every menu. The first changes nothing, so a stray press on a waiting box is harmless."""
    tale, voyage = context.tale, context.voyage
    choices: list[Choice] = []
    if context.sheet.corners:
        choices.append(Choice("sheet", "My sheet", partial(_sheet, context), meta=True))
    if tale.play.standings and tale.play.stage is not Stage.PREPARING:
        label, phone = ("Why?", "The last result") if voyage.verdict else ("The stakes", None)
        choices.append(Choice("stakes", label, partial(_stakes, context), meta=True, phone=phone))
    if voyage.island.pages:
        choices.append(Choice("island", "The island", partial(_island, context), meta=True))
    if any(map(voyage.may_yield, tale.voices)):
        choices.append(Choice("yield", "Yield...", partial(_yield, context), meta=True))
    if tale.play.stage in CAPTAINS_STAGES:
        stuck = Question(["All must agree."], vote_choices(context), ["Stuck, or out of time?", "Everyone must agree."])
        choices.append(Choice("stuck", "Drift or end...", lambda: stuck, meta=True, phone="Stuck, or out of time?"))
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
    phone = [
        "Give up this conflict?",
        "You lose your stakes, and so do your supporters. Your pages are free for others.",
    ]
    return Question(["Give up your stakes, score and pages? A group goes with its head."], choices, phone)


def _report(context: MenuContext, title: str, lines: Callable[[Callable[[str], str]], list[str]]) -> Question:
    """The same lines for a box and a phone, with the players' words cut short for the box."""
    return Question(lines(context.tale.brief), (), [title, *lines(context.tale.say)])


def _valued(words: str, value: int) -> str:
    return f"{words} +{value}" if value else words


def _sheet(context: MenuContext) -> Question:
    sheet = context.sheet

    def lines(say: Callable[[str], str]) -> list[str]:
        told = [counted(sheet.points, "point")]
        for corner, stone in sheet.corners.items():
            traits = [_valued(say(trait.label), trait.value) for trait in sheet.traits if corner in sheet.ends(trait)]
            told.append(f"{_valued(say(stone.label), stone.value)}: {', '.join(traits) or 'no traits'}")
        told += [
            f"{QUARTER_MEANINGS[number].capitalize()}, {say(each.label)}: "
            f"{each.points} left, {counted(each.blank_rows, 'blank row')}"
            for number, each in sheet.globe.items()
        ]
        log = ", ".join(_valued(say(page.label), page.value) for page in reversed(sheet.log))
        return [*told, f"Log: {log or 'blank pages'}"]

    return _report(context, "Your sheet", lines)


def _island(context: MenuContext) -> Question:
    island = context.voyage.island
    users = {use.page: f", used by {context.tale.name(use.seat)}" for use in context.voyage.conflict.uses}

    def lines(say: Callable[[str], str]) -> list[str]:
        pages = (_valued(say(page.label), page.value) + users.get(page.label, "") for page in island.pages)
        return [f"Difficulty {island.difficulty}", *pages]

    return _report(context, "The island", lines)


def _stakes(context: MenuContext) -> Question:
    tale, verdict = context.tale, context.voyage.verdict

    def lines(say: Callable[[str], str]) -> list[str]:
        told = []
        for each in tale.play.standings:
            group = each.group
            members = listed(f"{tale.name(seat)} ({score})" for seat, score in group.scores.items())
            told.append(f"{members}: {describe_stance(group.stance, tale.name, say)}")
            outcome = f"{'Won' if group.wins else 'Lost'}: {each.reason}"
            told.append(outcome if verdict else f"Scored {group.total}, needs {group.target}")
        if verdict and verdict.moderator:
            told.append(f"{tale.name(verdict.moderator)} moderates, with the highest single score")
        return told

    return _report(context, "The last result" if verdict else "The stakes", lines)
