"""The routes for a character's ledger and for the cash box."""

from __future__ import annotations

from dataclasses import dataclass

from flask import Response, request

from pi_app.api.ledger import LedgerFollower
from pi_app.games.attunement.game import GAME
from pi_app.refs.record.accounts import cash_box, statement
from pi_app.table.clock import Clock
from pi_app.table.event import LiveEvent
from pi_app.web.access import STAFF
from pi_app.web.routing import get, json_reply


@dataclass
class AccountRoutes:
    ledgers: LedgerFollower
    event: LiveEvent
    clock: Clock

    @get("/api/ledger", *STAFF)
    def ledger(self) -> Response:
        """With no `character`, the moves that were entered with none."""
        snapshot, lines = self.ledgers.lines()
        state, name = snapshot.state(GAME), request.args.get("character") or None
        # A claimant or a caster has lines, and a debtor a debt, though the game may have no record of them.
        if name and name not in {debt.character for debt in state.debts} | {line.character for line in lines}:
            name = state.character_names.find(name)
        return json_reply({"ledger": statement(state, lines, name), "zone": self.event.zone.key})

    @get("/api/cash-box", *STAFF)
    def box(self) -> Response:
        snapshot, lines = self.ledgers.lines()
        return json_reply({"box": cash_box(snapshot.state(GAME), lines, self.clock.now())})
