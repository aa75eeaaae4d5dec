"""The questions of a turn, apart from its dice."""

from __future__ import annotations

from functools import partial

from pi_app.games.horizon import commands
from pi_app.games.horizon.menus import reports
from pi_app.games.horizon.roles import ROLE_DESCRIPTIONS, CharacterRole, Tag
from pi_app.games.horizon.state import Claim, Narration, TurnKind
from pi_app.games.horizon.view import MenuContext
from pi_app.games.story.context import listed
from pi_app.games.story.questions import Choice, Question

KINDS = {Tag.OTHER: "A place or thing", Tag.PEOPLE: "A people", Tag.SPECIES: "A species", Tag.RESOURCE: "A resource"}
EXPLOIT_PROMPT = "What you do"
DETAIL_PROMPT = "Your detail"
ROUTE_PROMPT = "The route"


def narrate(context: MenuContext) -> Question:
    warning = ["May be the last turn"] if context.play.could_be_last else []
    if context.play.turn is None:
        return Question(["Make Landfall!", *warning, "What do you find?"], _discover(context).choices)
    choices = [Choice("discover", "Discover", partial(_discover, context))]
    if context.play.chart:
        choices.append(Choice("exploit", "Exploit", partial(_exploit, context)))
    choices.append(Choice("home", "Seek the way home", partial(_home, context)))
    return Question([*(warning or ["You narrate"]), *reports.supplies(context), *reports.last_turn(context)], choices)


def _discover(context: MenuContext) -> Question:
    finds = [
        Choice(f"find:{tag}", kind, commands.Discover(tag, seat=context.seat), "Its name")
        for tag, kind in KINDS.items()
    ]
    return Question(["What do you find?"], finds)


def _exploit(context: MenuContext) -> Question:
    """Choose a Discovery to Exploit. Those that can score come first, and then the newest."""
    scoring: list[Choice] = []
    others: list[Choice] = []
    for found in reversed(context.play.chart):
        ways, name = _ways_to_exploit(context, found.label), context.view.brief(found.label, 40)
        question = Question([f"Exploit {name}"], ways)
        if context.play.prospects.claims(context.character.role, found.label):
            scoring.append(_leading_to(question, f"scoring:{found.label}", f"* {name}"))
        else:
            others.append(_leading_to(question, f"exploit:{found.label}", name))
    return Question(["Exploit which?", *(["* serves your Goal"] if scoring else [])], [*scoring, *others])


def _ways_to_exploit(context: MenuContext, discovery: str) -> list[Choice]:
    play, role = context.play, context.character.role
    exploit = partial(commands.Exploit, discovery, seat=context.seat)
    claims = _claims(context, discovery)
    ways = [Choice(f"claim:{claim.about or ''}", act, exploit(claim), EXPLOIT_PROMPT) for act, claim in claims]
    has_colony = role is not CharacterRole.GOVERNOR and CharacterRole.GOVERNOR not in play.free_roles
    if has_colony and play.prospects.claims(CharacterRole.GOVERNOR, discovery):
        ways += [
            Choice(
                f"both:{claim.about or ''}",
                f"{act}, and for the colony",
                exploit(claim, for_colony=True),
                EXPLOIT_PROMPT,
            )
            for act, claim in claims
        ]
        ways.append(Choice("colony", "For the colony", exploit(for_colony=True), EXPLOIT_PROMPT))
    return [*ways, Choice("plain", "Claim nothing", exploit(), EXPLOIT_PROMPT)]


def _claims(context: MenuContext, discovery: str, adding: Tag | None = None) -> list[tuple[str, Claim]]:
    """Each claim that the player could make, with the words for it."""
    role = context.character.role
    act, claims = ROLE_DESCRIPTIONS[role].act, context.play.prospects.claims(role, discovery, adding)
    return [(f"{act} {context.view.brief(claim.about)}" if claim.about else act, claim) for claim in claims]


def _leading_to(question: Question, name: str, label: str) -> Choice:
    """A choice that opens `question` or, if that has only one answer, gives the answer at once."""
    if len(question.choices) == 1:
        return Choice(name, label, question.choices[0].then, question.choices[0].prompt)
    return Choice(name, label, lambda: question)


def _home(context: MenuContext) -> Question:
    seek = partial(commands.SeekHome, seat=context.seat)
    return Question(
        ["Who returns?"],
        [
            Choice("alone", "Only me", seek((context.seat,)), ROUTE_PROMPT),
            Choice("everyone", "Everyone", seek(context.view.present), ROUTE_PROMPT),
            Choice("some", "Name them...", partial(_passengers, context, ())),
        ],
    )


def _passengers(context: MenuContext, aboard: tuple[int, ...]) -> Question:
    view = context.view
    sail = [Choice("sail", "That is all", commands.SeekHome(aboard, seat=context.seat), ROUTE_PROMPT)] if aboard else []
    more = (
        Choice(f"aboard:{seat}", f"+ {view.name(seat)}", partial(_passengers, context, (*aboard, seat)))
        for seat in view.present
        if seat not in aboard
    )
    return Question([f"Aboard: {listed(map(view.name, aboard))}"], [*sail, *more])


def qualify(context: MenuContext) -> Question:
    pass_ = Choice("pass", "Pass", commands.Pass(seat=context.seat))
    subject, narrators_roll, *other_rolls = reports.turn_so_far(context)
    facts = [subject, narrators_roll, *_effects(context, context.turn.narration), *other_rolls]
    if not (context.character.pile or context.play.supplies):
        return Question(["No die to Qualify", *facts], [pass_])
    choices = [*_qualifications(context, None), pass_]
    if _tags_to_add(context):
        choices.append(Choice("tag", "Qualify, add a tag", partial(_tags, context)))
    invitation = "Add to the use of" if context.turn.venture is TurnKind.EXPLOITATION else "Add a detail to"
    return Question([invitation, *facts], choices)


def _qualifications(context: MenuContext, tag: Tag | None) -> list[Choice]:
    turn = context.turn
    move = partial(commands.Qualify, tag, seat=context.seat)
    claims = _claims(context, turn.subject, tag) if turn.venture is TurnKind.EXPLOITATION else []
    choices = [Choice(f"claim:{claim.about or ''}", act, move(claim), DETAIL_PROMPT) for act, claim in claims]
    if turn.venture is TurnKind.WAY_HOME and context.seat not in turn.narration.returning:
        choices.append(Choice("board", "Qualify and board", move(board=True), DETAIL_PROMPT))
    return [*choices, Choice("qualify", "Only Qualify" if choices else "Qualify", move(), DETAIL_PROMPT)]


def _tags_to_add(context: MenuContext) -> list[Tag]:
    known = (*context.play.prospects.discoveries.get(context.turn.subject, ()), context.turn.narration.tag, Tag.OTHER)
    return [tag for tag in Tag if tag not in known]


def _tags(context: MenuContext) -> Question:
    choices = [
        _leading_to(Question([f"Adding a {tag}"], _qualifications(context, tag)), f"tag:{tag}", KINDS[tag])
        for tag in _tags_to_add(context)
    ]
    return Question(["Your detail adds..."], choices)


def judge(context: MenuContext) -> Question:
    turn = context.turn
    part, *later = turn.unjudged
    lines = [f"Total so far: {turn.total}", reports.roll(context, part), context.view.brief(part.label)]
    lines += _effects(context, part)
    if later:
        lines.append("Then " + ", ".join(f"{context.view.name(each.seat)} ({each.total})" for each in later))
    rejected = turn.total - part.total
    doomed = ", fails" if rejected + sum(each.total for each in later) <= 0 else ""
    return Question(
        lines,
        [
            Choice("accept", f"Accept: {turn.total + part.total}", commands.Judge(True, seat=context.seat)),
            Choice("reject", f"Reject: {rejected}{doomed}", commands.Judge(False, seat=context.seat)),
        ],
    )


def _effects(context: MenuContext, part: Narration) -> list[str]:
    """What a part would bring about, beyond its words."""
    member = context.play.member(part.seat)
    lines = [f"Tag: {part.tag}"] if part.tag not in (None, Tag.OTHER) else []
    if part.claim and member:
        lines.append(f"Claims as {member.character.role}")
    if part.for_colony:
        lines.append("For the colony")
    if part.returning:
        lines.append(f"Aboard: {listed(map(context.view.name, part.returning))}")
    return lines
