"""What really happened to each player, and how the table's ledger differs from it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from msgspec import Struct

from pi_app.games.attunement.ledger import LedgerLine


@dataclass
class Purse:
    """One player's side of the evening, kept without the table's help.

    `moves` are the (city, concept) that they asked for. `paid` is the drachma that refs took and did not give back,
    and `quintessence` what refs handed them. `intrusions` are the times that their key opened another's seat.
    """

    moves: list[tuple[str, str]] = field(default_factory=list)
    paid: int = 0
    quintessence: int = 0
    intrusions: int = 0


class Errors(Struct, frozen=True):
    """Each should be 0. Coins and quintessence count whether too much changed hands or too little."""

    moves_doubled: int = 0
    moves_lost: int = 0
    coins_wrong: int = 0
    quintessence_wrong: int = 0
    seats_intruded: int = 0


def audit(purses: Mapping[str, Purse], ledger: Iterable[LedgerLine]) -> Errors:
    """A move that was doubled does not excuse the coins that were taken, or the reward that was given, for it."""
    recorded: dict[str | None, list[LedgerLine]] = defaultdict(list)
    for line in ledger:
        recorded[line.character].append(line)
    totals: Counter[str] = Counter()
    for name, purse in purses.items():
        unrecorded, cost, reward = Counter(purse.moves), 0, 0
        for line in recorded[name]:
            if line.move is None:
                continue
            if unrecorded[move := (line.move.cities[0], line.move.concepts[0])]:
                unrecorded[move] -= 1
                cost, reward = cost + line.drachma, reward + sum(line.quintessence.values())
            else:
                totals["moves_doubled"] += 1
        totals.update(
            moves_lost=unrecorded.total(),
            coins_wrong=abs(purse.paid - cost),
            quintessence_wrong=abs(purse.quintessence - reward),
            seats_intruded=purse.intrusions,
        )
    return Errors(**totals)
