"""The desk joins stakes and camera readings into proposals, and lists where the map is wrong.

The journal is the truth. Only a change that the camera watched, and that neither a chore nor an older
sticker beneath explains, can be a move.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pi_app.games.attunement.indicators import Wonders
from pi_app.games.attunement.state import Move, Stake, State
from pi_app.games.interface import Result

UNSURE = "?"
LATE_STICKER_SECONDS = 60
Reading = Mapping[str, str | None]


class Sighting(Struct, frozen=True):
    """A sticker that the camera saw arrive after entry `seq`.

    One that is `stacked` took the place of another. If it is also `uncovered`, it may be an older one.
    One with a `rival` lies about as near to that city. One that is `guessed` could not be read for sure.
    """

    id: str
    city: str
    concept: str
    seq: int
    stacked: bool = False
    uncovered: bool = False
    rival: str | None = None
    guessed: bool = False

    @property
    def cities(self) -> tuple[str, ...]:
        return (self.city, self.rival) if self.rival else (self.city,)

    @property
    def needs_a_stake(self) -> bool:
        return self.uncovered or self.guessed


class CameraMemory(Struct, frozen=True):
    """The camera's memory. `piles` has the stickers seen on each city, with the top one last.

    `overtaken` are the failed moves that were judged before the camera saw their stickers.
    `indicators` has the state of each dial and golden string that it can tell.
    """

    piles: dict[str, tuple[str, ...]] = {}
    sightings: tuple[Sighting, ...] = ()
    overtaken: tuple[Move, ...] = ()
    indicators: dict[Wonders, str] = {}


class Moment(NamedTuple):
    """When the desk was told something: the table time, the latest entry, and an id never used before."""

    now: float
    seq: int
    id: str


class Choice(Struct, frozen=True):
    city: str
    concept: str
    by: str | None
    price: int


class Proposal(Struct, frozen=True):
    """A move that waits for the ref. With a `doubt`, the ref must pick one of the `choices`."""

    id: str
    choices: tuple[Choice, ...]
    doubt: Literal["two_stakes", "two_stickers", "two_cities", "differs", "uncovered", "guessed"] | None = None
    sighting: Sighting | None = None
    seat: int | None = None


class Chore(Struct, frozen=True):
    """A city that shows `seen` and should show `wanted`. None is bare."""

    city: str
    seen: str | None
    wanted: str | None


def observe(
    memory: CameraMemory,
    state: State,
    reading: Reading,
    moment: Moment,
    between: Mapping[str, str] | None = None,
    guesses: Mapping[str, str] | None = None,
) -> CameraMemory:
    """Take in a settled reading. `between` has the other city of each sticker that lies between two.

    `guesses` has the likely concept of each new sticker that is read as "?". It counts only if the game expects it.
    """
    staked = {stake.concept for stake in state.live_stakes().values()}
    guessed = {city: each for city, each in (guesses or {}).items() if each in {*staked, state.attunements.get(city)}}
    reading, rivals = _assigned(memory, state, {**reading, **guessed}, between or {})
    piles = dict(memory.piles)
    sightings = {sighting.city: sighting for sighting in memory.sightings}
    overtaken = {move.cities[0]: move for move in memory.overtaken if moment.now - move.at < LATE_STICKER_SECONDS}
    for number, city in enumerate(state.board.cities):
        seen, pile, truth = reading.get(city, UNSURE), piles.get(city), state.attunements.get(city)
        if (seen is not None and seen not in state.board.concepts) or (pile is not None and seen == _top(pile)):
            continue
        sightings.pop(city, None)
        piles[city] = _restacked(pile or (), seen)
        if pile is None or seen is None or seen == truth or state.paused:
            continue
        already_judged = city in overtaken and overtaken.pop(city).concepts == (seen,)
        # With nothing to peel there and a stake waiting, what looks like an older sticker may well be a new one.
        uncovered = seen in pile
        if not already_judged and (not uncovered or (seen in staked and _top(pile) == truth)):
            name, rival = f"sighting-{moment.id}-{number}", rivals.get(city)
            sightings[city] = Sighting(name, city, seen, moment.seq, bool(pile), uncovered, rival, city in guessed)
    return replace(memory, piles=piles, sightings=tuple(sightings.values()), overtaken=tuple(overtaken.values()))


def judged(memory: CameraMemory, moves: Iterable[Move]) -> CameraMemory:
    """Take in attunements that have been judged, however they were entered."""
    moves = [move for move in moves if move.kind == "attune"]
    made = {(move.cities[0], move.concepts[0]) for move in moves}
    for sighting in memory.sightings:
        if sighting.rival and (sighting.rival, sighting.concept) in made:
            memory = _moved_to(sighting.rival, sighting, memory)
    unseen = (
        move
        for move in moves
        if move.result is Result.FAILURE and _top(memory.piles.get(move.cities[0], ())) != move.concepts[0]
    )
    overtaken = {move.cities[0]: move for move in (*memory.overtaken, *unseen)}
    return replace(settle(memory, (move.cities[0] for move in moves)), overtaken=tuple(overtaken.values()))


def settle(memory: CameraMemory, cities: Iterable[str]) -> CameraMemory:
    """Stop proposing the stickers on these cities. Any that are wrong become chores."""
    settled = set(cities)
    return replace(memory, sightings=tuple(each for each in memory.sightings if each.city not in settled))


def promote(memory: CameraMemory, city: str, moment: Moment) -> CameraMemory:
    """Treat the sticker on a city as a move after all."""
    concept = _top(memory.piles.get(city, ()))
    if concept is None:
        return memory
    sighting = Sighting(f"sighting-{moment.id}", city, concept, moment.seq)
    return replace(memory, sightings=(*settle(memory, [city]).sightings, sighting))


def chores(memory: CameraMemory, state: State) -> list[Chore]:
    proposed = {sighting.city for sighting in _sightings(memory, state)}
    return [
        Chore(city, _top(pile), state.attunements.get(city))
        for city, pile in sorted(memory.piles.items())
        if city in state.board.cities and city not in proposed and _top(pile) != state.attunements.get(city)
    ]


def proposals(memory: CameraMemory, state: State) -> list[Proposal]:
    stakes = dict(sorted(state.live_stakes().items(), key=lambda item: item[1].seq))
    sightings = _sightings(memory, state)
    found = []

    # A stake that names the very city and concept is the plainest match, so those pair off first.
    for sighting in list(sightings):
        exact = [seat for seat, stake in stakes.items() if _names(stake, sighting)]
        if len(exact) == 1:
            stake = stakes.pop(exact[0])
            found.append(_plain(state, exact[0], stake, stake.city or sighting.city, sighting))
            sightings.remove(sighting)

    involved: set[int] = set()
    for sighting in sightings:
        candidates = _candidates(stakes, sighting, sightings)
        involved.update(candidates)
        found.append(_for_sighting(state, sighting, candidates, sightings))

    found += [
        _plain(state, seat, stake, stake.city) for seat, stake in stakes.items() if stake.city and seat not in involved
    ]
    return found


def _assigned(
    memory: CameraMemory, state: State, reading: Reading, between: Mapping[str, str]
) -> tuple[Reading, dict[str, str]]:
    """The reading with each sticker between two cities on the one known to own it, and the rivals of the rest."""
    assigned, rivals = dict(reading), {}
    for city, rival in between.items():
        concept, pair = reading[city], (city, rival)
        if reading.get(rival) == concept:
            continue
        remembered = [each for each in pair if _top(memory.piles.get(each, ())) == concept]
        owners = remembered or [each for each in pair if state.attunements.get(each) == concept]
        if owners == [rival]:
            assigned |= {city: UNSURE, rival: concept}
        elif not owners:
            rivals[city] = rival
    return assigned, rivals


def _moved_to(rival: str, sighting: Sighting, memory: CameraMemory) -> CameraMemory:
    piles = {
        sighting.city: memory.piles[sighting.city][:-1],
        rival: _restacked(memory.piles.get(rival, ()), sighting.concept),
    }
    return replace(settle(memory, [sighting.city]), piles=memory.piles | piles)


def _restacked(pile: tuple[str, ...], seen: str | None) -> tuple[str, ...]:
    if seen is None:
        return ()
    return pile[: pile.index(seen) + 1] if seen in pile else (*pile, seen)


def _top(pile: tuple[str, ...]) -> str | None:
    return pile[-1] if pile else None


def _sightings(memory: CameraMemory, state: State) -> list[Sighting]:
    if state.wheel_started:
        return []
    return [
        each
        for each in memory.sightings
        if each.city in state.board.cities
        and each.concept != state.attunements.get(each.city)
        and (not each.needs_a_stake or any(stake.concept == each.concept for stake in state.stakes.values()))
    ]


def _names(stake: Stake, sighting: Sighting) -> bool:
    return stake.city in sighting.cities and stake.concept == sighting.concept


def _candidates(stakes: dict[int, Stake], sighting: Sighting, sightings: list[Sighting]) -> dict[int, Stake]:
    """The stakes that this sticker may belong to."""
    alike = {
        seat: stake
        for seat, stake in stakes.items()
        if stake.concept == sighting.concept or stake.city == sighting.city
    }
    concepts_seen = {each.concept for each in sightings}
    return alike or {
        seat: stake for seat, stake in stakes.items() if stake.city is None and stake.concept not in concepts_seen
    }


def _for_sighting(state: State, sighting: Sighting, stakes: dict[int, Stake], sightings: list[Sighting]) -> Proposal:
    city, concept = sighting.city, sighting.concept
    if sighting.rival:
        return _between_two_cities(state, sighting, stakes.values())
    unclaimed = _choice(state, city, concept, None)
    if not stakes:
        return Proposal(sighting.id, (unclaimed,), sighting=sighting)

    if all(stake.concept == concept and stake.city in (None, city) for stake in stakes.values()):
        choices = [_choice(state, city, concept, stake.character) for stake in stakes.values()]
        if len(stakes) > 1:
            return Proposal(sighting.id, tuple(choices), "two_stakes", sighting)
        if sighting.needs_a_stake:
            return Proposal(sighting.id, tuple(choices), "guessed" if sighting.guessed else "uncovered", sighting)
        if sum(each.concept == concept for each in sightings) > 1:
            return Proposal(sighting.id, (*choices, unclaimed), "two_stickers", sighting)
        [(seat, stake)] = stakes.items()
        return _plain(state, seat, stake, city, sighting)

    choices = []
    for stake in stakes.values():
        choices.append(_choice(state, stake.city or city, stake.concept, stake.character))
        if concept in state.concepts_of(stake.character):
            choices.append(_choice(state, city, concept, stake.character))
    return Proposal(sighting.id, tuple(dict.fromkeys([*choices, unclaimed])), "differs", sighting)


def _between_two_cities(state: State, sighting: Sighting, stakes: Iterable[Stake]) -> Proposal:
    own = [stake for stake in stakes if stake.concept == sighting.concept]
    choices = []
    for city in sighting.cities:
        players: list[str | None] = [stake.character for stake in own if stake.city in (None, city)]
        choices += [_choice(state, city, sighting.concept, by) for by in players or [None]]
    return Proposal(sighting.id, tuple(choices), "two_cities", sighting)


def _plain(state: State, seat: int, stake: Stake, city: str, sighting: Sighting | None = None) -> Proposal:
    choice = _choice(state, city, stake.concept, stake.character)
    return Proposal(f"stake-{stake.seq}", (choice,), sighting=sighting, seat=seat)


def _choice(state: State, city: str, concept: str, by: str | None) -> Choice:
    return Choice(city, concept, by, state.price_of(city))
