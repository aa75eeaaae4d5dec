"""Which rule judges which command."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping
from typing import Any

from pi_app.games.attunement import commands
from pi_app.games.attunement.rules import changes, moves, seating, shift, skills, stock, wonders
from pi_app.games.attunement.ruling import Ruling
from pi_app.games.attunement.state import State
from pi_app.games.interface import Command, Decision, Occasion

Rule = Callable[[Ruling, Any], None]

# An amendment judges these again.
PLAY: dict[type[Command], Rule] = {
    commands.Attune: moves.attune,
    commands.Oscillate: moves.oscillate,
    commands.Road: moves.road,
    commands.Batch: moves.batch,
    commands.ChangeRoute: changes.change_route,
    commands.Allow: changes.allow,
    commands.Annex: changes.annex,
    commands.SetBoost: changes.set_boost,
    commands.SetHouseRules: changes.set_house_rules,
    commands.Correct: changes.correct,
    commands.Adopt: changes.adopt,
    commands.Grant: skills.grant,
    commands.Revoke: skills.revoke,
    commands.OpenChannels: skills.open_channels,
    commands.MakeAvailable: skills.make_available,
    commands.Prepay: skills.prepay,
    commands.Rename: skills.rename,
    commands.Claim: wonders.claim,
    commands.SetWonder: wonders.set_wonder,
    commands.ChangeLink: wonders.change_link,
    commands.StartWheel: wonders.start_wheel,
}
# These record what was in the box or changed hands, which no amendment of another command can alter.
ACCOUNTING: dict[type[Command], Rule] = {
    commands.Adjust: stock.adjust,
    commands.CountBox: stock.count,
    commands.Owe: stock.owe,
    commands.Settle: stock.settle,
}
# Undo passes over these.
BOOKKEEPING: dict[type[Command], Rule] = {
    commands.SeatCharacter: seating.seat_character,
    commands.Sit: seating.sit,
    commands.LeaveSeat: seating.leave_seat,
    commands.JoinQueue: seating.join_queue,
    commands.LeaveQueue: seating.leave_queue,
    commands.ReplacePass: seating.replace_pass,
    commands.Retire: seating.retire,
    commands.Declare: seating.declare,
    commands.Withdraw: seating.withdraw,
    commands.Dismiss: shift.dismiss,
    commands.TakeCard: shift.take_card,
    commands.Pause: shift.pause,
    commands.AddNote: shift.add_note,
    commands.RemoveNote: shift.remove_note,
    commands.ShowLinks: wonders.show_links,
}
RULES = PLAY | ACCOUNTING | BOOKKEEPING


def judge(
    state: State,
    command: Command,
    occasion: Occasion,
    drawn: Mapping[str, str] | None = None,
    named: Container[str] = (),
) -> Decision:
    ruling = Ruling(state, occasion, drawn=drawn, named=named)
    RULES[type(command)](ruling, command)
    stock.count_down(ruling)
    return ruling.decision(undoable=type(command) not in BOOKKEEPING)
