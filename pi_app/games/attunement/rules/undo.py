"""What a ref must put right at the table when a command is taken back."""

from __future__ import annotations

from msgspec.structs import replace

from pi_app.games.attunement.cards import Card, Verdict
from pi_app.games.attunement.events import CardRaised, MapEvent, StakeSet
from pi_app.games.attunement.rules.wonders import ring_reminders
from pi_app.games.attunement.ruling import stickers_to_peel, stickers_to_place
from pi_app.games.attunement.state import State
from pi_app.games.interface import Decision, Occasion, Result, Undone


def take_back(before: State, after: State, undone: Undone, occasion: Occasion) -> Decision:
    card = Card(
        occasion.seq,
        Result.DONE,
        f"Undone: {undone.summary}",
        place=stickers_to_place(before, after),
        peel=stickers_to_peel(before, after),
        reminders=(*_ink_reminders(before, after), *ring_reminders(before, after)),
    )
    for event in undone.events:
        if isinstance(event, CardRaised):
            card = _reversing(card, event.card, still_open=event.card in before.cards)

    # A stake that the move spent must not come back: in auto mode it would be judged again at once.
    events: list[MapEvent] = [StakeSet(seat, None) for seat in after.stakes if seat not in before.stakes]
    events.append(CardRaised(card))
    return Decision(events, Verdict(summary=card.title, streak=after.streak, card=card))


def _reversing(card: Card, first: Card, *, still_open: bool) -> Card:
    reminders = card.reminders
    if still_open and first.hand_out:
        reminders += ("Its card was still open, so check whether the quintessence was handed out.",)
    if first.consequences:
        reminders += ("Tell the tent that the consequences of that failure are lifted.",)
    return replace(
        card, by=first.by, take=first.refund, refund=first.take, take_back=first.hand_out, reminders=reminders
    )


def _ink_reminders(before: State, after: State) -> list[str]:
    reminders = [f"Make the dot of {city} white again." for city in before.claims if city not in after.claims]
    if before.printed == after.printed:
        was, now = set(before.board.routes), set(after.board.routes)
        for verb, routes in (("Strike out", was - now), ("Draw", now - was)):
            reminders += [f"{verb} the {r.kind} route from {r.one} to {r.other} on the map." for r in sorted(routes)]
    return reminders
