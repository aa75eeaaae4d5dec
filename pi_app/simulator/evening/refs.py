"""The simulated refs. They send what the ref's page sends, and handle coins as it tells them to."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

from pi_app.simulator.evening.audit import Purse
from pi_app.simulator.evening.venue import Phone, Reply, Script, Venue

# Of all moves, how many a second ref also begins, if one is free before the first has finished.
SHARE_ENTERED_TWICE = 0.3
# The rest of the moves that were staked at a seat are typed in, although there is a proposal.
SHARE_CONFIRMED = 0.75
SECONDS_TO_ENTER, SECONDS_TO_TAKE_COINS, SECONDS_TO_READ_A_CARD, SECONDS_IDLE = (3, 12), (2, 8), (3, 10), (1, 4)


@dataclass(eq=False)
class WantedMove:
    """An attunement that a player wants made once. It is `done` when a ref has told them its verdict."""

    by: str
    city: str
    concept: str
    purse: Purse
    done: bool = False


@dataclass(eq=False)
class Errand:
    """A command that a player asks a ref to give, such as to seat them. It was asked for at `since`."""

    command: dict[str, Any]
    since: int
    done: bool = False


@dataclass
class Requests:
    """What waits for a ref. A move stays in `begun` while a second ref might think that nobody has it."""

    waiting: deque[WantedMove | Errand] = field(default_factory=deque)
    begun: deque[WantedMove] = field(default_factory=deque)


class Submission(NamedTuple):
    """How a move is sent: the `id` under which it will be stored, and whether that is a proposal's."""

    id: str
    is_proposal: bool


class SimulatedRef:
    def __init__(self, name: str, venue: Venue, requests: Requests) -> None:
        self._name = name
        self._venue = venue
        self._rng = venue.rng
        self._requests = requests
        self._phone = Phone(venue, venue.service.keys.tokens["ref"], name)
        self._ids = (f"{name}-{number}" for number in count())

    def work(self) -> Script[None]:
        waiting, begun = self._requests.waiting, self._requests.begun
        while True:
            yield self._rng.uniform(*SECONDS_IDLE)
            if begun:
                self._venue.incidents["double_entry"] += 1
                yield from self._serve(begun.popleft())
            elif waiting:
                request = waiting.popleft()
                yield from self._run_errand(request) if isinstance(request, Errand) else self._begin(request)

    def _run_errand(self, errand: Errand) -> Script[None]:
        yield self._rng.uniform(*SECONDS_TO_ENTER)
        yield from self._give(errand.command | {"since": errand.since})
        errand.done = True

    def _begin(self, move: WantedMove) -> Script[None]:
        if self._rng.random() < SHARE_ENTERED_TWICE:
            self._requests.begun.append(move)
        yield from self._serve(move)

    def _serve(self, move: WantedMove) -> Script[None]:
        since, submission = self._venue.seq, self._submission_for(move)
        command = {"do": "attune", "city": move.city, "concept": move.concept, "by": move.by}
        yield self._rng.uniform(*SECONDS_TO_ENTER)
        while True:
            reply = yield from self._phone.send_until_answered("/api/preview", command | {"since": since})
            if reply.code is None:
                reply = yield from self._take_payment(move, submission, command | {"price": reply.body["cost"]}, since)
            if reply.code is None:
                return (yield from self._read_card(move, reply.body["card"]))
            if reply.code == "just_entered":
                if f'"{move.by}: ' in reply.body["error"]:
                    return None
                # Another player made the same move, so it really happened twice.
                since = self._venue.seq
            elif reply.code == "proposal_gone":
                submission = Submission(next(self._ids), is_proposal=False)
            elif reply.code != "price_changed":
                raise RuntimeError(f"{self._name} does not know what to do about {reply.body}")

    def _submission_for(self, move: WantedMove) -> Submission:
        for proposal in self._venue.service.desk.agenda().proposals:
            offered = proposal.choices[0]
            same = (offered.by, offered.city, offered.concept) == (move.by, move.city, move.concept)
            if same and self._rng.random() < SHARE_CONFIRMED:
                return Submission(proposal.id, is_proposal=True)
        return Submission(next(self._ids), is_proposal=False)

    def _take_payment(
        self, move: WantedMove, submission: Submission, command: dict[str, Any], since: int
    ) -> Script[Reply]:
        """Take the coins and tap Paid. They go back if the page refuses, or says that another ref was first."""
        move.purse.paid += command["price"]
        yield self._rng.uniform(*SECONDS_TO_TAKE_COINS)
        # From here the move's card is on every ref's phone, so no other ref would begin it.
        if move in self._requests.begun:
            self._requests.begun.remove(move)
        if submission.is_proposal:
            choice = {key: command[key] for key in ("city", "concept", "by", "price")}
            path, body = f"/api/proposals/{submission.id}/confirm", {"choice": choice, "since": since}
        else:
            path, body = "/api/commands", command | {"id": submission.id, "since": since}
        reply = yield from self._store(path, body, submission.id)
        if reply.code or reply.body["card"]["ref"] != self._name:
            move.purse.paid -= command["price"]
        return reply

    def _read_card(self, move: WantedMove, card: dict[str, Any]) -> Script[None]:
        if card["ref"] == self._name:
            move.purse.quintessence += sum(payout["amount"] for payout in card.get("hand_out", ()))
            yield self._rng.uniform(*SECONDS_TO_READ_A_CARD)
            move.done = True
            yield from self._give({"do": "dismiss", "cards": [card["seq"]]})

    def _give(self, command: dict[str, Any]) -> Script[Reply]:
        command_id = next(self._ids)
        return (yield from self._store("/api/commands", command | {"id": command_id}, command_id))

    def _store(self, path: str, body: object, command_id: str) -> Script[Reply]:
        """With no answer, the page asks whether it was stored. If it was not, the ref taps again."""
        while True:
            if reply := (yield from self._phone.send(path, body)):
                return reply
            reply = yield from self._phone.send_until_answered(f"/api/commands/{command_id}")
            if reply.status != 404:
                return reply
