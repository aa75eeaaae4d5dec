"""The questions of a turn, apart from its dice."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from pi_app.games.horizon import commands, lessons
from pi_app.games.horizon.menus import reports
from pi_app.games.horizon.roles import ROLE_DESCRIPTIONS, CharacterRole, Tag
from pi_app.games.horizon.state import Claim, Narration, TurnKind
from pi_app.games.horizon.view import MenuContext
from pi_app.games.interface import Command
from pi_app.games.story.context import listed
from pi_app.games.story.questions import Choice, Question
from pi_app.games.story.views import counted

KINDS = {Tag.OTHER: "A place or thing", Tag.PEOPLE: "A people", Tag.SPECIES: "A species", Tag.RESOURCE: "A resource"}
EXPLOIT_PROMPT = "What you do"
DETAIL_PROMPT = "Your detail"
ROUTE_PROMPT = "The route"


def narrate(context: MenuContext) -> Question:
    warning = ["May be the last turn"] if context.play.could_be_last else []
    if context.play.turn is None:
        phone = ["Landfall! What do you find first?", *reports.supplies_in_full(context)]
        return Question(["Make Landfall!", *warning, "What do you find?"], _discover(context).choices, phone)
    calling = ROLE_DESCRIPTIONS[context.character.role]
    choices = [Choice("discover", "Discover", partial(_discover, context), note="Find something new, for 1 point.")]
    if context.play.chart:
        scores = any(context.play.prospects.claims(context.character.role, each.label) for each in context.play.chart)
        note = (
            calling.goal if scores else f"Use a Discovery. None serves your Goal now: it needs a new {calling.seeks}."
        )
        choices.append(Choice("exploit", "Exploit", partial(_exploit, context), note=note))
    choices.append(Choice("home", "Seek the way home", partial(_home, context), note="The game goes on afterwards."))
    return Question(
        [*(warning or ["You narrate"]), *reports.supplies(context), *reports.last_turn(context)],
        choices,
        [
            "You narrate. What do you do?",
            " ".join([reports.last_turn_in_full(context), *reports.supplies_in_full(context)]),
        ],
    )


def _discover(context: MenuContext) -> Question:
    finds = [
        Choice(
            f"find:{tag}", kind, commands.Discover(tag, seat=context.seat), "Its name", note=_sought_by(context, tag)
        )
        for tag, kind in KINDS.items()
    ]
    return Question(["What do you find?"], finds, lesson=lessons.DISCOVER)


def _sought_by(context: MenuContext, tag: Tag) -> str | None:
    """Who could go on to score from a Discovery of this kind."""
    seats = [each.seat for each in context.play.crew if ROLE_DESCRIPTIONS[each.character.role].seeks is tag]
    names = [
        "you" if seat == context.seat else context.view.name(seat) for seat in seats if seat in context.view.present
    ]
    return f"Worth Exploiting for {listed(names)}." if names else None


def _exploit(context: MenuContext) -> Question:
    """Choose a Discovery to Exploit. Those that can score come first, and then the newest."""
    scoring: list[Choice] = []
    others: list[Choice] = []
    for found in reversed(context.play.chart):
        ways, name = _ways_to_exploit(context, found.label), context.view.brief(found.label, 40)
        words = context.view.say(found.label)
        question = Question([f"Exploit {name}"], ways, [f"How do you Exploit {context.view.quoted(found.label)}?"])
        if context.play.prospects.claims(context.character.role, found.label):
            scoring.append(
                _leading_to(question, f"scoring:{found.label}", f"* {name}", words, "This serves your Goal.")
            )
        else:
            others.append(_leading_to(question, f"exploit:{found.label}", name, words))
    lines = ["Exploit which?", *(["* serves your Goal"] if scoring else [])]
    return Question(lines, [*scoring, *others], ["Which Discovery do you put to use?"], lessons.EXPLOIT)


def _ways_to_exploit(context: MenuContext, discovery: str) -> list[Choice]:
    play, role = context.play, context.character.role
    exploit = partial(commands.Exploit, discovery, seat=context.seat)
    claims = _claims(context, discovery, exploit, EXPLOIT_PROMPT)
    ways = list(claims.values())
    has_colony = role is not CharacterRole.GOVERNOR and CharacterRole.GOVERNOR not in play.free_roles
    if has_colony and play.prospects.claims(CharacterRole.GOVERNOR, discovery):
        ways += [
            Choice(
                f"both:{claim.about or ''}",
                f"{choice.label}, and for the colony",
                exploit(claim, for_colony=True),
                EXPLOIT_PROMPT,
                phone=f"{choice.phone}, and for the colony",
                note="Scores for your Goal, and for the Governor's.",
            )
            for claim, choice in claims.items()
        ]
        note = "Scores for the Governor's Goal."
        ways.append(Choice("colony", "For the colony", exploit(for_colony=True), EXPLOIT_PROMPT, note=note))
    return [*ways, Choice("plain", "Claim nothing", exploit(), EXPLOIT_PROMPT, note="Scores for no Goal.")]


def _claims(
    context: MenuContext, discovery: str, move: Callable[[Claim], Command], prompt: str, adding: Tag | None = None
) -> dict[Claim, Choice]:
    """Each claim that the player could make, with the choice that makes it."""
    role, view = context.character.role, context.view
    act = ROLE_DESCRIPTIONS[role].act
    return {
        claim: Choice(
            f"claim:{claim.about or ''}",
            f"{act} {view.brief(claim.about)}" if claim.about else act,
            move(claim),
            prompt,
            phone=f"{act} {view.quoted(claim.about)}" if claim.about else act,
            note="Scores for your Goal, if it comes true.",
        )
        for claim in context.play.prospects.claims(role, discovery, adding)
    }


def _leading_to(question: Question, name: str, label: str, phone: str | None = None, note: str | None = None) -> Choice:
    """A choice that opens `question` or, if that has only one answer, gives the answer at once."""
    if len(question.choices) == 1:
        return Choice(name, label, question.choices[0].then, question.choices[0].prompt, phone=phone, note=note)
    return Choice(name, label, lambda: question, phone=phone, note=note)


def _home(context: MenuContext) -> Question:
    seek = partial(commands.SeekHome, seat=context.seat)
    return Question(
        ["Who returns?"],
        [
            Choice("alone", "Only me", seek((context.seat,)), ROUTE_PROMPT),
            Choice("everyone", "Everyone", seek(context.view.present), ROUTE_PROMPT),
            Choice("some", "Name them...", partial(_passengers, context, ())),
        ],
        ["Who sails home?"],
        lessons.WAY_HOME,
    )


def _passengers(context: MenuContext, aboard: tuple[int, ...]) -> Question:
    view = context.view
    sail = [Choice("sail", "That is all", commands.SeekHome(aboard, seat=context.seat), ROUTE_PROMPT)] if aboard else []
    more = (
        Choice(f"aboard:{seat}", f"+ {view.name(seat)}", partial(_passengers, context, (*aboard, seat)))
        for seat in view.present
        if seat not in aboard
    )
    lines = [f"Aboard: {listed(map(view.name, aboard))}"] if aboard else []
    return Question(lines or ["Who is aboard?"], [*sail, *more], ["Who is aboard?", *lines])


def qualify(context: MenuContext) -> Question:
    pass_ = Choice("pass", "Pass", commands.Pass(seat=context.seat))
    subject, narrators_roll, *other_rolls = reports.turn_so_far(context)
    facts = [subject, narrators_roll, *_effects(context, context.turn.narration), *other_rolls]
    phone = [reports.venture(context), *_effects(context, context.turn.narration).values()]
    if not (context.character.pile or context.play.supplies):
        return Question(["No die to Qualify", *facts], [pass_], ["You have no die to add a detail with.", *phone])
    choices = [*_qualifications(context, None), pass_]
    if tags := _tags_to_add(context):
        note = f"It puts {' or '.join(f'a {tag}' for tag in tags)} there, to be Exploited later."
        choices.append(
            Choice("tag", "Qualify, add a tag", partial(_tags, context), phone="Add a bigger detail...", note=note)
        )
    invitation = "Add to the use of" if context.turn.venture is TurnKind.EXPLOITATION else "Add a detail to"
    return Question([invitation, *facts], choices, ["Do you add a detail?", " ".join(phone)])


def _qualifications(context: MenuContext, tag: Tag | None) -> list[Choice]:
    turn = context.turn
    move = partial(commands.Qualify, tag, seat=context.seat)
    exploiting = turn.venture is TurnKind.EXPLOITATION
    choices = list(_claims(context, turn.subject, move, DETAIL_PROMPT, tag).values()) if exploiting else []
    if turn.venture is TurnKind.WAY_HOME and context.seat not in turn.narration.returning:
        note = "If your detail is accepted, you get home too."
        choices.append(Choice("board", "Qualify and board", move(board=True), DETAIL_PROMPT, note=note))
    label = "Only Qualify" if choices else "Qualify"
    return [*choices, Choice("qualify", label, move(), DETAIL_PROMPT, note="Add my detail, and roll for it.")]


def _tags_to_add(context: MenuContext) -> list[Tag]:
    known = (*context.play.prospects.discoveries.get(context.turn.subject, ()), context.turn.narration.tag, Tag.OTHER)
    return [tag for tag in Tag if tag not in known]


def _tags(context: MenuContext) -> Question:
    choices = [
        _leading_to(
            Question([f"Adding a {tag}"], _qualifications(context, tag)),
            f"tag:{tag}",
            KINDS[tag],
            note=_sought_by(context, tag),
        )
        for tag in _tags_to_add(context)
    ]
    return Question(["Your detail adds..."], choices, ["What does your detail put there?"])


def judge(context: MenuContext) -> Question:
    turn = context.turn
    part, *later = turn.unjudged
    lines = [f"Total so far: {turn.total}", reports.roll(context, part), context.view.brief(part.label)]
    lines += _effects(context, part)
    if later:
        lines.append("Then " + ", ".join(f"{context.view.name(each.seat)} ({each.total})" for each in later))
    rejected = turn.total - part.total
    doomed = rejected + sum(each.total for each in later) <= 0
    accepted, view = turn.total + part.total, context.view
    rolled = f"They rolled {part.total}, and your total is {turn.total}. It must end above 0."
    waiting = [f"{counted(len(later), 'more detail')} to judge after this."] if later else []
    return Question(
        lines,
        [
            Choice(
                "accept",
                f"Accept: {accepted}",
                commands.Judge(True, seat=context.seat),
                phone="Accept",
                note=f"Your total becomes {accepted}.",
            ),
            Choice(
                "reject",
                f"Reject: {rejected}{', fails' if doomed else ''}",
                commands.Judge(False, seat=context.seat),
                phone="Reject",
                note=f"Your total becomes {rejected}{', and your turn comes to nothing' if doomed else ''}.",
            ),
        ],
        [
            f"Do you accept {view.name(part.seat)}'s detail?",
            view.quoted(part.label),
            " ".join([*_effects(context, part).values(), rolled, *waiting]),
        ],
    )


def _effects(context: MenuContext, part: Narration) -> dict[str, str]:
    """What a part would bring about, beyond its words. Each is a line for a box, and its sentence for a phone."""
    member, effects = context.play.member(part.seat), {}
    if part.tag not in (None, Tag.OTHER):
        effects[f"Tag: {part.tag}"] = f"It brings in a {part.tag}."
    if part.claim and member:
        effects[f"Claims as {member.character.role}"] = f"It would score for the {member.character.role}."
    if part.for_colony:
        effects["For the colony"] = "It would score for the Governor's colony."
    if part.returning:
        names = listed(map(context.view.name, part.returning))
        effects[f"Aboard: {names}"] = f"It would take {names} home."
    return effects
