"""The chronicle of a voyage: island by island, then the epilogues and the sheets as they ended."""

from __future__ import annotations

from collections.abc import Iterator

from pi_app.games.atlantis import events
from pi_app.games.atlantis.conflict import ConflictResult, Stance, TraitUse, describe_stance, reason
from pi_app.games.atlantis.sheet import QUARTER_MEANINGS, QUARTERS
from pi_app.games.atlantis.voyage import LAST_STAGES, Voyage
from pi_app.games.interface import Event
from pi_app.games.story.context import listed
from pi_app.games.story.keepsake import Chapter, Keepsake, Passage, Tally
from pi_app.games.story.state import Tale

CREDIT = "A game of Sailing for Atlantis, told by its players and remembered by Wonder Table."


def chronicle(tale: Tale[Voyage]) -> Keepsake:
    builder = ChronicleBuilder(tale)
    for event in tale.play.history:
        builder.add(event)
    chapters = (Chapter(heading, tuple(parts)) for heading, parts in builder.chapters if parts)
    sheets = (builder.sheet(seat) for seat, sheet in sorted(tale.play.sheets.items()) if sheet.corners)
    return Keepsake("Sailing for Atlantis", builder.subtitle(), (*chapters, *sheets), CREDIT)


class ChronicleBuilder:
    def __init__(self, tale: Tale[Voyage]) -> None:
        self._voyage, self._name, self._say = tale.play, tale.name, tale.say
        self._number = tale.number
        self._islands = 0
        self.chapters: list[tuple[str, list[Passage]]] = [("Setting sail", [])]

    def subtitle(self) -> str:
        voyage, name = self._voyage, self._name
        islands = f"{self._islands} island{'' if self._islands == 1 else 's'}"
        sailed = f"Voyage {self._number}: {listed(map(name, sorted(voyage.sheets)))} came to {islands}."
        if voyage.stage not in LAST_STAGES:
            return f"{sailed} They are still at sea."
        return f"{sailed} {listed(map(name, voyage.arrived))} reached Atlantis."

    def add(self, event: Event) -> None:
        if isinstance(event, events.PagePlayed) and event.page.attached_to is None:
            self._islands += 1
            self.chapters.append((f"Island {self._islands}: {self._say(event.page.label)}", []))
        elif isinstance(event, events.VoyageEnded):
            self.chapters.append(("Atlantis" if event.arrived else "The end of the voyage", []))
        self.chapters[-1][1].extend(
            (*self._crew_passages(event), *self._island_passages(event), *self._conflict_passages(event))
        )

    def sheet(self, seat: int) -> Chapter:
        sheet = self._voyage.sheets[seat]
        rows = tuple(
            (
                self._with_value(each.label, each.value),
                ", ".join(
                    self._with_value(trait.label, trait.value) for trait in sheet.traits if trait.corner == corner
                ),
            )
            for corner, each in sheet.corners.items()
        )
        parts = [
            Passage(self._say(quarter.label), f"{QUARTER_MEANINGS[number].capitalize()}:", aside=True)
            for number, quarter in sheet.globe.items()
        ]
        if sheet.log:
            log = listed(self._with_value(page.label, page.value) for page in sheet.log)
            parts.append(Passage(log, "Log:", aside=True))
        parts.append(Passage(str(self._voyage.unspent(seat)), "Unspent points:", aside=True))
        return Chapter(f"{self._name(seat)}'s sheet", (Tally(("Cornerstone", "Traits"), rows), *parts))

    def _crew_passages(self, event: Event) -> Iterator[Passage]:
        name, say = self._name, self._say
        match event:
            case events.PlayerJoined(seat) if self._islands:
                yield Passage(f"{name(seat)} comes aboard.")
            case events.PlayerLeft(seat):
                yield Passage(f"{name(seat)} leaves the voyage.")
            case events.QuarterLabelled(seat, quarter, label):
                yield Passage(say(label), f"{name(seat)}'s {QUARTER_MEANINGS[quarter]}:", aside=quarter > 1)
            case events.Unlocked(count, seat):
                opens = "Atlantis is within reach." if count == QUARTERS else f"Quarter {count + 1} of the Globe opens."
                yield Passage(f"All four of {name(seat)}'s Cornerstones have changed.", opens)
            case events.VoyageEnded(arrived):
                yield Passage(f"The way is found by {listed(map(name, arrived))}." if arrived else "All agree to stop.")
            case events.EpilogueTold(seat, label):
                behind = ", left behind" if self._voyage.arrived and seat not in self._voyage.arrived else ""
                yield Passage(say(label), f"{name(seat)}{behind}:")

    def _island_passages(self, event: Event) -> Iterator[Passage]:
        name, say = self._name, self._say
        match event:
            case events.PagePlayed(seat, page, from_log, difficulty):
                played = self._with_value(page.label, page.value) + (", from the Log," if from_log else "")
                if page.attached_to:
                    yield Passage(f"{name(seat)} adds {played} to {say(page.attached_to)}.")
                else:
                    yield Passage(f"{name(seat)} sights {played} at difficulty {difficulty}.")
            case events.SouvenirTaken(seat, page, player, _, covers):
                where = f"over {name(player)}'s {say(covers)}" if covers else "on the Log"
                yield Passage(f"{name(seat)} takes {self._with_value(page.label, page.value)} and puts it {where}.")
            case events.IslandLeft(_, drifted):
                yield Passage("All agree to drift on." if drifted else "The travellers leave the island.")

    def _conflict_passages(self, event: Event) -> Iterator[Passage]:
        name, say = self._name, self._say
        match event:
            case events.ConflictCalled(seat):
                yield Passage(f"{name(seat)} is Captain.", "A conflict.")
            case events.StanceTaken(seat, stance, changed):
                yield Passage(f"{name(seat)} {'now ' * changed}{self._stance(stance)}.", aside=True)
            case events.TraitWritten(seat, trait, was):
                verb = f"rewrites {say(was)} as" if was else "buys"
                yield Passage(f"{name(seat)} {verb} {self._with_value(trait.label, trait.value)}.", aside=True)
            case events.TraitApplied(use):
                yield Passage(self._use(use), aside=True)
            case events.Tapped(seat, label, score):
                yield Passage(f"{name(seat)} lives up to {say(label)}, for {score}.", aside=True)
            case events.Yielded(seats):
                yield Passage(f"{listed(map(name, seats))} {'yield' if len(seats) > 1 else 'yields'}.", aside=True)
            case events.ConflictResolved(verdict):
                yield from self._verdict(verdict)

    def _stance(self, stance: Stance) -> str:
        if stance.supports:
            return f"supports {self._name(stance.supports)}"
        if stance.opposes and not stance.stakes:
            return f"opposes {self._name(stance.opposes)}"
        return f"declares {describe_stance(stance, self._name, self._say)}"

    def _use(self, use: TraitUse) -> str:
        trait = self._with_value(use.trait, use.trait_value)
        cornerstone = self._with_value(use.cornerstone, use.cornerstone_value)
        page = self._with_value(use.page, use.page_value)
        return f"{self._name(use.seat)} applies {trait} ({cornerstone}) to {page}, for {use.score}."

    def _verdict(self, verdict: ConflictResult) -> Iterator[Passage]:
        for group in verdict.groups:
            lead = f"{'Won' if group.wins else 'Lost'} by {listed(map(self._name, group.scores))}:"
            yield Passage(
                f"{describe_stance(group.stance, self._name, self._say)} ({reason(group, verdict.difficulty)}).", lead
            )
        moderates = f"{self._name(verdict.moderator)} moderates." if verdict.moderator else "Nobody is left in it."
        yield Passage(moderates, aside=True)

    def _with_value(self, label: str, value: int) -> str:
        return f"{self._say(label)} +{value}" if value else self._say(label)
