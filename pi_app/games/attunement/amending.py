"""Amending a past command: which one is meant, and what the tent must do about the difference."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from itertools import starmap
from typing import cast

from msgspec.structs import astuple, fields

from pi_app.games.attunement.cards import NoticeKind, Verdict, VerdictChange, by_element, in_words
from pi_app.games.attunement.commands import Adopt, Amend, AmendInstead, Batch, Redo
from pi_app.games.attunement.conflicts import who_entered
from pi_app.games.attunement.events import Amended, Redone
from pi_app.games.attunement.former_names import as_named_then
from pi_app.games.attunement.house_rules import Consequence
from pi_app.games.attunement.judging import judge
from pi_app.games.attunement.ledger import Ledger
from pi_app.games.attunement.rejudging import (
    DROPPED,
    Rejudging,
    draws_of,
    move_sticker,
    moves_of,
    only_moves_a_sticker,
    verdict_of,
)
from pi_app.games.attunement.rules import stock
from pi_app.games.attunement.rules.changes import CORRECTIONS_NAMED, cannot_hold_reminder, value_in_words
from pi_app.games.attunement.rules.undo import blood_reminder, differences, streak_reminder
from pi_app.games.attunement.ruling import Ruling, stickers_to_place
from pi_app.games.attunement.state import Amendment, State
from pi_app.games.interface import (
    Command,
    Decision,
    Malformed,
    Occasion,
    Past,
    Position,
    Refusal,
    Result,
    Stale,
    Step,
    Undo,
)


def amend(state: State, command: Amend, occasion: Occasion) -> Decision:
    past, reason = _past(occasion), stock.require_reason(command.reason)
    asked = _asked(state, command, occasion)
    start, lived = past.rewind(min(asked))
    edits = {
        position: Amendment(
            occasion.seq,
            position,
            was=_command_at(state, past, position),
            now=now and as_named_then(now, start, lived),
            verdicts_kept=command.keep_verdicts,
        )
        for position, now in asked.items()
    }
    if command.keep_verdicts and any(isinstance(each, Adopt) for e in edits.values() for each in (e.was, e.now)):
        raise Refusal("bad_amendment", "Verdicts cannot be kept across a change of board. Judge them again.")
    lived = sorted([*lived, *_insertions(edits, state, occasion)], key=lambda step: step.position)
    amended, played = Rejudging(edits, state.amendments, occasion).play(start, lived)

    pairs = list(zip(lived, played, strict=True))
    edited = [(edits[was.position], was, now) for was, now in pairs if was.position in edits]
    revised = [(was, now) for was, now in pairs if now is not was or was.position in edits]
    changed = [(was, now) for was, now in revised if was.position not in edits and verdict_of(was) != verdict_of(now)]
    _require_fresh_preview([was for was, _ in changed], occasion)

    ruling = Ruling(state, occasion, quiet=True)
    ruling.state = amended
    for edit in edits.values():
        ruling.emit(Amended(edit))
        if only_moves_a_sticker(edit):
            move_sticker(ruling, edit)
    placed = stickers_to_place(amended, ruling.state)
    ruling.repair()
    fallen = {city: concept for city, concept in placed.items() if city not in ruling.state.attunements}
    ruling.reminders += [cannot_hold_reminder(*each) for each in fallen.items()]
    settle, blood = Ledger(start.characters, played).difference_from(Ledger(start.characters, lived))
    ruling.settle = settle
    stock.count_down(ruling)

    ruling.summary = f"{'; '.join(starmap(_edit_in_words, edited))} ({reason})"
    ruling.reminders += [*differences(state, ruling.state), *(blood_reminder(*each) for each in blood.items())]
    ruling.reminders += [now.outcome.summary for _, now in changed if now.outcome.result is Result.REFUSED]
    ruling.reminders += streak_reminder(state, ruling.state)
    ruling.tell_gameops(NoticeKind.AMENDMENT, f"A ref amended the game. The streak is {ruling.state.streak}.")
    ruling.details = {
        "edited": tuple(starmap(_edited, edited)),
        "changed": tuple(was.seq for was, _ in changed),
        "changes": tuple(VerdictChange(was.seq, _title(was), _in_words(was), _in_words(now)) for was, now in changed),
        "dropped": tuple(now.seq for _, now in changed if now.outcome.result is Result.REFUSED),
        "retracted": tuple(was.seq for was, now in revised if _calls(was) and not _calls(now)),
        "settle": settle,
    }
    return dataclasses.replace(ruling.decision(), revisions=[now for _, now in revised])


def redo(state: State, command: Redo, occasion: Occasion) -> Decision:
    """It is judged as things stand now, and keeps its draws."""
    past = _past(occasion)
    step = past.step(Position(command.target))
    if step is None or step.command is None or not past.is_undone(command.target):
        raise Refusal("not_undone", f"Entry {command.target} is not a command that was undone.")
    if command.target in state.redone:
        raise Stale("already_redone", f'"{step.outcome.summary}" has already been redone.')
    if isinstance(step.command, Amend):
        decision = amend(state, step.command, occasion)
    else:
        decision = judge(state, step.command, occasion, draws_of(step, state))
    return dataclasses.replace(decision, events=[*decision.events, Redone(command.target)], command=step.command)


def _past(occasion: Occasion) -> Past:
    assert occasion.past, "only a table can look back"
    return occasion.past


def _asked(state: State, command: Amend | AmendInstead, occasion: Occasion) -> dict[Position, Command | None]:
    """The command that each position is to have."""
    replacement = command.replacement
    if (command.target is None) == (command.after is None):
        raise Malformed("bad_command", 'An amendment needs either "target" or "after".')
    made = [each for each in state.amendments if each.seq == command.target]
    if isinstance(replacement, AmendInstead) and not made:
        raise Refusal("bad_amendment", "Only an amendment can be replaced by an amendment.")
    if command.after is not None:
        if replacement is None:
            raise Refusal("bad_amendment", "Give the command to insert.")
        return {_position_after(state, command.after, occasion): replacement}
    if not made:
        return {_position_of(state, command.target or 0, _past(occasion)): replacement}

    for each in made:
        latest = _latest(state, each.position)
        # An inserted command has no seq of its own, so it stays amendable through this one, as others do by theirs.
        if latest and latest.now != each.now and not (each.position.inserted_by == each.seq and latest.now):
            raise Refusal("amended_again", f"Entry {latest.seq} has amended that again. Amend entry {latest.seq}.")
    put_back = {each.position: each.was for each in made}
    if isinstance(replacement, AmendInstead):
        return put_back | _asked(state, replacement, occasion)
    return put_back if replacement is None else {made[-1].position: replacement}


def _position_of(state: State, seq: int, past: Past) -> Position:
    step = past.step(position := Position(seq))
    if step is None:
        raise Refusal("no_such_entry", f"The map game has no entry {seq}.")
    if isinstance(step.command, Undo):
        raise Refusal("bad_amendment", f"Entry {seq} is an undo. Redo the command that it took back.")
    if past.is_undone(seq):
        raise Refusal("not_in_force", f"Entry {seq} was undone. Redo it first.")
    if (latest := _latest(state, position)) and latest.now is None:
        raise Refusal("not_in_force", f"Entry {seq} was voided by entry {latest.seq}. Amend that one.")
    return position


def _position_after(state: State, seq: int, occasion: Occasion) -> Position:
    if seq >= occasion.seq or occasion.seq == 1:
        raise Refusal("no_such_entry", f"There is no entry {seq} to insert after. Enter it as a new command.")
    inserted = (each.position for each in state.amendments if each.position.inserted_by == seq > 0)
    return Position(next(inserted, Position(seq)).seq, occasion.seq)


def _latest(state: State, position: Position) -> Amendment | None:
    return next((each for each in reversed(state.amendments) if each.position == position), None)


def _command_at(state: State, past: Past, position: Position) -> Command | None:
    if latest := _latest(state, position):
        return latest.now
    step = past.step(position)
    return step.command if step else None


def _insertions(edits: Mapping[Position, Amendment], state: State, occasion: Occasion) -> Iterator[Step]:
    """An empty step for each new command, at the time of the entry that it follows."""
    for position in edits:
        if position.inserted_by == occasion.seq:
            time, wall = _past(occasion).times(position.seq)
            yield Step(position, occasion.actor, time, wall, None, (), Verdict(streak=state.streak))


def _require_fresh_preview(changed: Sequence[Step], occasion: Occasion) -> None:
    """Other refs may play on, so long as this changes nothing that was entered after its sender's preview."""
    if occasion.since is None:
        return
    rewrites = [
        step for step in _past(occasion).entered_after(occasion.since) if isinstance(step.command, Amend | Undo)
    ]
    for step in (*rewrites, *changed):
        if step.seq > occasion.since:
            meanwhile = f'{who_entered(step)} entered "{step.outcome.summary}" meanwhile.'
            raise Stale("changed_meanwhile", f"{meanwhile} Look at the preview again.")


def _edit_in_words(edit: Amendment, was: Step, now: Step) -> str:
    if edit.now is None:
        return f'Voided "{_title(was)}"'
    if edit.was is None:
        verb = "Inserted" if edit.position.inserted_by == edit.seq else "Restored"
        return f'{verb} "{_title(now)}"'
    if _title(was) != _title(now) or type(edit.was) is not type(edit.now):
        return f'Amended "{_title(was)}" to "{_title(now)}"'
    changes = list(_fields_changed(edit.was, edit.now))
    more = f"; and {len(changes) - CORRECTIONS_NAMED} more" if len(changes) > CORRECTIONS_NAMED else ""
    return f'Amended "{_title(was)}": {"; ".join(changes[:CORRECTIONS_NAMED]) or "no change"}{more}'


def _fields_changed(was: Command, now: Command) -> Iterator[str]:
    """What tells two commands of one kind apart, where their summaries do not."""
    if isinstance(was, Batch) and isinstance(now, Batch):
        for number, (old, new) in enumerate(zip(was.moves, now.moves, strict=False), start=1):
            changes = _fields_changed(old, new) if type(old) is type(new) else ["another kind of move"]
            yield from (f"line {number}, {change}" for change in changes)
        return
    for field, old, new in zip(fields(was), astuple(was), astuple(now), strict=True):
        if old != new and field.name != "price":
            plain = all(isinstance(each, str | int | float | tuple | None) for each in (old, new))
            change = f"from {value_in_words(old)} to {value_in_words(new)}" if plain else "changed"
            yield f"{field.encode_name.replace('_', ' ')} {change}"


def _edited(edit: Amendment, was: Step, now: Step) -> VerdictChange:
    before, after = (_in_words(step) if command else "" for step, command in ((was, edit.was), (now, edit.now)))
    return VerdictChange(now.seq, _title(now if edit.now else was), before, after, cast(Verdict, now.outcome).moves)


def _title(step: Step) -> str:
    return step.outcome.summary.partition(DROPPED)[0]


def _in_words(step: Step) -> str:
    verdict, moves = cast(Verdict, step.outcome), moves_of(step)
    if verdict.result is Result.REFUSED:
        return f"dropped: {verdict.summary.partition(DROPPED)[2]}"
    failures = sum(move.result is Result.FAILURE for move in moves)
    facts = {
        str(verdict.result): True,
        f"{failures} of {len(moves)} failed": len(moves) > 1,
        f"streak {verdict.streak}": verdict.result is Result.FAILURE,
        f"cost {verdict.cost}": verdict.cost,
        f"paid {in_words(by_element(verdict.payouts))}": verdict.payouts,
        f"cleared {', '.join(verdict.cleared)}": verdict.cleared,
    }
    return ", ".join(fact for fact, holds in facts.items() if holds)


def _calls(step: Step) -> bool:
    return Consequence.CALL_GAMEOPS in cast(Verdict, step.outcome).consequences and bool(moves_of(step))
