"""Which pass is whose. The game knows a pass only by an id: its key and number never enter the journal."""

from __future__ import annotations

from msgspec import Struct
from msgspec.structs import replace


class PassRegister(Struct, frozen=True):
    """A pass's id is made from the name that it was issued to, and goes with its holder when they are renamed.

    Replacing and retiring are recorded by id, so that neither is lost if a rename is undone. `inherited` has the ids
    of those who were renamed, `vacated` counts the times that a name was given up, and `editions` has the seq at
    which each pass was last replaced.
    """

    inherited: dict[str, str] = {}
    vacated: dict[str, int] = {}
    editions: dict[str, int] = {}
    retired: frozenset[str] = frozenset()

    def id_of(self, name: str) -> str:
        return self.inherited.get(name) or f"{name}#{self.vacated.get(name, 0)}"

    def is_retired(self, name: str) -> bool:
        return self.id_of(name) in self.retired

    def renamed(self, old: str, new: str, *, merged: bool) -> PassRegister:
        """In a merge `new` keeps its own pass. Whoever is next called `old` gets one that nobody has held."""
        inherited = {name: pass_id for name, pass_id in self.inherited.items() if name != old}
        return replace(
            self,
            inherited=inherited if merged else inherited | {new: self.id_of(old)},
            vacated=self.vacated | {old: self.vacated.get(old, 0) + 1},
        )
