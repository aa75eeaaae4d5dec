"""What a ref must put right at the table when a command is taken back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from pi_app.games.attunement.cards import Card, Verdict, by_element, in_words
from pi_app.games.attunement.events import Adjusted, Amended, CardRaised, CharacterRenamed, MapEvent, MoveMade, StakeSet
from pi_app.games.attunement.ledger import caster_of
from pi_app.games.attunement.reprints import outdated_by_rules, reprint_reminder
from pi_app.games.attunement.rules.stock import describe
from pi_app.games.attunement.rules.wonders import ring_reminders
from pi_app.games.attunement.ruling import stickers_to_peel, stickers_to_place
from pi_app.games.attunement.state import State
from pi_app.games.interface import Command, Decision, Occasion, Result, Undone


def take_back(before: State, after: State, undone: Undone, occasion: Occasion) -> Decision:
    # A name that is put back changes nobody's slips or credit.
    renamed = any(isinstance(event, CharacterRenamed) for event in undone.events)
    card = Card(
        occasion.seq,
        Result.DONE,
        f"Undone: {undone.summary}",
        place=stickers_to_place(before, after),
        peel=stickers_to_peel(before, after),
        reminders=() if renamed else (*differences(before, after), *_reversals(before, after, undone)),
        ref=occasion.actor.name,
    )
    for event in undone.events:
        if isinstance(event, CardRaised):
            card = _reversing(card, event.card, still_open=any(each.seq == undone.seq for each in before.cards))

    # A stake that the move spent must not come back: in auto mode it would be judged again at once.
    events: list[MapEvent] = [StakeSet(seat, None) for seat in after.stakes if seat not in before.stakes]
    events.append(CardRaised(card))
    return Decision(events, Verdict(summary=card.title, streak=after.streak, card=card))


def differences(was: State, now: State) -> Iterator[str]:
    """What a ref must do or say, stickers and coins apart, when the game goes from `was` to `now` by no move."""
    yield from _ink(was, now)
    yield from ring_reminders(was, now)
    yield from reprint_reminder(outdated_by_rules(was.house_rules, now.house_rules))
    for name in dict.fromkeys([*was.characters, *now.characters]):
        old, new = was.character(name), now.character(name)
        if lost := [skill for skill in old.channelled or () if skill not in new.skills]:
            yield f"Take back the slips for {', '.join(lost)} from {name}."
        if gained := [skill for skill in new.channelled or () if skill not in old.skills]:
            yield f"Give {name} the slips for {', '.join(gained)}."
        if old.credit != new.credit:
            yield f"The credit of {name} goes from {old.credit} to {new.credit} drachma."
    for seat, stake in was.live_stakes().items():
        if seat not in now.live_stakes():
            yield f"Tell {stake.character} at seat {seat} that their stake of {stake.concept} is gone."


def blood_reminder(name: str, taken: int) -> str:
    return f"Take {taken} blood from {name}." if taken > 0 else f"Give {-taken} blood back to {name}."


def streak_reminder(was: State, now: State) -> list[str]:
    return [] if was.streak == now.streak else [f"The streak goes from {was.streak} to {now.streak}."]


def _reversals(before: State, after: State, undone: Undone) -> Iterator[str]:
    """What the command's card asked that `differences` does not cover."""
    if any(isinstance(event, Amended) for event in undone.events):
        yield from streak_reminder(before, after)
    if caster := caster_of(undone.command, before.character_names):
        yield blood_reminder(caster, -1)
    for event in undone.events:
        match event:
            case Amended(amendment):
                yield from _blood_for(before, (amendment.was, 1), (amendment.now, -1))
            case Adjusted(transfer):
                yield f"The ledger no longer says that {describe(transfer, 'got', 'gave back')}."
    if on_paper := [event.move for event in undone.events if isinstance(event, MoveMade) and event.move.quiet]:
        cost, paid = sum(move.cost for move in on_paper), by_element(each for m in on_paper for each in m.payouts)
        yield (
            f"These moves cost {cost:,} drachma and paid {in_words(paid)}. "
            "The ledgers leave that out until they are entered again."
        )


def _blood_for(state: State, *castings: tuple[Command | None, int]) -> list[str]:
    taken: Counter[str] = Counter()
    for command, blood in castings:
        if caster := caster_of(command, state.character_names):
            taken[caster] += blood
    return [blood_reminder(name, blood) for name, blood in taken.items() if blood]


def _reversing(card: Card, first: Card, *, still_open: bool) -> Card:
    reminders = card.reminders
    if still_open and first.hand_out:
        reminders += ("Its card was still open, so check whether the quintessence was handed out.",)
    if still_open and first.settle:
        reminders += ("Its card was still open, so check whether it was settled.",)
    if any(effect.to == "mover" for effect in first.read):
        reminders += (f"Tell {first.by or 'the mover'} that the effects read to them have ended.",)
    if first.consequences:
        reminders += ("Tell the tent that the consequences of that failure are lifted.",)
    elif any(effect.to == "tent" for effect in first.read):
        reminders += ("Tell the tent that the effect is lifted.",)
    reminders += tuple(f'GameOps is told that this no longer holds: "{notice.text}"' for notice in first.notices)
    return replace(
        card,
        by=first.by,
        take=first.refund,
        refund=first.take,
        take_back=first.hand_out,
        settle=tuple(-transfer for transfer in first.settle),
        owed=tuple(-transfer for transfer in first.owed),
        reminders=reminders,
    )


def _ink(was: State, now: State) -> Iterator[str]:
    for city, by in was.claims.items():
        if city not in now.claims:
            yield f"Make the dot of {city} white again."
            yield f"Tell {by} that the deed to {city} is not theirs."
    for city, by in now.claims.items():
        if city not in was.claims:
            yield f"Ink the white dot of {city} black."
        if was.claims.get(city) != by:
            yield f"The deed to {city} is for {by}."
    if was.printed == now.printed:
        old, new = set(was.board.routes), set(now.board.routes)
        for verb, routes in (("Strike out", old - new), ("Draw", new - old)):
            yield from (f"{verb} the {r.kind} route from {r.one} to {r.other} on the map." for r in sorted(routes))
