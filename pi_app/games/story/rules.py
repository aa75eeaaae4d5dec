"""The rules that every story game shares: starting, joining, leaving, names, undo, putting away and resuming."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from pi_app.games.interface import SEATS, Command, LastPlayers, Malformed, Refusal
from pi_app.games.names import name_key
from pi_app.games.story import commands, state
from pi_app.games.story.context import RuleContext, clockwise, listed, one_line

LONGEST_NAME = 20

Rule = Callable[[RuleContext[Any], Any], None]


def gather(telling: RuleContext[Any], command: commands.Gather) -> None:
    if not set(command.seats) <= set(telling.state.gathering):
        _require_free_table(telling)
    _require_seats(command.seats, range(telling.game.sizes.stop))
    telling.require_not_busy(seat for seat in command.seats if seat not in telling.state.gathering)
    telling.record(state.Gathered(command.seats, telling.occasion.seq))
    waiting = listed(f"seat {seat}" for seat in command.seats)
    telling.summary = f"Waiting to start: {waiting}" if command.seats else "The start is called off"


def latest(*players: LastPlayers) -> dict[int, str]:
    return max(players, key=lambda each: each.since).names


def starting_names(seats: Iterable[int], typed: Mapping[int, str], carried: Mapping[int, str]) -> dict[int, str]:
    """The names that these seats would start with. One from the last game gives way if another seat has typed it."""
    taken = set(map(name_key, typed.values()))
    known = {seat: name for seat, name in carried.items() if name_key(name) not in taken} | dict(typed)
    return {seat: known[seat] for seat in seats if seat in known}


def start(telling: RuleContext[Any], command: commands.Start) -> None:
    """A game that was left unfinished is put away to make room, and can be resumed."""
    _require_seats(command.seats, telling.game.sizes)
    if command.names and len(command.names) != len(command.seats):
        raise Refusal("bad_seats", "Give one name for each seat, or none.")
    abandoned = _under_way(telling)
    telling.require_not_busy(command.seats)
    carried = latest(telling.game.last_players(telling.state), telling.occasion.other_games.last_players)
    known = starting_names(command.seats, telling.state.gathered_names, {} if abandoned else carried)
    names = command.names or tuple(known.get(seat) or state.default_name(seat) for seat in command.seats)
    telling.record(state.Started(telling.occasion.seq))
    for seat, name in zip(command.seats, names, strict=True):
        _seat_player(telling, seat, _checked_name(telling, seat, name))
    telling.summary = f"{telling.game.title} begins" + (
        f", and game {abandoned.number} is put away" if abandoned else ""
    )
    telling.game.begin(telling, clockwise(command.seats, command.seats[0]), command)


def join(telling: RuleContext[Any], command: commands.Join) -> None:
    telling.require_unfinished()
    _require_seats((command.seat,), range(1, 2))
    if command.seat in telling.tale.present:
        raise Refusal("seat_taken", f"{telling.name(command.seat)} is already playing at seat {command.seat}.")
    seat, tale = command.seat, telling.tale
    if seat not in (telling.game.newcomers_seats if command.newcomer else telling.game.free_seats)(tale):
        raise Refusal("no_room", "The game has no room for another player now.")
    telling.require_not_busy((seat,))
    if command.newcomer and seat in tale.players:
        unnamed = tale.name(seat) == state.default_name(seat)
        telling.record(
            state.SeatHandedOver(tale.number, seat, f"Earlier player {seat}" if unnamed else tale.name(seat))
        )
    _seat_player(telling, seat, telling.name(seat))
    telling.summary = f"{telling.name(seat)} joins"
    telling.game.join(telling, seat)


def leave(telling: RuleContext[Any], command: commands.Leave) -> None:
    telling.require_unfinished()
    telling.require_playing(command.seat)
    if len(telling.tale.present) <= (fewest := telling.game.sizes.start):
        raise Refusal("too_few", f"The game needs {fewest} players. Put it away instead.")
    telling.record(state.StoodUp(telling.tale.number, command.seat))
    telling.summary = f"{telling.name(command.seat)} leaves"
    telling.game.leave(telling, command.seat)


def skip(telling: RuleContext[Any], command: commands.Skip) -> None:
    telling.require_unfinished()
    telling.require_up(command.seat)
    telling.game.skip(telling, command.seat)
    telling.summary = f"{telling.name(command.seat)} is skipped"


def rename(telling: RuleContext[Any], command: commands.Rename) -> None:
    seat, typed = command.seat, telling.state.gathered_names
    if seat in telling.state.gathering:
        name = _unique_name(
            command.text, (typed.get(each) or state.default_name(each) for each in SEATS if each != seat)
        )
        telling.record(state.NamedBeforeStart(seat, name))
    else:
        telling.require_playing(seat)
        name = _checked_name(telling, seat, command.text)
        telling.record(state.Renamed(telling.tale.number, seat, name, telling.tale.handovers(seat)))
    telling.summary = f"Seat {seat} is {name}"


def write(telling: RuleContext[Any], command: commands.Write) -> None:
    if command.label not in telling.tale.words:
        raise Refusal("unknown_label", f'Nothing is labelled "{command.label[:40]}". A label looks like "Page 7".')
    if not (words := telling.words_for(command.label, command.text)):
        raise Malformed("bad_text", "Type the words first.")
    telling.record(state.WordsWritten(telling.tale.number, command.label, words))
    telling.summary = f"{command.label} is {words}"


def pass_box(telling: RuleContext[Any], command: commands.PassBox) -> None:
    if command.seat is not None:
        telling.require_playing(command.seat)
    telling.record(state.BoxPassed(telling.tale.number, command.seat))
    telling.summary = f"Seat {command.seat} is passed round" if command.seat else "Each plays at their own seat"


def teach(telling: RuleContext[Any], command: commands.Teach) -> None:
    telling.record(state.TeachingSet(telling.tale.number, command.on))
    telling.summary = f"The teaching is turned {'on' if command.on else 'off'}"


def ask_undo(telling: RuleContext[Any], command: commands.AskUndo) -> None:
    if (move := telling.state.undoable) is None:
        raise Refusal("nothing_to_undo", "There is nothing to undo.")
    if command.seat not in (None, telling.tale.box):
        telling.require_playing(command.seat or 0)
    telling.record(state.UndoAsked(move.seq, command.seat))
    telling.summary = f"{'Asked to undo' if command.seat else 'Left standing'}: {move.summary}"


def put_away(telling: RuleContext[Any], command: commands.PutAway) -> None:
    if telling.state.gathering and telling.state.tale is None:
        gather(telling, commands.Gather(()))
        return
    telling.summary = f"Game {telling.tale.number} is put away"
    telling.record(state.TalePutAway(telling.tale.number))


def resume(telling: RuleContext[Any], command: commands.Resume) -> None:
    _require_free_table(telling)
    unfinished = [tale.number for tale in telling.state.tales if not telling.game.over(tale.play)]
    number = max(unfinished, default=0) if command.number is None else command.number
    if number not in unfinished:
        raise Refusal("no_game", "There is no such game to resume. Start a new one.")
    telling.record(state.Resumed(number, telling.occasion.seq))
    telling.require_not_busy(telling.tale.present)
    telling.summary = f"Game {number} is resumed"


def _seat_player(telling: RuleContext[Any], seat: int, name: str) -> None:
    telling.record(state.SatDown(telling.tale.number, seat, name, telling.occasion.seq))


def _under_way(telling: RuleContext[Any]) -> state.Tale[Any] | None:
    tale = telling.state.tale
    return tale if tale and not telling.game.over(tale.play) else None


def _require_free_table(telling: RuleContext[Any]) -> None:
    if _under_way(telling):
        raise Refusal("game_under_way", f"A game of {telling.game.title} is under way. Put it away first.")


def _require_seats(seats: tuple[int, ...], sizes: range) -> None:
    if len(set(seats)) < len(seats) or not set(seats) <= set(SEATS):
        raise Refusal("bad_seats", f"Give each seat once, by its number from {SEATS[0]} to {SEATS[-1]}.")
    if len(seats) not in sizes:
        raise Refusal("bad_seats", f"This game takes {max(sizes[0], 2)} to {sizes[-1]} players.")


def _checked_name(telling: RuleContext[Any], seat: int, text: str | None) -> str:
    return _unique_name(text, (telling.name(other) for other in {*SEATS, *telling.tale.players} - {seat}))


def _unique_name(text: str | None, others: Iterable[str]) -> str:
    name = one_line(text)
    if not 0 < len(name) <= LONGEST_NAME:
        raise Malformed("bad_text", f"Type a name of 1 to {LONGEST_NAME} characters.")
    if name_key(name) in map(name_key, others):
        raise Refusal("name_taken", f"Another player is called {name}. Add a letter to tell them apart.")
    return name


UNDOABLE: dict[type[Command], Rule] = {commands.Join: join, commands.Leave: leave, commands.Skip: skip}
# These are not moves, so an undo skips them and takes back the move before.
BOOKKEEPING: dict[type[Command], Rule] = {
    commands.Gather: gather,
    commands.Rename: rename,
    commands.Write: write,
    commands.PassBox: pass_box,
    commands.Teach: teach,
    commands.AskUndo: ask_undo,
    commands.PutAway: put_away,
    commands.Resume: resume,
}
