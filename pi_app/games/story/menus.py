"""The menus that every story game shares: gathering to start, and the "Table..." menu during play."""

from __future__ import annotations

from typing import Any

from msgspec.structs import replace

from pi_app.games.interface import SEATS, Command, Undo
from pi_app.games.screen import MenuPath, Option, Screen, back
from pi_app.games.story import commands
from pi_app.games.story.context import StoryGameProtocol, listed
from pi_app.games.story.views import StoryView, TaleView, shortened

TABLE = "table"
AGREE_TO_UNDO = f"{TABLE}:agree"
LABELS_PER_PAGE = 8
MOST_TO_RESUME = 8
LONGEST_SUMMARY = 60


def screen(game: StoryGameProtocol, view: StoryView[Any], path: MenuPath) -> Screen | None:
    seat, tale = view.seat or 0, view.tale
    if seat in view.gathering:
        return _gathering(game, view.gathering, seat, path)
    if tale is None or tale.player is None:
        return None if path else _lobby(game, view, seat)
    if path[:1] == (TABLE,):
        return _table_menu(game, tale, seat, path)
    own = game.menu(tale, tale.player, path)
    if own is None:
        return None
    own = replace(own, lamp=tale.player in tale.up, over=tale.over)
    if path:
        return own
    lines, options = own.lines, own.options
    if tale.over:
        again = _meta("again", "Play again", commands.Gather(tale.present))
        options = (*options, _meta("put-away", "Put it away", commands.PutAway()), again)
    elif seat == tale.box:
        lines = (f"> {tale.name(tale.player)}", *lines)
    more = Option(TABLE, "Table...", goto=(TABLE,), meta=True)
    return _with_undo_question(replace(own, lines=lines, options=(*options, more), idle=tale.over), tale, seat)


def _meta(name: str, label: str, command: Command) -> Option:
    return Option(f"{TABLE}:{name}", label, command, meta=True)


def _submenu(name: str, label: str) -> Option:
    return Option(f"{TABLE}:{name}", label, goto=(TABLE, name), meta=True)


def _lobby(game: StoryGameProtocol, view: StoryView[Any], seat: int) -> Screen:
    """The screen of a seat that is not playing: join, start or resume a game."""
    if view.tale and not view.tale.over:
        playing = f"Playing: {listed(map(view.tale.name, view.tale.present))}"
        if seat not in view.tale.free_seats:
            return Screen((game.title, "No room to join now.", playing))
        return Screen((game.title, playing), (Option("join", "Join the game", commands.Join(seat)),))
    if len(view.gathering) >= game.sizes[-1]:
        return Screen((game.title, "No room to join now."))
    sit = Option("sit", "Sit down" if view.gathering else "New game", commands.Gather((*view.gathering, seat)))
    resumes = (
        Option(f"resume:{each.number}", f"Resume {each.number}: {listed(each.names)}", commands.Resume(each.number))
        for each in view.put_away[:MOST_TO_RESUME]
    )
    return Screen((game.title, f"{game.sizes[0]} to {game.sizes[-1]} players"), (sit, *resumes))


def _gathering(game: StoryGameProtocol, seats: tuple[int, ...], seat: int, path: MenuPath) -> Screen | None:
    if path:
        return None
    ready = len(seats) in game.sizes
    options = game.beginnings(seats) if ready else []
    if len(seats) < game.sizes[-1]:
        free = (other for other in SEATS if other not in seats)
        options += [Option(f"add:{other}", f"Add seat {other}", commands.Gather((*seats, other))) for other in free]
    options += [
        _meta("stand", "Stand up", commands.Gather(tuple(other for other in seats if other != seat))),
        _meta("call-off", "Call it off", commands.Gather(())),
    ]
    waiting = "Begin, or add more." if ready else f"Needs {game.sizes[0]} players."
    return Screen((game.title, f"Seated: {' '.join(map(str, seats))}", waiting), tuple(options), lamp=ready)


def _with_undo_question(screen: Screen, tale: TaleView[Any], seat: int) -> Screen:
    """Add any pending undo request to a screen. Play may go on meanwhile, and the next move cancels it."""
    move = tale.last_move
    if move is None or move.asked_by is None:
        return screen
    agree = Option(AGREE_TO_UNDO, "Agree to undo", Undo(move.seq), meta=True)
    drop = _meta("no-undo", "No undo", commands.AskUndo())
    answers: tuple[Option, ...] = (agree, drop)
    if seat == tale.box:
        question = "2nd player: undo?"
    elif seat == move.asked_by:
        question, answers = "Another must agree:", (drop,)
    else:
        question = f"{tale.name(move.asked_by)}: undo?"
    return replace(
        screen,
        lines=(question, shortened(move.summary, LONGEST_SUMMARY), *screen.lines),
        options=(*answers, *screen.options),
    )


def _table_menu(game: StoryGameProtocol, tale: TaleView[Any], seat: int, path: MenuPath) -> Screen | None:
    match path[1:]:
        case ():
            lines, options = ("The table",), _table_options(game, tale, seat)
        case ("words", *deeper):
            lines, options = ("Type, then pick what it is for.",), _labels(tale, path, len(deeper))
        case ("names",):
            lines = ("Type, then pick whose name it is.",)
            options = [
                Option(f"name:{each}", f"{each}: {tale.name(each)}", commands.Rename(each), path, True, "Name")
                for each in tale.present
            ]
        case ("join",):
            lines = ("Who joins?",)
            options = [_meta(f"join:{each}", f"Seat {each}", commands.Join(each)) for each in tale.free_seats]
        case ("leave",) if _may_leave(game, tale):
            lines = ("Who leaves?",)
            own_first = sorted(tale.present, key=lambda each: each != tale.player)
            options = [_meta(f"leave:{each}", tale.name(each), commands.Leave(each)) for each in own_first]
        case _:
            return None
    return Screen(lines, (*options, back(path[:2])), lamp=tale.player in tale.up, over=tale.over)


def _table_options(game: StoryGameProtocol, tale: TaleView[Any], seat: int) -> list[Option]:
    options = []
    if tale.last_move:
        options.append(
            _meta("undo", f"Undo: {shortened(tale.last_move.summary, LONGEST_SUMMARY)}", commands.AskUndo(seat))
        )
    absent = (each for each in tale.up if each != seat or seat == tale.box)
    options += [_meta(f"skip:{each}", f"Skip {tale.name(each)}", commands.Skip(each)) for each in absent]
    if tale.words:
        options.append(_submenu("words", "Write words..."))
    options.append(_submenu("names", "Players' names..."))
    if tale.box == seat:
        options.append(_meta("box", "Stop passing round", commands.PassBox()))
    elif not tale.over:
        options.append(_meta("box", "Pass this one round", commands.PassBox(seat)))
    if tale.free_seats:
        options.append(_submenu("join", "Someone joins..."))
    if _may_leave(game, tale):
        options.append(_submenu("leave", "Someone leaves..."))
    return [*options, _meta("put-away", "Put the game away", commands.PutAway())]


def _may_leave(game: StoryGameProtocol, tale: TaleView[Any]) -> bool:
    return not tale.over and len(tale.present) > game.sizes[0]


def _labels(tale: TaleView[Any], path: MenuPath, page: int) -> list[Option]:
    """One page of labels to write words for. The newest is first, since it was just spoken aloud."""
    labels = list(reversed(tale.words))[page * LABELS_PER_PAGE :]
    options = []
    for label in labels[:LABELS_PER_PAGE]:
        whose = f" ({tale.name(tale.owners[label])})" if label in tale.owners else ""
        words = f": {tale.brief(label)}" if tale.words[label] else ""
        options.append(Option(f"write:{label}", label + whose + words, commands.Write(label), (), True, "Words"))
    if len(labels) > LABELS_PER_PAGE:
        options.append(Option("older", "Older...", goto=(*path, "older"), meta=True))
    return options
