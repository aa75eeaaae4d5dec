"""The expedition's journal, for the players to keep."""

from __future__ import annotations

from collections.abc import Iterator

from pi_app.games.horizon import dice, scoring
from pi_app.games.horizon.roles import ROLE_DESCRIPTIONS, Tag
from pi_app.games.horizon.state import Expedition, Narration, StatementStatus, Step, Turn, TurnKind, World
from pi_app.games.story.context import listed
from pi_app.games.story.keepsake import Chapter, Keepsake, Passage, Tally
from pi_app.games.story.state import Tale

CREDIT = "Conquer the Horizon is by Joshua BishopRoby, published by Kallisti Press."

ExpeditionTale = Tale[Expedition]


def journal(tale: ExpeditionTale) -> Keepsake:
    chapters = (
        Chapter("The score" if tale.play.step is Step.OVER else "The score so far", tuple(_score(tale))),
        *(Chapter(f"The {world.label}", tuple(_world(tale, world))) for world in World),
        Chapter("The company", tuple(_company(tale))),
        Chapter("The voyage", tuple(_voyage(tale))),
    )
    subtitle = f"Conquer the Horizon, as told by {listed(map(tale.name, sorted(tale.players)))}"
    return Keepsake("The expedition's journal", subtitle, tuple(each for each in chapters if each.parts), CREDIT)


def _score(tale: ExpeditionTale) -> Iterator[Passage | Tally]:
    if not tale.play.turns:
        return
    scores = scoring.scores(tale.play)
    winners = scoring.winners(scores) if tale.play.step is Step.OVER else ()
    for seat, score in scores.items():
        won = "" if seat not in winners else ", and wins" if len(winners) == 1 else ", and shares the win"
        yield Passage(f"scores {score.total}{won}.", lead=f"{tale.name(seat)}, the {tale.play.characters[seat].role},")
        rows = ((item.rule, f"{len(item.discoveries)} × {item.each}", str(item.points)) for item in score.items)
        yield Tally(("Rule", "Count", "Points"), tuple(rows))
        for item in score.items:
            if item.discoveries:
                yield Passage(listed(map(tale.say, item.discoveries)), f"{item.rule}:", aside=True)


def _world(tale: ExpeditionTale, world: World) -> Iterator[Passage]:
    for statement in tale.play.statements:
        if statement.world is world and statement.standing is StatementStatus.RATIFIED:
            yield Passage(f"{tale.say(statement.label)} ({tale.name(statement.author)})")


def _company(tale: ExpeditionTale) -> Iterator[Passage]:
    for seat, character in sorted(tale.play.characters.items()):
        name = tale.words[character.name].text
        fate = "went home" if seat in tale.play.last_home else "stayed in the New World"
        lead = f"{name}, the {character.role}," if name else f"The {character.role},"
        yield Passage(f"played by {tale.name(seat)}, {fate}.", lead)
        if character.description and (description := tale.words[character.description].text):
            yield Passage(description, aside=True)
        if competencies := tale.play.competencies_of(seat):
            yield Passage(listed(tale.say(each.label) for each in competencies), "Good at:", aside=True)


def _voyage(tale: ExpeditionTale) -> Iterator[Passage]:
    if stocked := tale.play.stocked:
        yield Passage(f"The Supplies were {dice.in_words(stocked)}.")
    for turn in tale.play.turns:
        if turn.succeeded is not None:
            yield from _turn(tale, turn)


def _turn(tale: ExpeditionTale, turn: Turn) -> Iterator[Passage]:
    narration = turn.narration
    verb = "Exploited" if turn.venture is TurnKind.EXPLOITATION else "found"
    attempt = "tried to Exploit" if turn.venture is TurnKind.EXPLOITATION else "sought"
    verdict = f"It {'stood' if turn.succeeded else 'came to nothing'}, at {turn.total}."
    told = f"{tale.name(narration.seat)} {verb if turn.succeeded else attempt} {tale.say(turn.subject)}"
    yield Passage(
        f"{told}, {_roll(tale, narration)}. {verdict}", "Landfall." if turn.number == 1 else f"Turn {turn.number}."
    )
    if turn.venture is TurnKind.EXPLOITATION and (words := tale.words[narration.label].text):
        yield Passage(words, aside=True)
    for part in turn.qualifications:
        lead = "Accepted:" if part.accepted else "Rejected:"
        yield Passage(f"{tale.say(part.label)} ({tale.name(part.seat)}, {_roll(tale, part)})", lead, aside=True)
    if turn.succeeded:
        yield from (Passage(outcome, aside=True) for outcome in _outcomes(tale, turn))
    for roll_off in turn.roll_offs:
        if rolls := [f"{tale.name(seat)} rolled {dice.total(roll)}" for seat, roll in roll_off.rolls.items()]:
            yield Passage(", ".join(rolls), "Roll-off:", aside=True)


def _roll(tale: ExpeditionTale, part: Narration) -> str:
    faces = " + ".join(f"{rolled.face} on a d{rolled.die.sides}" for rolled in part.roll)
    citing = f", citing {listed(map(tale.say, part.cites))}" if part.cites else ""
    return f"rolling {faces}{citing}"


def _outcomes(tale: ExpeditionTale, turn: Turn) -> Iterator[str]:
    if added := [f"a {part.tag}" for part in turn.standing[1:] if part.tag not in (None, Tag.OTHER)]:
        yield f"It proved to hold {listed(dict.fromkeys(added))}."
    for deed in tale.play.deeds:
        if deed.turn == turn.number:
            about = f", and asked about {tale.say(deed.about)}" if deed.about else ""
            yield f"For the {deed.role}: {tale.say(deed.discovery)}, {ROLE_DESCRIPTIONS[deed.role].deed}{about}."
    if returned := sorted({seat for part in turn.standing for seat in part.returning}):
        yield f"{listed(map(tale.name, returned))} reached the Old World."
