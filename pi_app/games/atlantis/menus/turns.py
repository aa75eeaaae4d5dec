"""The menus outside a conflict."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from pi_app.games.atlantis import commands
from pi_app.games.atlantis.island import Edge, PlacedPage
from pi_app.games.atlantis.menus.reports import last_result, result_in_full, vote_choices
from pi_app.games.atlantis.rules.turns import VOTE_PHRASES
from pi_app.games.atlantis.sheet import FIRST_CORNERSTONES, QUARTER_MEANINGS
from pi_app.games.atlantis.view import MenuContext
from pi_app.games.atlantis.voyage import BECALMED_AFTER, Stage
from pi_app.games.story.context import listed
from pi_app.games.story.menus import NAME_PROMPT
from pi_app.games.story.questions import Choice, Question
from pi_app.games.story.state import default_name, next_label

CORNER_NAMES = ("Top left", "Top right", "Bottom right")


def prepare(context: MenuContext) -> Question:
    """Fill in the sheet. Everyone does so at once, so this menu must not change when someone else moves."""
    if not context.sheet.corners:
        keep = commands.Arrange(seat=context.seat)
        usual = Choice("arrange", "Keep this order", keep, _name_prompt(context), phone="I have a traveller")
        other = Choice("order", "Another order...", partial(_arrange, context, ()), phone="Reorder my Cornerstones...")
        return Question(
            ["Invent a traveller.", ", ".join(FIRST_CORNERSTONES)],
            [usual, other],
            ["Who is your traveller?", f"Their sheet starts with four Cornerstones: {listed(FIRST_CORNERSTONES)}."],
        )
    quarter = len(context.sheet.globe) + 1
    meaning = QUARTER_MEANINGS[quarter]
    said = Choice("label", "I have said it", commands.LabelQuarter(seat=context.seat), prompt=f"Their {meaning}")
    if quarter == 1:
        question = "Where do they claim to be going?"
        return Question([question, "Say it aloud."], [said], [question])
    return Question(
        [f"Quarter {quarter} is open.", f"Tell the table your {meaning}."],
        [said],
        [
            f"What is your traveller's {meaning}?",
            f"The voyage has changed you: quarter {quarter} of the Globe is open.",
        ],
    )


def _name_prompt(context: MenuContext) -> str:
    name = context.tale.name(context.seat)
    return NAME_PROMPT if name == default_name(context.seat) else f"{NAME_PROMPT}, if it is not {name}"


def _arrange(context: MenuContext, placed: tuple[str, ...]) -> Question:
    left = [name for name in FIRST_CORNERSTONES if name not in placed]
    if len(left) > 2:
        choices = [Choice(name, name, partial(_arrange, context, (*placed, name))) for name in left]
    else:
        choices = [
            Choice(
                last[0],
                ", then ".join(last),
                commands.Arrange((*placed, *last), seat=context.seat),
                _name_prompt(context),
            )
            for last in (left, left[::-1])
        ]
    corner = CORNER_NAMES[len(placed)]
    return Question([f"{corner} corner?"], choices, [f"Which Cornerstone goes at the {corner.lower()} of your sheet?"])


def captain(context: MenuContext) -> Question:
    voyage, island = context.voyage, context.voyage.island
    if voyage.becalmed:
        return _becalmed(context)
    choices = _building(context) if voyage.stage is Stage.BUILD else []
    if island.pages:
        call = commands.CallConflict(seat=context.seat)
        note = "Decide who gets their way." if voyage.stage is Stage.SCENE else "Without adding a page."
        choices.append(Choice("conflict", "Call a conflict", call, note=note))
    choices.append(Choice("pass", "End my turn", commands.Pass(seat=context.seat)))
    if voyage.stage is Stage.SCENE:
        return Question(
            ["Captain, lead the scene to a conflict.", f"Difficulty {island.difficulty}"],
            choices,
            ["You are Captain. What happens now?", f"A conflict here takes a score of {island.difficulty} to win."],
        )
    task = [] if island.pages else [f"Name a new island, difficulty {island.difficulty}."]
    heading = "What do you add to the island?" if island.pages else "What island do you come to?"
    return Question(
        ["You are Captain.", *last_result(context), *task],
        choices,
        [f"You are Captain. {heading}", *result_in_full(context)],
    )


def _becalmed(context: MenuContext) -> Question:
    """Ask whether to go on with a stalled voyage. Only ending is not `meta`, so that a script cannot loop for ever."""
    *drift, end = vote_choices(context)
    play_on = Choice("play-on", "Play on", commands.Answer(seat=context.seat, agree=False), meta=True)
    lines = [f"Becalmed {BECALMED_AFTER} turns.", "Play on, or end?"]
    return Question(
        lines, [play_on, *(replace(each, meta=True) for each in drift), end], ["Play on, or end the voyage?"]
    )


def _building(context: MenuContext) -> list[Choice]:
    log, island, tale = context.sheet.log, context.voyage.island, context.tale
    page = context.with_value(log[-1].label, log[-1].value) if log else next_label(tale.words, "Page")
    in_full = context.in_full(log[-1].label, log[-1].value) if log else "the page"
    play = partial(commands.PlayPage, seat=context.seat)
    if not island.pages:
        name = None if log else "The island's name"
        return [Choice("page", f"Play {page}", play(), name, phone=f"Land on {in_full if log else 'this island'}")]
    prompt = None if log else "What is on the page"

    def borders(beside: PlacedPage, edge: Edge) -> str:
        return f"It will border {listed(map(tale.quoted, island.bordering(edge.of(beside.cell))))}."

    def edges(beside: PlacedPage) -> Question:
        choices = []
        for edge in island.exposed(beside):
            others = [tale.brief(each) for each in island.bordering(edge.of(beside.cell)) if each != beside.label]
            label = edge.capitalize() + (f", bordering {listed(others)}" if others else "")
            choices.append(
                Choice(
                    edge, label, play(beside.label, edge), prompt, phone=edge.capitalize(), note=borders(beside, edge)
                )
            )
        phone = [f"On which side of {tale.quoted(beside.label)}?"]
        return Question([f"Which edge of {tale.brief(beside.label)}?"], choices, phone, tale.lesson)

    def anchors() -> Question:
        choices = [
            Choice(each.label, tale.brief(each.label), partial(edges, each), phone=tale.say(each.label))
            for each in reversed(island.pages)
            if island.exposed(each)
        ]
        return Question([f"Attach {page} to"], choices, [f"What does {in_full} go next to?"])

    beside, edge = island.most_compact_edge()
    usual = f"Add {page} to {tale.brief(beside.label)}"
    return [
        Choice("page", usual, play(), prompt, phone=f"Add {in_full}", note=borders(beside, edge)),
        Choice("place", "Add it elsewhere...", anchors),
    ]


def vote(context: MenuContext) -> Question:
    proposal = context.voyage.vote
    assert proposal is not None
    choices = [
        Choice("agree", "I agree", commands.Answer(seat=context.seat, agree=True)),
        Choice("refuse", "No, play on", commands.Answer(seat=context.seat, agree=False), meta=True),
    ]
    name, way = context.tale.name(proposal.agreed[0]), VOTE_PHRASES[proposal.way]
    return Question([f"{name} would {way}.", "All must agree."], choices, [f"{name} wants to {way}. Do you agree?"])


def epilogue(context: MenuContext) -> Question:
    fate = "You reach Atlantis!" if context.seat in context.voyage.arrived else "You do not reach Atlantis."
    told = Choice("epilogue", "I have told it", commands.TellEpilogue(seat=context.seat), prompt="Your epilogue")
    return Question([fate, "Tell your epilogue."], [told], [f"{fate} How does your story end?"])
