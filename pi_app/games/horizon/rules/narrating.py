"""What is said in a turn: a Discovery, an Exploitation or the way home, and then Qualifications."""

from __future__ import annotations

from pi_app.games.horizon import commands
from pi_app.games.horizon.claims import Prospects
from pi_app.games.horizon.events import Judged, Passed, Qualified, TurnBegun
from pi_app.games.horizon.roles import Role, Tag
from pi_app.games.horizon.rules import outfitting, resolving
from pi_app.games.horizon.rules.order import Ruling, call, expect
from pi_app.games.horizon.state import Claim, Narration, Step, Venture
from pi_app.games.interface import Refusal


def discover(telling: Ruling, move: commands.Discover) -> None:
    expect(telling, move.seat, Step.NARRATE)
    kind = "Discovery" if move.tag is Tag.OTHER else move.tag.value.title()
    label = telling.label(kind, move.text, move.seat)
    _begin(telling, Venture.DISCOVERY, label, Narration(move.seat, label, move.tag))


def exploit(telling: Ruling, move: commands.Exploit) -> None:
    expect(telling, move.seat, Step.NARRATE)
    if move.discovery not in telling.play.discoveries:
        raise Refusal("unknown_discovery", 'Exploit an accepted Discovery, by its label such as "People 1".')
    _require_claim(telling, telling.play.characters[move.seat].role, move.discovery, move.claim)
    if move.for_colony and Tag.RESOURCE not in telling.play.discoveries[move.discovery]:
        raise Refusal("bad_claim", f"The colony exploits only resources, and {move.discovery} is not one.")
    label = telling.label("Exploitation", move.text, move.seat)
    narration = Narration(move.seat, label, claim=move.claim, for_colony=move.for_colony)
    _begin(telling, Venture.EXPLOITATION, move.discovery, narration)


def seek_home(telling: Ruling, move: commands.SeekHome) -> None:
    expect(telling, move.seat, Step.NARRATE)
    if not telling.play.turns:
        raise Refusal("wrong_step", "Make Landfall before you seek the way home.")
    if not move.returning or not set(move.returning) <= set(telling.play.party):
        raise Refusal("bad_seats", "Say who returns: one or more of those playing, by their seats.")
    label = telling.label("Way home", move.text, move.seat)
    narration = Narration(move.seat, label, returning=tuple(sorted(set(move.returning))))
    _begin(telling, Venture.WAY_HOME, label, narration)


def qualify(telling: Ruling, move: commands.Qualify) -> None:
    expect(telling, move.seat, Step.QUALIFY)
    expedition = telling.play
    turn, character = expedition.turn, expedition.characters[move.seat]
    if not (character.pile or expedition.supplies):
        raise Refusal("no_dice", "A Qualification needs a die, and your pile and the Supplies are empty. Pass.")
    if move.board and turn.venture is not Venture.WAY_HOME:
        raise Refusal("bad_claim", "You can board only when someone seeks the way home.")
    if move.claim and turn.venture is not Venture.EXPLOITATION:
        raise Refusal("bad_claim", "A role's points are claimed only in an Exploitation.")
    _require_claim(telling, character.role, turn.subject, move.claim, move.tag)
    label = telling.label("Detail", move.text, move.seat)
    returning = (move.seat,) if move.board else ()
    telling.record(Qualified(Narration(move.seat, label, move.tag, move.claim, returning=returning)))
    telling.summary = f"{telling.name(move.seat)} Qualifies with {telling.say(label)}"
    call(telling, Step.ROLL, move.seat)


def pass_up(telling: Ruling, move: commands.Pass) -> None:
    expect(telling, move.seat, Step.OFFER, Step.QUALIFY, Step.DRAW)
    telling.summary = f"{telling.name(move.seat)} passes"
    match telling.play.step:
        case Step.OFFER:
            outfitting.pass_along(telling)
        case Step.QUALIFY:
            stay_silent(telling, move.seat)
        case _:
            resolving.weigh(telling)


def stay_silent(telling: Ruling, seat: int) -> None:
    telling.record(Passed(seat))
    resolving.go_round(telling)


def judge(telling: Ruling, move: commands.Judge) -> None:
    expect(telling, move.seat, Step.JUDGE)
    part = telling.play.turn.unjudged[0]
    telling.record(Judged(part.seat, move.accept))
    telling.summary = f"{telling.name(move.seat)} {'accepts' if move.accept else 'rejects'} {telling.say(part.label)}"
    resolving.weigh(telling)


def _begin(telling: Ruling, venture: Venture, subject: str, narration: Narration) -> None:
    telling.record(TurnBegun(venture, subject, narration))
    verb = "Exploits" if venture is Venture.EXPLOITATION else "seeks"
    telling.summary = f"{telling.name(narration.seat)} {verb} {telling.say(subject)}"
    call(telling, Step.ROLL, narration.seat)


def _require_claim(telling: Ruling, role: Role, discovery: str, claim: Claim | None, adding: Tag | None = None) -> None:
    prospects = Prospects(telling.play.discoveries, telling.play.deeds)
    if claim and (objection := prospects.objection(role, discovery, claim, adding)):
        raise Refusal("bad_claim", objection)
