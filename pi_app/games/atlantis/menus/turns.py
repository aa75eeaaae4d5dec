"""The menus outside a conflict."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from pi_app.games.atlantis import commands
from pi_app.games.atlantis.island import PlacedPage
from pi_app.games.atlantis.menus.reports import last_result, vote_choices
from pi_app.games.atlantis.rules.turns import VOTE_PHRASES
from pi_app.games.atlantis.sheet import FIRST_CORNERSTONES, QUARTER_MEANINGS
from pi_app.games.atlantis.view import MenuContext
from pi_app.games.atlantis.voyage import BECALMED_AFTER, Stage
from pi_app.games.story.context import listed
from pi_app.games.story.questions import Choice, Question
from pi_app.games.story.state import next_label

NAME_PROMPT = "Your own name"
CORNER_NAMES = ("Top left", "Top right", "Bottom right")


def prepare(context: MenuContext) -> Question:
    """Fill in the sheet. Everyone does so at once, so this menu must not change when someone else moves."""
    if not context.sheet.corners:
        usual = Choice("arrange", "Keep this order", commands.Arrange(seat=context.seat), prompt=NAME_PROMPT)
        other = Choice("order", "Another order...", partial(_arrange, context, ()))
        return Question(["Your Cornerstones:", ", ".join(FIRST_CORNERSTONES)], [usual, other])
    quarter = len(context.sheet.globe) + 1
    meaning = QUARTER_MEANINGS[quarter]
    said = Choice("label", "I have said it", commands.LabelQuarter(seat=context.seat), prompt=f"Your {meaning}")
    return Question([f"Quarter {quarter} is open.", f"Tell the table your {meaning}."], [said])


def _arrange(context: MenuContext, placed: tuple[str, ...]) -> Question:
    left = [name for name in FIRST_CORNERSTONES if name not in placed]
    if len(left) > 2:
        choices = [Choice(name, name, partial(_arrange, context, (*placed, name))) for name in left]
    else:
        choices = [
            Choice(
                last[0], ", then ".join(last), commands.Arrange((*placed, *last), seat=context.seat), prompt=NAME_PROMPT
            )
            for last in (left, left[::-1])
        ]
    return Question([f"{CORNER_NAMES[len(placed)]} corner?"], choices)


def captain(context: MenuContext) -> Question:
    voyage, island = context.voyage, context.voyage.island
    if voyage.becalmed:
        return _becalmed(context)
    choices = _building(context) if voyage.stage is Stage.BUILD else []
    if island.pages:
        choices.append(Choice("conflict", "Call a conflict", commands.CallConflict(seat=context.seat)))
    choices.append(Choice("pass", "End my turn", commands.Pass(seat=context.seat)))
    if voyage.stage is Stage.SCENE:
        return Question(["Captain, lead the scene to a conflict.", f"Difficulty {island.difficulty}"], choices)
    task = [] if island.pages else [f"Name a new island, difficulty {island.difficulty}."]
    return Question(["You are Captain.", *last_result(context), *task], choices)


def _becalmed(context: MenuContext) -> Question:
    """Ask whether to go on with a stalled voyage. Only ending is not `meta`, so that a script cannot loop for ever."""
    *drift, end = vote_choices(context)
    play_on = Choice("play-on", "Play on", commands.Answer(seat=context.seat, agree=False), meta=True)
    lines = [f"Becalmed {BECALMED_AFTER} turns.", "Play on, or end?"]
    return Question(lines, [play_on, *(replace(each, meta=True) for each in drift), end])


def _building(context: MenuContext) -> list[Choice]:
    log, island = context.sheet.log, context.voyage.island
    page = context.with_value(log[-1].label, log[-1].value) if log else next_label(context.tale.words, "Page")
    prompt = None if log else "What is on the page"
    if not island.pages:
        return [Choice("page", f"Play {page}", commands.PlayPage(seat=context.seat), prompt=prompt)]

    def edges(beside: PlacedPage) -> Question:
        choices = []
        for edge in island.exposed(beside):
            others = [
                context.tale.brief(each) for each in island.bordering(edge.of(beside.cell)) if each != beside.label
            ]
            label = edge.capitalize() + (f", bordering {listed(others)}" if others else "")
            choices.append(Choice(edge, label, commands.PlayPage(beside.label, edge, seat=context.seat), prompt=prompt))
        return Question([f"Which edge of {context.tale.brief(beside.label)}?"], choices)

    def anchors() -> Question:
        exposed = (each for each in reversed(island.pages) if island.exposed(each))
        choices = [Choice(each.label, context.tale.brief(each.label), partial(edges, each)) for each in exposed]
        return Question([f"Attach {page} to"], choices)

    beside, _ = island.most_compact_edge()
    usual = f"Add {page} to {context.tale.brief(beside.label)}"
    return [
        Choice("page", usual, commands.PlayPage(seat=context.seat), prompt=prompt),
        Choice("place", "Add it elsewhere...", anchors),
    ]


def vote(context: MenuContext) -> Question:
    proposal = context.voyage.vote
    assert proposal is not None
    choices = [
        Choice("agree", "I agree", commands.Answer(seat=context.seat, agree=True)),
        Choice("refuse", "No, play on", commands.Answer(seat=context.seat, agree=False), meta=True),
    ]
    return Question(
        [f"{context.tale.name(proposal.agreed[0])} would {VOTE_PHRASES[proposal.way]}.", "All must agree."], choices
    )


def epilogue(context: MenuContext) -> Question:
    fate = "You reach Atlantis!" if context.seat in context.voyage.arrived else "You do not reach Atlantis."
    told = Choice("epilogue", "I have told it", commands.TellEpilogue(seat=context.seat), prompt="Your epilogue")
    return Question([fate, "Tell your epilogue."], [told])
