"""A seat's screen in any story game: the game's own menu, with its lesson, any undo request, and "Table..."."""

from __future__ import annotations

from typing import Any

from msgspec.structs import replace

from pi_app.games.interface import Command, Undo
from pi_app.games.screen import Lesson, Link, MenuPath, Option, Screen, back
from pi_app.games.story import commands, lobby
from pi_app.games.story.context import StoryGameProtocol
from pi_app.games.story.lobby import MOST_TO_RESUME, NAME_PROMPT, TABLE
from pi_app.games.story.state import default_name
from pi_app.games.story.views import StoryView, TaleView, shortened

__all__ = ["AGREE_TO_UNDO", "MOST_TO_RESUME", "NAME_PROMPT", "TABLE", "as_taught", "screen"]

AGREE_TO_UNDO = f"{TABLE}:agree"
HELP = f"{TABLE}:help"
LABELS_PER_PAGE = 8
LONGEST_SUMMARY = 60


def screen(game: StoryGameProtocol, view: StoryView[Any], path: MenuPath) -> Screen | None:
    asked = path[-1:] == (HELP,)
    shown = _screen(game, view, path[:-1] if asked else path)
    if shown is None or not (lines := _help(view, shown)):
        return None if asked else shown
    if asked:
        return Screen(lines, (back(path),), shown.lamp, shown.over)
    # A box has no room for the lesson beside the question, so it is one press away.
    ask = Option(HELP, "What is this?", goto=(*path, HELP), meta=True, box_only=True)
    last = sum(option.id not in (TABLE, "back") for option in shown.options)
    return replace(shown, options=(*shown.options[:last], ask, *shown.options[last:]))


def as_taught(lesson: Lesson, tale: TaleView[Any]) -> Lesson:
    """A free step says so. With the teaching off, the whole lesson moves behind "What is this?"."""
    if tale.teaching and lesson.aloud:
        return replace(lesson, cost=lesson.cost or "Nothing.")
    return lesson if tale.teaching else Lesson(about=tuple(filter(None, (lesson.aloud, lesson.cost, *lesson.about))))


def _help(view: StoryView[Any], shown: Screen) -> tuple[str, ...]:
    """The lesson in short or, before play, the premise."""
    if view.seat in view.gathering or view.tale is None or view.tale.player is None:
        return view.premise
    lesson = shown.wording.lesson
    if lesson is None:
        return ()
    return (lesson.aloud, f"Cost: {lesson.cost}") if lesson.aloud else lesson.about[:1]


def _screen(game: StoryGameProtocol, view: StoryView[Any], path: MenuPath) -> Screen | None:
    seat, tale = view.seat or 0, view.tale
    if seat in view.gathering:
        return None if path else lobby.gathering(game, view, seat)
    if tale is None or tale.player is None:
        return None if path else lobby.lobby(game, view, seat)
    in_table_menu = path[:1] == (TABLE,)
    own = game.menu(tale, tale.player, () if in_table_menu else path)
    if own is None:
        return None
    up, wording = tale.player in tale.up, own.wording
    topic = f"{game.title} {tale.number}, player {tale.player}: {wording.topic if up else 'waiting'}"
    if in_table_menu:
        if (own := _table_menu(game, view, tale, path)) is None:
            return None
    elif not path:
        own = _first_screen(game, view, tale, own)
    wording = own.wording
    wording = replace(wording, topic=topic, lesson=wording.lesson and as_taught(wording.lesson, tale))
    return _with_undo_question(replace(own, lamp=up, over=tale.over, phone=wording), tale, seat, path)


def _first_screen(game: StoryGameProtocol, view: StoryView[Any], tale: TaleView[Any], own: Screen) -> Screen:
    seat = view.seat or 0
    player, lines, options, wording = tale.player or seat, own.lines, list(own.options), own.wording
    if tale.over:
        keepsake = Link(f"Read the {game.keepsake_name}, and keep it", game.keepsake_path(tale.number), primary=True)
        wording = replace(wording, links=(keepsake,))
        options += [
            _meta("put-away", "Back to the map", commands.PutAway()),
            _meta(
                "again", "Play again", commands.Gather(tuple(each for each in tale.present if each not in view.busy))
            ),
        ]
    elif seat == tale.box:
        lines = (f"> {tale.name(player)}", *lines)
        wording = replace(wording, details=(f"This is for {tale.name(player)}.", *wording.details))
    asked_already = any((option.prompt or "").startswith(NAME_PROMPT) for option in options)
    if tale.name(player) == default_name(player) and not asked_already and (tale.teaching or tale.over):
        options.append(
            lobby.name_question(player, f"Who is playing at seat {player}? It goes in the {game.keepsake_name}.")
        )
    more = Option(TABLE, "Table...", goto=(TABLE,), meta=True, phone="Undo, skip and more...")
    return replace(own, lines=lines, options=(*options, more), idle=tale.over, phone=wording)


def _meta(name: str, label: str, command: Command, phone: str | None = None) -> Option:
    return Option(f"{TABLE}:{name}", label, command, meta=True, phone=phone)


def _submenu(name: str, label: str, *, needs_text: bool = False) -> Option:
    return Option(f"{TABLE}:{name}", label, goto=(TABLE, name), meta=True, needs_text=needs_text)


def _with_undo_question(shown: Screen, tale: TaleView[Any], seat: int, path: MenuPath) -> Screen:
    """Add any pending undo request to a screen. Play may go on meanwhile, and the next move cancels it."""
    move = tale.last_move
    if move is None or move.asked_by is None:
        return shown
    agree = Option(AGREE_TO_UNDO, "Agree to undo", Undo(move.seq), meta=True, urgent=True)
    drop = Option(f"{TABLE}:no-undo", "No undo", commands.AskUndo(), path, meta=True, urgent=True)
    answers: tuple[Option, ...] = (agree, drop)
    if seat == tale.box:
        question, alert = "2nd player: undo?", f"Hand this to a second player. Do they agree to undo “{move.summary}”?"
    elif seat == move.asked_by:
        question, answers = "Undo? Another must agree:", (replace(drop, phone="Cancel the undo"),)
        alert = f"You asked to undo “{move.summary}”. Another player must agree."
    else:
        asker = tale.name(move.asked_by)
        question, alert = f"{asker}: undo?", f"{asker} asks to undo “{move.summary}”. Do you agree?"
    return replace(
        shown,
        lines=(question, shortened(move.summary, LONGEST_SUMMARY), *shown.lines),
        options=(*answers, *shown.options),
        phone=replace(shown.wording, alert=alert),
    )


def _table_menu(game: StoryGameProtocol, view: StoryView[Any], tale: TaleView[Any], path: MenuPath) -> Screen | None:
    match path[1:]:
        case ():
            lines, options = ("The table",), _table_options(game, view, tale)
        case ("words", *deeper):
            lines, options = ("Type, then pick what it is for.",), _labels(tale, path, len(deeper))
        case ("names",):
            lines = ("Type, then pick whose name it is.",)
            options = [
                _typed(f"name:{each}", f"Seat {each}: {tale.name(each)}", commands.Rename(each), "Name", path)
                for each in tale.present
            ]
        case ("join",):
            lines, options = ("Who joins?",), _joins(game, view, tale)
        case ("leave",) if _may_leave(game, tale):
            lines = ("Who leaves?",)
            own_first = sorted(tale.present, key=lambda each: each != tale.player)
            options = [_meta(f"leave:{each}", tale.name(each), commands.Leave(each)) for each in own_first]
        case _:
            return None
    return Screen(lines, (*options, back(path[:2])))


def _table_options(game: StoryGameProtocol, view: StoryView[Any], tale: TaleView[Any]) -> list[Option]:
    seat, options = view.seat or 0, []
    if move := tale.last_move:
        label = f"Undo: {shortened(move.summary, LONGEST_SUMMARY)}"
        options.append(_meta("undo", label, commands.AskUndo(seat), f"Ask to undo “{move.summary}”"))
    absent = (each for each in tale.up if each != seat or seat == tale.box)
    options += [_meta(f"skip:{each}", f"Skip {tale.name(each)}", commands.Skip(each)) for each in absent]
    if tale.words:
        options.append(_submenu("words", "Write words...", needs_text=True))
    options.append(_submenu("names", "Players' names...", needs_text=True))
    if tale.box == seat:
        options.append(_meta("box", "Stop passing round", commands.PassBox()))
    elif not tale.over:
        options.append(_meta("box", "Pass this one round", commands.PassBox(seat), "Pass this phone round"))
    if _joins(game, view, tale):
        options.append(_submenu("join", "Someone joins..."))
    if _may_leave(game, tale):
        options.append(_submenu("leave", "Someone leaves..."))
    if not tale.over:
        turn = "off" if tale.teaching else "on"
        options.append(
            _meta("teach", f"Teaching {turn}", commands.Teach(not tale.teaching), f"Turn the teaching {turn}")
        )
    return [*options, _meta("put-away", "Put the game away", commands.PutAway())]


def _joins(game: StoryGameProtocol, view: StoryView[Any], tale: TaleView[Any]) -> list[Option]:
    options = []
    for seat in (each for each in tale.free_seats if each not in view.busy):
        left = seat in tale.names
        label = f"{tale.name(seat)} returns to seat {seat}" if left else f"Seat {seat}"
        options.append(_meta(f"join:{seat}", label, commands.Join(seat)))
        if left and seat in tale.newcomers_seats:
            options.append(_meta(f"new:{seat}", f"New {game.character} at seat {seat}", commands.Join(seat, True)))
    return options


def _may_leave(game: StoryGameProtocol, tale: TaleView[Any]) -> bool:
    return not tale.over and len(tale.present) > game.sizes[0]


def _typed(name: str, label: str, command: Command, prompt: str, goto: MenuPath = ()) -> Option:
    return Option(name, label, command, goto, meta=True, prompt=prompt, needs_text=True)


def _labels(tale: TaleView[Any], path: MenuPath, page: int) -> list[Option]:
    """One page of labels to write words for. The newest is first, since it was just spoken aloud."""
    labels = list(reversed(tale.words))[page * LABELS_PER_PAGE :]
    options = []
    for label in labels[:LABELS_PER_PAGE]:
        whose = f" ({tale.name(tale.owners[label])})" if label in tale.owners else ""
        option = _typed(f"write:{label}", label + whose, commands.Write(label), "Words")
        options.append(replace(option, note=tale.words[label] or None))
    if len(labels) > LABELS_PER_PAGE:
        options.append(Option("older", "Older...", goto=(*path, "older"), meta=True))
    return options
