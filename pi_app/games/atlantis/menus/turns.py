"""The menus outside a conflict."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from pi_app.games.atlantis import commands
from pi_app.games.atlantis.island import Placed
from pi_app.games.atlantis.menus.hand import Hand
from pi_app.games.atlantis.menus.onlooking import news, ways
from pi_app.games.atlantis.rules.turns import WAYS
from pi_app.games.atlantis.sheet import FIRST_CORNERSTONES, QUARTER_MEANINGS
from pi_app.games.atlantis.voyage import BECALMED_AFTER, Stage
from pi_app.games.story.questions import Choice, Question
from pi_app.games.story.shelf import next_label
from pi_app.games.story.telling import listed

NAME_PROMPT = "Your own name"
CORNER_NAMES = ("Top left", "Top right", "Bottom right")


def prepare(hand: Hand) -> Question:
    """Everyone does this at once, so nothing here may change when someone else moves."""
    if not hand.sheet.corners:
        usual = Choice("arrange", "Keep this order", commands.Arrange(seat=hand.seat), prompt=NAME_PROMPT)
        other = Choice("order", "Another order...", partial(_arrange, hand, ()))
        return Question(["Your Cornerstones:", ", ".join(FIRST_CORNERSTONES)], [usual, other])
    quarter = len(hand.sheet.globe) + 1
    meaning = QUARTER_MEANINGS[quarter]
    said = Choice("label", "I have said it", commands.LabelQuarter(seat=hand.seat), prompt=f"Your {meaning}")
    return Question([f"Quarter {quarter} is open.", f"Tell the table your {meaning}."], [said])


def _arrange(hand: Hand, placed: tuple[str, ...]) -> Question:
    left = [name for name in FIRST_CORNERSTONES if name not in placed]
    if len(left) > 2:
        choices = [Choice(name, name, partial(_arrange, hand, (*placed, name))) for name in left]
    else:
        choices = [
            Choice(
                last[0], ", then ".join(last), commands.Arrange((*placed, *last), seat=hand.seat), prompt=NAME_PROMPT
            )
            for last in (left, left[::-1])
        ]
    return Question([f"{CORNER_NAMES[len(placed)]} corner?"], choices)


def captain(hand: Hand) -> Question:
    voyage, island = hand.voyage, hand.voyage.island
    if voyage.becalmed:
        return _becalmed(hand)
    choices = _building(hand) if voyage.stage is Stage.BUILD else []
    if island.pages:
        choices.append(Choice("conflict", "Call a conflict", commands.CallConflict(seat=hand.seat)))
    choices.append(Choice("pass", "End my turn", commands.Pass(seat=hand.seat)))
    if voyage.stage is Stage.SCENE:
        return Question(["Captain, lead the scene to a conflict.", f"Difficulty {island.difficulty}"], choices)
    task = [] if island.pages else [f"Name a new island, difficulty {island.difficulty}."]
    return Question(["You are Captain.", *news(hand), *task], choices)


def _becalmed(hand: Hand) -> Question:
    """The usual press plays on. Only ending is not `meta`, or a script would sail a locked voyage for ever."""
    *drift, end = ways(hand)
    play_on = Choice("play-on", "Play on", commands.Answer(seat=hand.seat, agree=False), meta=True)
    lines = [f"Becalmed {BECALMED_AFTER} turns.", "Play on, or end?"]
    return Question(lines, [play_on, *(replace(each, meta=True) for each in drift), end])


def _building(hand: Hand) -> list[Choice]:
    log, island = hand.sheet.log, hand.voyage.island
    page = hand.valued(log[-1].label, log[-1].value) if log else next_label(hand.tale.words, "Page")
    prompt = None if log else "What is on the page"
    if not island.pages:
        return [Choice("page", f"Play {page}", commands.PlayPage(seat=hand.seat), prompt=prompt)]

    def edges(beside: Placed) -> Question:
        choices = []
        for edge in island.exposed(beside):
            others = [hand.tale.brief(each) for each in island.bordering(edge.of(beside.cell)) if each != beside.label]
            label = edge.capitalize() + (f", bordering {listed(others)}" if others else "")
            choices.append(Choice(edge, label, commands.PlayPage(beside.label, edge, seat=hand.seat), prompt=prompt))
        return Question([f"Which edge of {hand.tale.brief(beside.label)}?"], choices)

    def anchors() -> Question:
        exposed = (each for each in reversed(island.pages) if island.exposed(each))
        choices = [Choice(each.label, hand.tale.brief(each.label), partial(edges, each)) for each in exposed]
        return Question([f"Attach {page} to"], choices)

    beside, _ = island.snuggest()
    usual = f"Add {page} to {hand.tale.brief(beside.label)}"
    return [
        Choice("page", usual, commands.PlayPage(seat=hand.seat), prompt=prompt),
        Choice("place", "Add it elsewhere...", anchors),
    ]


def vote(hand: Hand) -> Question:
    proposal = hand.voyage.vote
    assert proposal is not None
    choices = [
        Choice("agree", "I agree", commands.Answer(seat=hand.seat, agree=True)),
        Choice("refuse", "No, play on", commands.Answer(seat=hand.seat, agree=False), meta=True),
    ]
    return Question([f"{hand.tale.name(proposal.agreed[0])} would {WAYS[proposal.way]}.", "All must agree."], choices)


def epilogue(hand: Hand) -> Question:
    fate = "You reach Atlantis!" if hand.seat in hand.voyage.arrived else "You do not reach Atlantis."
    told = Choice("epilogue", "I have told it", commands.TellEpilogue(seat=hand.seat), prompt="Your epilogue")
    return Question([fate, "Tell your epilogue."], [told])
