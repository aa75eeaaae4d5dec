"""Characters: their names and skills, the Opening of the Channels, and their credit."""

from __future__ import annotations

from collections.abc import Iterable

from pi_app.games.attunement.board import ELEMENT_NAMES, RosterEntry
from pi_app.games.attunement.commands import Grant, MakeAvailable, OpenChannels, Prepay, Rename, Revoke
from pi_app.games.attunement.events import AvailabilitySet, CharacterRenamed, CharacterSeated
from pi_app.games.attunement.ruling import Ruling
from pi_app.games.attunement.state import MASTER_BUILDER_SKILLS
from pi_app.games.interface import Refusal
from pi_app.games.names import Names, name_key, tidy_name, unaccented_key

DRAWN = {True: "in the draw", False: "out of the draw"}


def known_or_new(ruling: Ruling, typed: str) -> str:
    names, typed = ruling.state.character_names, " ".join(typed.split())
    # Release 0.1.0 took Lukasz and Łukasz for two people. They stay two when its commands are judged again.
    if typed in ruling.named and unaccented_key(names.get(typed) or "") != unaccented_key(typed):
        return typed
    return names.match(typed) or tidy_name(typed)


def grant(ruling: Ruling, command: Grant) -> None:
    name = known_or_new(ruling, command.character)
    skills = _skills(ruling, command.skills)
    added = not skills and name not in ruling.state.characters
    _teach(ruling, name, skills)
    ruling.summary = f"Added {name}" if added else f"{name} gained {', '.join(skills) or 'no skills'}"


def revoke(ruling: Ruling, command: Revoke) -> None:
    name = ruling.state.character_names.find(command.character)
    lost = _skills(ruling, command.skills)
    kept = tuple(skill for skill in ruling.state.character(name).skills if skill not in lost)
    ruling.change_character(name, skills=kept)
    ruling.summary = f"{name} lost {', '.join(lost) or 'no skills'}"


def open_channels(ruling: Ruling, command: OpenChannels) -> None:
    ruling.require_open_map()
    caster, target = known_or_new(ruling, command.caster), known_or_new(ruling, command.target)
    told_apart = caster != target and all(map(ruling.state.character_names.get, (caster, target)))
    if name_key(caster) == name_key(target) and not told_apart:
        raise Refusal("cast_on_self", "Nobody can open their own channels. Someone else must cast it.")
    if not command.same_blood:
        raise Refusal("different_blood", "The caster and the target must be of the same blood.")

    skills = ruling.state.character(target).channelled
    if skills is None:
        entry = RosterEntry() if command.ignore_roster else ruling.board.roster.get(target, RosterEntry())
        builder = entry.master_builder if command.master_builder is None else command.master_builder
        named = tuple(dict.fromkeys(map(ruling.board.concept_names.find, command.concepts or ())))
        concepts = named or _concepts_for(ruling, target, entry, command.elements)
        skills = concepts + (MASTER_BUILDER_SKILLS if builder else ())
        ruling.change_character(target, channelled=skills)
    else:
        ruling.reminders.append("Their channels were already open, so the result is the same as before.")
    _teach(ruling, target, skills)
    ruling.summary = f"{caster} opened the channels of {target}"
    ruling.reminders += [f"Take 1 blood from {caster}.", f"Give {target} the slips for {', '.join(skills)}."]


def make_available(ruling: Ruling, command: MakeAvailable) -> None:
    concept = ruling.board.concept_names.find(command.concept)
    was, now = (DRAWN[each] for each in (ruling.board.concepts[concept].available, command.available))
    ruling.emit(AvailabilitySet(concept, command.available))
    ruling.summary = f"{concept} from {was} to {now}"


def prepay(ruling: Ruling, command: Prepay) -> None:
    name = ruling.by = ruling.state.character_names.find(command.character)
    credit = ruling.state.character(name).credit
    if credit + command.drachma < 0:
        raise Refusal("no_credit", f"{name} has only {credit} drachma of credit.")
    ruling.change_character(name, credit=credit + command.drachma)
    ruling.take, ruling.refund = max(command.drachma, 0), max(-command.drachma, 0)
    ruling.summary = f"The credit of {name} went from {credit} to {credit + command.drachma} drachma"


def rename(ruling: Ruling, command: Rename) -> None:
    state = ruling.state
    old, known = state.character_names.find(command.character), state.character_names.get(command.to)
    new = known if known and known != old else tidy_name(command.to)
    if new == old:
        raise Refusal("same_name", f"They are already called {old}.")
    merging = new in state.characters or {old, new} <= state.board.roster.keys()
    if merging and not command.merge:
        raise Refusal("name_taken", f"There is already a character called {new}. Merge the two if they are one.")
    if old in state.characters and new in state.characters:
        kept, other = state.characters[new], state.characters[old]
        ruling.change_character(
            new,
            skills=tuple(dict.fromkeys(kept.skills + other.skills)),
            channelled=other.channelled if kept.channelled is None else kept.channelled,
            credit=kept.credit + other.credit,
            rests_until=max(kept.rests_until, other.rests_until),
            built_road=kept.built_road or other.built_road,
        )
    if new in state.seated.values():
        for seat in [seat for seat, sitter in state.seated.items() if sitter == old]:
            ruling.withdraw_stakes([seat])
            ruling.emit(CharacterSeated(seat, None))
    ruling.emit(CharacterRenamed(old, new, merged=merging or (command.merge and new == known)))
    ruling.summary = f"Merged {old} into {new}" if merging else f"Renamed {old} to {new}"


def _skills(ruling: Ruling, typed: Iterable[str]) -> tuple[str, ...]:
    names = Names("skill", [*ruling.board.concepts, *MASTER_BUILDER_SKILLS])
    return tuple(dict.fromkeys(map(names.find, typed)))


def _teach(ruling: Ruling, name: str, skills: tuple[str, ...]) -> None:
    ruling.change_character(name, skills=tuple(dict.fromkeys(ruling.state.character(name).skills + skills)))


def _concepts_for(ruling: Ruling, target: str, entry: RosterEntry, said: tuple[str, ...] | None) -> tuple[str, ...]:
    """`said` is the elements that the ref says they can apply, which overrules the roster's."""
    # Whoever has concepts on the roster can apply an element, unless the ref says that they have none.
    if entry.concepts and said != ():
        return entry.concepts
    elements = entry.elements if said is None else said
    if not elements:
        raise Refusal("no_elements", f"{target} must be able to apply an element. Say which they can apply.")
    return tuple(_draw(ruling, element) for element in dict.fromkeys(map(ELEMENT_NAMES.find, elements)))


def _draw(ruling: Ruling, element: str) -> str:
    if ruling.drawn.get(element) in ruling.board.concepts:
        return ruling.drawn[element]
    pool = [name for name, each in ruling.board.concepts.items() if each.element == element and each.available]
    if not pool:
        raise Refusal("nothing_to_draw", f"No concept of {element} can be drawn. Make one available.")
    return ruling.occasion.rng.choice(pool)
