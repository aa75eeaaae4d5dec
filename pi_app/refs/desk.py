"""The desk at work: it keeps the camera's memory, and turns proposals into commands."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pi_app.base.errors import NotStored
from pi_app.base.threads import UNHURRIED_SECONDS
from pi_app.games.attunement import desk
from pi_app.games.attunement.commands import Attune, Withdraw
from pi_app.games.attunement.desk import CameraMemory, Choice, Chore, Moment, Proposal, Reading, Sighting
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.indicators import Wonders, indicator_chores
from pi_app.games.attunement.state import State
from pi_app.games.interface import Actor, Refusal, Role, Stale, Undo
from pi_app.table.requests import Request
from pi_app.table.table import Receipt, Table

AUTO = Actor(Role.REF, via="auto")
PANEL = Actor(Role.REF, via="panel")
# Long enough for coins and roleplay. After it, a proposal whose ref was called away is everyone's again.
HANDLING_SECONDS = 3 * 60


class Agenda(Struct, frozen=True, omit_defaults=True):
    """`handlers` names the ref who is handling a proposal, by the proposal's id."""

    proposals: list[Proposal]
    chores: list[Chore]
    handlers: dict[str, str] = {}
    wonder_chores: list[str] = []


class Handler(NamedTuple):
    ref: str
    until: float


class RefDesk:
    """Locks are taken in one order: the table's turn, then the desk's own.

    While `mapping_leds` says so, the lights would fool the camera, and its readings are ignored.
    """

    def __init__(self, table: Table, mapping_leds: Callable[[], bool] = lambda: False) -> None:
        self._mapping_leds = mapping_leds
        self._table = table
        self._lock = threading.Lock()
        self._memory = CameraMemory()
        self._handlers: dict[str, Handler] = {}
        self._caught_up = table.snapshot

    def see(
        self, reading: Reading, between: Mapping[str, str] | None = None, guesses: Mapping[str, str] | None = None
    ) -> list[Sighting]:
        """Take in a settled reading (a concept, None for bare, or "?"), and return what is newly sighted.

        `desk.observe` describes `between` and `guesses`.
        """
        if self._mapping_leds():
            self.forget()
            return []
        with self._lock:
            state = self._catch_up()
            known = self._memory.sightings
            self._remember(desk.observe(self._memory, state, reading, self._moment(), between, guesses))
            return [sighting for sighting in self._memory.sightings if sighting not in known]

    def see_indicators(self, states: Mapping[Wonders, str]) -> None:
        """Take in the state of every dial and golden string that the camera can tell."""
        with self._lock:
            self._remember(replace(self._memory, indicators=dict(states)))

    def forget(self) -> None:
        """The camera was lost or recalibrated: whatever differs in its next reading is a chore."""
        with self._lock:
            self._remember(CameraMemory())

    def agenda(self) -> Agenda:
        with self._lock:
            state = self._catch_up()
            proposals, now = desk.proposals(self._memory, state), self._table.clock.now()
            self._handlers = {key: handler for key, handler in self._handlers.items() if now < handler.until}
            handlers = {
                proposal.id: self._handlers[key].ref
                for proposal in proposals
                for key in _keys(proposal)
                if key in self._handlers
            }
            wonder_chores = indicator_chores(state.board, self._memory.indicators)
            return Agenda(proposals, desk.chores(self._memory, state), handlers, wonder_chores)

    def handle(self, proposal_id: str, actor: Actor, *, take_over: bool = False) -> None:
        """Tell the other refs, and auto mode, that this ref is taking the coins for a proposal."""
        if actor.name is None:
            raise Refusal("no_name", "Give your name first, so that the other refs know who is handling it.")
        with self._table.turn():
            proposal, other = self._find(proposal_id), self.agenda().handlers.get(proposal_id)
            if other not in (None, actor.name) and not take_over:
                raise Stale("proposal_taken", f"{other} is handling that proposal.")
            handler = Handler(actor.name, self._table.clock.now() + HANDLING_SECONDS)
            with self._lock:
                self._handlers |= dict.fromkeys(_keys(proposal), handler)
        self._table.changes.notify()

    def release(self, proposal_id: str, actor: Actor) -> None:
        """Make a proposal everyone's again, unless another ref has taken it over."""
        keys = _keys(self._find(proposal_id))
        with self._lock:
            self._handlers = {
                key: handler for key, handler in self._handlers.items() if key not in keys or handler.ref != actor.name
            }
        self._table.changes.notify()

    def confirm(
        self,
        proposal_id: str,
        choice: Choice,
        actor: Actor,
        *,
        override: bool = False,
        prepaid: bool = False,
        since: int | None = None,
    ) -> Receipt:
        """Judge a proposal, once however many refs tap. A choice with no character may be given one."""
        move = Attune(choice.city, choice.concept, choice.by, override, choice.price, prepaid)
        request = Request(GAME.name, move, proposal_id, since)
        with self._table.turn():
            if first := self._table.receipt(proposal_id):
                return first
            try:
                proposal = self._find(proposal_id)
            except Stale as gone:
                raise self._entered_by_hand(request, actor) or gone from None
            if not any(_allows(offered, choice) for offered in proposal.choices):
                raise Stale("proposal_changed", "That proposal has changed. Look at it again.")
            receipt = self._table.commit(request, actor)
            self._settle(proposal)
            return receipt

    def decline(self, proposal_id: str, actor: Actor) -> None:
        """It was not a move: its stake is withdrawn, and its sticker becomes a chore."""
        with self._table.turn():
            proposal = self._find(proposal_id)
            if proposal.seat is not None:
                self._table.commit(Request(GAME.name, Withdraw(proposal.seat)), actor)
            self._settle(proposal)

    def promote(self, city: str) -> None:
        """Make a proposal of a chore's sticker."""
        with self._lock:
            state = self._catch_up()
            if not any(chore.city == city and chore.seen for chore in desk.chores(self._memory, state)):
                raise Stale("chore_gone", "The camera no longer sees a stray sticker there.")
            self._remember(desk.promote(self._memory, city, self._moment()))

    def run_auto_mode(self, stopping: threading.Event) -> None:
        changes = self._table.changes
        while not stopping.is_set():
            seen = changes.count
            if self._table.snapshot.state(GAME).house_rules.mode == "auto":
                self.judge_prepaid()
                changes.wait(seen, timeout=1)
            else:
                stopping.wait(UNHURRIED_SECONDS)

    def judge_prepaid(self) -> None:
        """In auto mode, judge the first plain proposal that its player has credit for."""
        state = self._table.snapshot.state(GAME)
        if state.house_rules.mode != "auto" or state.paused or self._table.trouble:
            return
        # Whatever cannot be judged stays on the ref's page.
        with suppress(Refusal, NotStored), self._table.turn():
            if proposal := self._first_prepaid():
                self.confirm(proposal.id, proposal.choices[0], AUTO, prepaid=True)

    def _first_prepaid(self) -> Proposal | None:
        state = self._table.snapshot.state(GAME)
        agenda = self.agenda()
        for proposal in (each for each in agenda.proposals if each.id not in agenda.handlers):
            choice, stake, sighting = proposal.choices[0], state.stakes.get(proposal.seat or 0), proposal.sighting
            if proposal.doubt or stake is None or state.character(stake.character).credit < choice.price:
                continue
            # A sticker that lay there before the stake was made may be anyone's, and one that
            # seems to lie on another may be that same sticker in a new shadow.
            if stake.city or (sighting and sighting.seq >= stake.seq and not sighting.stacked):
                return proposal
        return None

    def _moment(self) -> Moment:
        return Moment(self._table.clock.now(), self._caught_up.seq, secrets.token_hex(6))

    def _find(self, proposal_id: str) -> Proposal:
        for proposal in self.agenda().proposals:
            if proposal.id == proposal_id:
                return proposal
        raise Stale("proposal_gone", "That proposal is gone: it was dealt with, or the map has changed.")

    def _entered_by_hand(self, request: Request, actor: Actor) -> Stale | None:
        """The refusal that names who entered a vanished proposal's move, if anyone did."""
        try:
            self._table.predict(request, actor)
        except Refusal as refusal:
            if refusal.code == "just_entered":
                return Stale("proposal_gone", f"{refusal.error} Take no coins for it.")
        return None

    def _settle(self, proposal: Proposal) -> None:
        if proposal.sighting:
            with self._lock:
                self._catch_up()
                self._remember(desk.settle(self._memory, [proposal.sighting.city]))

    def _remember(self, memory: CameraMemory) -> None:
        if memory != self._memory:
            self._memory = memory
            self._table.changes.notify()

    def _catch_up(self) -> State:
        """Let go of the sightings that the journal has dealt with since the desk last looked."""
        then, now = self._caught_up, self._table.snapshot
        state = now.state(GAME)
        if now is then:
            return state
        self._caught_up = now
        if state.printed is not then.state(GAME).printed and state.printed != then.state(GAME).printed:
            self._memory = CameraMemory()
        elif now.history is not then.history:
            self._memory = desk.settle(self._memory, state.board.cities)
        else:
            self._memory = desk.judged(self._memory, (move for move in state.recent_moves if move.seq > then.seq))
            agreed = [each.city for each in self._memory.sightings if state.attunements.get(each.city) == each.concept]
            self._memory = desk.settle(self._memory, agreed)
        return state


def _keys(proposal: Proposal) -> set[str]:
    """A sticker's proposal takes another id when a stake joins it, and must keep its handler."""
    return {proposal.id, proposal.sighting.id} if proposal.sighting else {proposal.id}


def _allows(offered: Choice, chosen: Choice) -> bool:
    return (offered.city, offered.concept) == (chosen.city, chosen.concept) and offered.by in (
        None,
        chosen.by,
    )


class PanelDesk:
    """A `RefPort`. A button cannot choose, so it confirms only a lone proposal with no doubt."""

    def __init__(self, table: Table, ref_desk: RefDesk) -> None:
        self._table = table
        self._desk = ref_desk

    def streak(self) -> int:
        return self._table.snapshot.state(GAME).streak

    def waiting(self) -> bool:
        return self._lone_proposal() is not None

    def confirm(self) -> None:
        proposal = self._lone_proposal()
        if proposal is None:
            raise Refusal("nothing_to_confirm", "There is no single, plain proposal. Use the ref's page.")
        self._desk.confirm(proposal.id, proposal.choices[0], PANEL)

    def undo(self) -> None:
        self._table.commit(Request(GAME.name, Undo()), PANEL)

    def _lone_proposal(self) -> Proposal | None:
        proposals = self._desk.agenda().proposals
        return proposals[0] if len(proposals) == 1 and not proposals[0].doubt else None
