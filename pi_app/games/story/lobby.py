"""The screens of a seat that is not playing yet: the game's premise, and gathering to start."""

from __future__ import annotations

from typing import Any

from pi_app.games.interface import SEATS
from pi_app.games.screen import Option, Screen, Wording
from pi_app.games.story import commands
from pi_app.games.story.context import StoryGameProtocol, listed
from pi_app.games.story.views import StoryView, TaleView

TABLE = "table"
MOST_TO_RESUME = 8
# A phone keeps what is typed for any prompt that begins like this from one step to the next, until it is sent.
NAME_PROMPT = "Your own name"


def name_question(seat: int, question: str) -> Option:
    """A phone shows this as a small form above the menu."""
    rename = commands.Rename(seat)
    return Option(
        f"{TABLE}:own-name", "Save", rename, meta=True, prompt=NAME_PROMPT, note=question, needs_text=True, urgent=True
    )


def lobby(game: StoryGameProtocol, view: StoryView[Any], seat: int) -> Screen:
    """Join, start or resume a game."""
    tale = view.tale if view.tale and not view.tale.over else None
    players = f"{game.sizes[0]} to {game.sizes[-1]} players"
    playing = listed(map(tale.name, tale.present)) if tale else ""
    full = seat not in tale.free_seats if tale else len(view.gathering) >= game.sizes[-1]
    options: list[Option] = []
    if full:
        line, detail = "No room to join now.", "There is no room for another player now."
    elif tale:
        line, detail, options = f"Playing: {playing}", f"{playing} are playing.", _ways_to_join(game, tale, seat)
    else:
        gather = commands.Gather((*view.gathering, seat))
        line, detail = players, f"For {players}. Nobody needs to know the rules: each step is explained as it comes."
        options = [Option("sit", "Sit down" if view.gathering else "New game", gather), *_resumes(view)]
    leaving = (f"This takes your seat from {view.busy[seat]}.",) if options and seat in view.busy else ()
    wording = Wording(game.title, (*game.premise, detail, *leaving))
    return Screen((game.title, line, *leaving), tuple(options), phone=wording)


def _ways_to_join(game: StoryGameProtocol, tale: TaleView[Any], seat: int) -> list[Option]:
    if seat not in tale.names:
        return [Option("join", "Join the game", commands.Join(seat))]
    name, fresh = tale.name(seat), commands.Join(seat, newcomer=True)
    back = Option("join", f"Return as {name}", commands.Join(seat), note="Carry on with the same sheet.")
    newcomer = Option("join:new", f"New {game.character}", fresh, note=f"Start afresh. What {name} did stays theirs.")
    return [back, newcomer] if seat in tale.newcomers_seats else [back]


def _resumes(view: StoryView[Any]) -> list[Option]:
    return [
        Option(
            f"resume:{each.number}",
            f"Resume {each.number}: {listed(each.names)}",
            commands.Resume(each.number),
            phone=f"Resume game {each.number}",
            note=listed(each.names),
        )
        for each in view.put_away[:MOST_TO_RESUME]
    ]


def gathering(game: StoryGameProtocol, view: StoryView[Any], seat: int) -> Screen:
    seats = view.gathering
    ready = len(seats) in game.sizes
    options = game.beginnings(seats) if ready else []
    if len(seats) < game.sizes[-1]:
        free = (other for other in SEATS if other not in seats and other not in view.busy)
        options += [Option(f"add:{other}", f"Add seat {other}", commands.Gather((*seats, other))) for other in free]
    options += [
        Option(f"{TABLE}:stand", "Stand up", commands.Gather(tuple(each for each in seats if each != seat)), meta=True),
        Option(f"{TABLE}:call-off", "Call it off", commands.Gather(()), meta=True),
    ]
    if seat not in view.names:
        options.append(name_question(seat, f"Who is playing at seat {seat}?"))
    elif seat not in view.typed_names:
        options.append(name_question(seat, f"Not {view.names[seat]} this time?"))

    seated = listed(view.names.get(each) or f"seat {each}" for each in seats)
    advice = (
        "Begin when everyone is here." if ready else f"It takes {game.sizes[0]}. Friends join from their own seats."
    )
    wording = Wording(game.title, (*game.premise, f"Seated: {seated}. {advice}"))
    waiting = "Begin, or add more." if ready else f"Needs {game.sizes[0]} players."
    lines = game.title, f"Seated: {' '.join(map(str, seats))}", waiting
    return Screen(lines, tuple(options), lamp=ready, phone=wording)
