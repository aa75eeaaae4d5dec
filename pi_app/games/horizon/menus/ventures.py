"""The questions of a turn, apart from its dice."""

from __future__ import annotations

from functools import partial

from pi_app.games.horizon import commands
from pi_app.games.horizon.menus import reports
from pi_app.games.horizon.menus.asking import Asking
from pi_app.games.horizon.roles import CALLINGS, Role, Tag
from pi_app.games.horizon.state import Claim, Narration, Venture
from pi_app.games.story.questions import Choice, Question
from pi_app.games.story.telling import listed

KINDS = {Tag.OTHER: "A place or thing", Tag.PEOPLE: "A people", Tag.SPECIES: "A species", Tag.RESOURCE: "A resource"}
DEED = "What you do"
DETAIL = "Your detail"
ROUTE = "The route"


def narrate(asking: Asking) -> Question:
    warning = ["May be the last turn"] if asking.play.could_be_last else []
    if asking.play.turn is None:
        return Question(["Make Landfall!", *warning, "What do you find?"], _discover(asking).choices)
    choices = [Choice("discover", "Discover", partial(_discover, asking))]
    if asking.play.chart:
        choices.append(Choice("exploit", "Exploit", partial(_exploit, asking)))
    choices.append(Choice("home", "Seek the way home", partial(_home, asking)))
    return Question([*(warning or ["You narrate"]), *reports.supplies(asking), *reports.last_turn(asking)], choices)


def _discover(asking: Asking) -> Question:
    finds = [
        Choice(f"find:{tag}", kind, commands.Discover(tag, seat=asking.seat), "Its name") for tag, kind in KINDS.items()
    ]
    return Question(["What do you find?"], finds)


def _exploit(asking: Asking) -> Question:
    """Those that can score come first, and then the newest."""
    scoring: list[Choice] = []
    others: list[Choice] = []
    for landmark in reversed(asking.play.chart):
        ways, name = _ways_to_exploit(asking, landmark.label), asking.view.brief(landmark.label, 40)
        question = Question([f"Exploit {name}"], ways)
        if asking.play.prospects.claims(asking.character.role, landmark.label):
            scoring.append(_leading_to(question, f"scoring:{landmark.label}", f"* {name}"))
        else:
            others.append(_leading_to(question, f"exploit:{landmark.label}", name))
    return Question(["Exploit which?", *(["* serves your Goal"] if scoring else [])], [*scoring, *others])


def _ways_to_exploit(asking: Asking, discovery: str) -> list[Choice]:
    play, role = asking.play, asking.character.role
    exploit = partial(commands.Exploit, discovery, seat=asking.seat)
    claims = _claims(asking, discovery)
    ways = [Choice(f"claim:{claim.about or ''}", act, exploit(claim), DEED) for act, claim in claims]
    has_colony = role is not Role.GOVERNOR and Role.GOVERNOR not in play.free_roles
    if has_colony and play.prospects.claims(Role.GOVERNOR, discovery):
        ways += [
            Choice(f"both:{claim.about or ''}", f"{act}, and for the colony", exploit(claim, for_colony=True), DEED)
            for act, claim in claims
        ]
        ways.append(Choice("colony", "For the colony", exploit(for_colony=True), DEED))
    return [*ways, Choice("plain", "Claim nothing", exploit(), DEED)]


def _claims(asking: Asking, discovery: str, adding: Tag | None = None) -> list[tuple[str, Claim]]:
    """Each claim that the player could make, with the words for it."""
    role = asking.character.role
    act, claims = CALLINGS[role].act, asking.play.prospects.claims(role, discovery, adding)
    return [(f"{act} {asking.view.brief(claim.about)}" if claim.about else act, claim) for claim in claims]


def _leading_to(question: Question, name: str, label: str) -> Choice:
    """A question with only one answer is not worth a press."""
    if len(question.choices) == 1:
        return Choice(name, label, question.choices[0].then, question.choices[0].prompt)
    return Choice(name, label, lambda: question)


def _home(asking: Asking) -> Question:
    seek = partial(commands.SeekHome, seat=asking.seat)
    return Question(
        ["Who returns?"],
        [
            Choice("alone", "Only me", seek((asking.seat,)), ROUTE),
            Choice("everyone", "Everyone", seek(asking.view.present), ROUTE),
            Choice("some", "Name them...", partial(_passengers, asking, ())),
        ],
    )


def _passengers(asking: Asking, aboard: tuple[int, ...]) -> Question:
    view = asking.view
    sail = [Choice("sail", "That is all", commands.SeekHome(aboard, seat=asking.seat), ROUTE)] if aboard else []
    more = (
        Choice(f"aboard:{seat}", f"+ {view.name(seat)}", partial(_passengers, asking, (*aboard, seat)))
        for seat in view.present
        if seat not in aboard
    )
    return Question([f"Aboard: {listed(map(view.name, aboard))}"], [*sail, *more])


def qualify(asking: Asking) -> Question:
    pass_up = Choice("pass", "Pass", commands.Pass(seat=asking.seat))
    subject, narrators_roll, *other_rolls = reports.turn_so_far(asking)
    facts = [subject, narrators_roll, *_stakes(asking, asking.turn.narration), *other_rolls]
    if not (asking.character.pile or asking.play.supplies):
        return Question(["No die to Qualify", *facts], [pass_up])
    choices = [*_qualifications(asking, None), pass_up]
    if _tags_to_add(asking):
        choices.append(Choice("tag", "Qualify, add a tag", partial(_tags, asking)))
    invitation = "Add to the use of" if asking.turn.venture is Venture.EXPLOITATION else "Add a detail to"
    return Question([invitation, *facts], choices)


def _qualifications(asking: Asking, tag: Tag | None) -> list[Choice]:
    turn = asking.turn
    move = partial(commands.Qualify, tag, seat=asking.seat)
    claims = _claims(asking, turn.subject, tag) if turn.venture is Venture.EXPLOITATION else []
    choices = [Choice(f"claim:{claim.about or ''}", act, move(claim), DETAIL) for act, claim in claims]
    if turn.venture is Venture.WAY_HOME and asking.seat not in turn.narration.returning:
        choices.append(Choice("board", "Qualify and board", move(board=True), DETAIL))
    return [*choices, Choice("qualify", "Only Qualify" if choices else "Qualify", move(), DETAIL)]


def _tags_to_add(asking: Asking) -> list[Tag]:
    known = (*asking.play.prospects.discoveries.get(asking.turn.subject, ()), asking.turn.narration.tag, Tag.OTHER)
    return [tag for tag in Tag if tag not in known]


def _tags(asking: Asking) -> Question:
    choices = [
        _leading_to(Question([f"Adding a {tag}"], _qualifications(asking, tag)), f"tag:{tag}", KINDS[tag])
        for tag in _tags_to_add(asking)
    ]
    return Question(["Your detail adds..."], choices)


def judge(asking: Asking) -> Question:
    turn = asking.turn
    part, *later = turn.unjudged
    lines = [f"Total so far: {turn.total}", reports.roll(asking, part), asking.view.brief(part.label)]
    lines += _stakes(asking, part)
    if later:
        lines.append("Then " + ", ".join(f"{asking.view.name(each.seat)} ({each.total})" for each in later))
    rejected = turn.total - part.total
    doomed = ", fails" if rejected + sum(each.total for each in later) <= 0 else ""
    return Question(
        lines,
        [
            Choice("accept", f"Accept: {turn.total + part.total}", commands.Judge(True, seat=asking.seat)),
            Choice("reject", f"Reject: {rejected}{doomed}", commands.Judge(False, seat=asking.seat)),
        ],
    )


def _stakes(asking: Asking, part: Narration) -> list[str]:
    """What a part would bring about, beyond its words."""
    member = asking.play.member(part.seat)
    lines = [f"Tag: {part.tag}"] if part.tag not in (None, Tag.OTHER) else []
    if part.claim and member:
        lines.append(f"Claims as {member.character.role}")
    if part.for_colony:
        lines.append("For the colony")
    if part.returning:
        lines.append(f"Aboard: {listed(map(asking.view.name, part.returning))}")
    return lines
