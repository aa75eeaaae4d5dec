"""What is said in a turn: a Discovery, an Exploitation or the way home, and then Qualifications."""

from __future__ import annotations

from pi_app.games.horizon import commands
from pi_app.games.horizon.events import Judged, Passed, Qualified, TurnBegun
from pi_app.games.horizon.roles import CharacterRole, Tag
from pi_app.games.horizon.rules import resolving, set_up
from pi_app.games.horizon.rules.order import Context, require_turn, wait_for
from pi_app.games.horizon.scoring import ClaimChecker
from pi_app.games.horizon.state import Claim, Narration, Step, TurnKind
from pi_app.games.interface import Refusal


def discover(context: Context, move: commands.Discover) -> None:
    require_turn(context, move.seat, Step.NARRATE)
    kind = "Discovery" if move.tag is Tag.OTHER else move.tag.value.title()
    label = context.label(kind, move.text, move.seat)
    _begin(context, TurnKind.DISCOVERY, label, Narration(move.seat, label, move.tag))


def exploit(context: Context, move: commands.Exploit) -> None:
    require_turn(context, move.seat, Step.NARRATE)
    if move.discovery not in context.play.discoveries:
        raise Refusal("unknown_discovery", 'Exploit an accepted Discovery, by its label such as "People 1".')
    _require_claim(context, context.play.characters[move.seat].role, move.discovery, move.claim)
    if move.for_colony and Tag.RESOURCE not in context.play.discoveries[move.discovery]:
        raise Refusal("bad_claim", f"The colony exploits only resources, and {move.discovery} is not one.")
    label = context.label("Exploitation", move.text, move.seat)
    narration = Narration(move.seat, label, claim=move.claim, for_colony=move.for_colony)
    _begin(context, TurnKind.EXPLOITATION, move.discovery, narration)


def seek_home(context: Context, move: commands.SeekHome) -> None:
    require_turn(context, move.seat, Step.NARRATE)
    if not context.play.turns:
        raise Refusal("wrong_step", "Make Landfall before you seek the way home.")
    if not move.returning or not set(move.returning) <= set(context.play.party):
        raise Refusal("bad_seats", "Say who returns: one or more of those playing, by their seats.")
    label = context.label("Way home", move.text, move.seat)
    narration = Narration(move.seat, label, returning=tuple(sorted(set(move.returning))))
    _begin(context, TurnKind.WAY_HOME, label, narration)


def qualify(context: Context, move: commands.Qualify) -> None:
    require_turn(context, move.seat, Step.QUALIFY)
    expedition = context.play
    turn, character = expedition.turn, expedition.characters[move.seat]
    if not (character.pile or expedition.supplies):
        raise Refusal("no_dice", "A Qualification needs a die, and your pile and the Supplies are empty. Pass.")
    if move.board and turn.venture is not TurnKind.WAY_HOME:
        raise Refusal("bad_claim", "You can board only when someone seeks the way home.")
    if move.claim and turn.venture is not TurnKind.EXPLOITATION:
        raise Refusal("bad_claim", "A role's points are claimed only in an Exploitation.")
    _require_claim(context, character.role, turn.subject, move.claim, move.tag)
    label = context.label("Detail", move.text, move.seat)
    returning = (move.seat,) if move.board else ()
    context.record(Qualified(Narration(move.seat, label, move.tag, move.claim, returning=returning)))
    context.summary = f"{context.name(move.seat)} Qualifies with {context.say(label)}"
    wait_for(context, Step.ROLL, move.seat)


def pass_(context: Context, move: commands.Pass) -> None:
    require_turn(context, move.seat, Step.OFFER, Step.QUALIFY, Step.DRAW)
    context.summary = f"{context.name(move.seat)} passes"
    match context.play.step:
        case Step.OFFER:
            set_up.pass_along(context)
        case Step.QUALIFY:
            pass_qualification(context, move.seat)
        case _:
            resolving.resolve_turn(context)


def pass_qualification(context: Context, seat: int) -> None:
    context.record(Passed(seat))
    resolving.next_qualifier(context)


def judge(context: Context, move: commands.Judge) -> None:
    require_turn(context, move.seat, Step.JUDGE)
    part = context.play.turn.unjudged[0]
    context.record(Judged(part.seat, move.accept))
    context.summary = f"{context.name(move.seat)} {'accepts' if move.accept else 'rejects'} {context.say(part.label)}"
    resolving.resolve_turn(context)


def _begin(context: Context, venture: TurnKind, subject: str, narration: Narration) -> None:
    context.record(TurnBegun(venture, subject, narration))
    verb = "Exploits" if venture is TurnKind.EXPLOITATION else "seeks"
    context.summary = f"{context.name(narration.seat)} {verb} {context.say(subject)}"
    wait_for(context, Step.ROLL, narration.seat)


def _require_claim(
    context: Context, role: CharacterRole, discovery: str, claim: Claim | None, adding: Tag | None = None
) -> None:
    prospects = ClaimChecker(context.play.discoveries, context.play.deeds)
    if claim and (refusal_reason := prospects.refusal_reason(role, discovery, claim, adding)):
        raise Refusal("bad_claim", refusal_reason)
