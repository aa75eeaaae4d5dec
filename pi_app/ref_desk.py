"""The desk at work: it keeps the camera's memory, and turns proposals into commands."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Callable
from contextlib import suppress

from msgspec import Struct

from pi_app.games.attunement import desk
from pi_app.games.attunement.commands import Attune, Withdraw
from pi_app.games.attunement.desk import Choice, Chore, Moment, Proposal, Reading, Sighting, Watch
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.state import State
from pi_app.games.interface import Actor, Refusal, Role, Undo
from pi_app.games.ports import NotStored
from pi_app.table.requests import Request
from pi_app.table.table import Answer, Table

AUTO = Actor(Role.REF, via="auto")
PANEL = Actor(Role.REF, via="panel")


class Agenda(Struct, frozen=True):
    proposals: list[Proposal]
    chores: list[Chore]


class RefDesk:
    """Locks are taken in one order: the table's turn, then the desk's own.

    `dazzled` says whether the lights would fool the camera just now, as they do while LEDs are being mapped.
    """

    def __init__(self, table: Table) -> None:
        self.dazzled: Callable[[], bool] = lambda: False
        self._table = table
        self._lock = threading.Lock()
        self._watch = Watch()
        self._caught_up = table.snapshot

    def see(self, reading: Reading) -> list[Sighting]:
        """Take in a settled reading (a concept, None for bare, or "?"), and return what is newly sighted."""
        if self.dazzled():
            self.forget()
            return []
        with self._lock:
            state = self._catch_up()
            known = self._watch.sightings
            self._remember(desk.observe(self._watch, state, reading, self._moment()))
            return [sighting for sighting in self._watch.sightings if sighting not in known]

    def forget(self) -> None:
        """The camera was lost or recalibrated: whatever differs in its next reading is a chore."""
        with self._lock:
            self._remember(Watch())

    def agenda(self) -> Agenda:
        with self._lock:
            state = self._catch_up()
            return Agenda(desk.proposals(self._watch, state), desk.chores(self._watch, state))

    def confirm(
        self, proposal_id: str, choice: Choice, actor: Actor, *, override: bool = False, prepaid: bool = False
    ) -> Answer:
        """Judge a proposal, once however many refs tap. A choice with no character may be given one."""
        with self._table.turn():
            if first := self._table.first_answer(proposal_id):
                return first
            proposal = self._find(proposal_id)
            if not any(_allows(offered, choice) for offered in proposal.choices):
                raise Refusal("proposal_changed", "That proposal has changed. Look at it again.")
            move = Attune(choice.city, choice.concept, choice.by, override, choice.price, prepaid)
            answer = self._table.submit(Request(GAME.name, move, proposal.id), actor)
            self._settle(proposal)
            return answer

    def decline(self, proposal_id: str, actor: Actor) -> None:
        """It was not a move: its stake is withdrawn, and its sticker becomes a chore."""
        with self._table.turn():
            proposal = self._find(proposal_id)
            if proposal.seat is not None:
                self._table.submit(Request(GAME.name, Withdraw(proposal.seat)), actor)
            self._settle(proposal)

    def promote(self, city: str) -> None:
        """Make a proposal of a chore's sticker."""
        with self._lock:
            state = self._catch_up()
            if not any(chore.city == city and chore.seen for chore in desk.chores(self._watch, state)):
                raise Refusal("chore_gone", "The camera no longer sees a stray sticker there.")
            self._remember(desk.promote(self._watch, city, self._moment()))

    def judge_prepaid(self) -> None:
        """In auto mode, judge the first plain proposal that its player has credit for."""
        if self._table.snapshot.state(GAME).house_rules.mode != "auto" or self._table.trouble:
            return
        # Whatever cannot be judged stays on the ref's page.
        with suppress(Refusal, NotStored), self._table.turn():
            if proposal := self._first_prepaid():
                self.confirm(proposal.id, proposal.choices[0], AUTO, prepaid=True)

    def _first_prepaid(self) -> Proposal | None:
        state = self._table.snapshot.state(GAME)
        for proposal in self.agenda().proposals:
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
        raise Refusal("proposal_gone", "That proposal is gone: it was dealt with, or the map has changed.")

    def _settle(self, proposal: Proposal) -> None:
        if proposal.sighting:
            with self._lock:
                self._remember(desk.settle(self._watch, [proposal.sighting.city]))

    def _remember(self, watch: Watch) -> None:
        if watch != self._watch:
            self._watch = watch
            self._table.changes.ring()

    def _catch_up(self) -> State:
        """Let go of the sightings that the journal has dealt with since the desk last looked."""
        then, now = self._caught_up, self._table.snapshot
        state = now.state(GAME)
        if now is then:
            return state
        self._caught_up = now
        if state.printed is not then.state(GAME).printed and state.printed != then.state(GAME).printed:
            self._watch = Watch()
        elif len(now.undone) > len(then.undone):
            self._watch = desk.settle(self._watch, state.board.cities)
        else:
            self._watch = desk.judged(self._watch, (move for move in state.recent_moves if move.seq > then.seq))
            agreed = [each.city for each in self._watch.sightings if state.attunements.get(each.city) == each.concept]
            self._watch = desk.settle(self._watch, agreed)
        return state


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
        self._table.submit(Request(GAME.name, Undo()), PANEL)

    def _lone_proposal(self) -> Proposal | None:
        proposals = self._desk.agenda().proposals
        return proposals[0] if len(proposals) == 1 and not proposals[0].doubt else None
