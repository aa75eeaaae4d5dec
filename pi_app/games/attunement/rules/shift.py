"""What refs keep among themselves: their cards, their notes and the pause. Undo passes over all of these."""

from __future__ import annotations

from pi_app.games.attunement.commands import AddNote, Dismiss, Pause, RemoveNote, TakeCard
from pi_app.games.attunement.events import CardsDismissed, CardTaken, NoteAdded, NoteRemoved, PauseSet
from pi_app.games.attunement.ruling import Ruling
from pi_app.games.attunement.state import Note
from pi_app.games.interface import Refusal, Stale

MOST_NOTES = 200


def dismiss(ruling: Ruling, command: Dismiss) -> None:
    ruling.emit(CardsDismissed(command.cards))
    ruling.summary = "Dismissed a card" if len(command.cards) == 1 else f"Dismissed {len(command.cards)} cards"


def take_card(ruling: Ruling, command: TakeCard) -> None:
    card = next((card for card in ruling.state.cards if card.seq == command.card), None)
    if card is None:
        raise Stale("card_gone", "That card has been dealt with.")
    ruling.emit(CardTaken(card.seq, ruling.occasion.actor.name))
    ruling.summary = f'Took over "{card.title}" from {card.ref or "nobody"}'


def pause(ruling: Ruling, command: Pause) -> None:
    ruling.emit(PauseSet(command.paused))
    ruling.summary = "Paused play" if command.paused else "Resumed play"


def add_note(ruling: Ruling, command: AddNote) -> None:
    if not (text := " ".join(command.text.split())):
        raise Refusal("bad_note", "A note needs some words.")
    if command.city is not None and command.character is not None:
        raise Refusal("bad_note", "A note is on a city or on a character. Write one for each.")
    if len(ruling.state.notes) >= MOST_NOTES:
        raise Refusal("too_many_notes", f"The table holds at most {MOST_NOTES} notes. Remove some first.")
    city = None if command.city is None else ruling.board.city_names.find(command.city)
    character = None if command.character is None else ruling.state.character_names.find(command.character)
    ruling.emit(NoteAdded(Note(ruling.occasion.seq, text, ruling.occasion.actor.name, city, character)))
    ruling.summary = f"Note on {city or character or 'the table'}: {text}"


def remove_note(ruling: Ruling, command: RemoveNote) -> None:
    note = next((note for note in ruling.state.notes if note.seq == command.note), None)
    if note is None:
        raise Stale("note_gone", "That note has been removed.")
    ruling.emit(NoteRemoved(note.seq))
    ruling.summary = f"Removed the note on {note.city or note.character or 'the table'}: {note.text}"
