"""Which of a role's points can be claimed from a Discovery."""

from __future__ import annotations

from msgspec import Struct

from pi_app.games.horizon.roles import CALLINGS, Role, Tag
from pi_app.games.horizon.state import Claim, Deed


class Prospects(Struct, frozen=True):
    """The accepted Discoveries with their tags, and the points already earned from them."""

    discoveries: dict[str, tuple[Tag, ...]]
    deeds: tuple[Deed, ...]

    def claims(self, role: Role, discovery: str, adding: Tag | None = None) -> list[Claim]:
        """The claims open to a role. A Qualifier's may rest on the tag that they are `adding`."""
        possible = [Claim(about) for about in self.discoveries] if role is Role.ANTHROPOLOGIST else [Claim()]
        return [claim for claim in possible if not self.objection(role, discovery, claim, adding)]

    def objection(self, role: Role, discovery: str, claim: Claim, adding: Tag | None = None) -> str | None:
        seeks = CALLINGS[role].seeks
        if seeks not in (*self.discoveries[discovery], adding):
            return f"The {role} scores only from a {seeks}, and {discovery} is not one."
        if self.earned(role, discovery):
            return f"{discovery} has already scored for the {role}."
        if role is not Role.ANTHROPOLOGIST:
            return None if claim.about is None else "Only the Anthropologist's claim is about a second people."
        if claim.about == discovery or Tag.PEOPLE not in self.discoveries.get(claim.about or "", ()):
            return "The Anthropologist must ask about a second people that has been discovered."
        return None

    def earned(self, role: Role, discovery: str) -> bool:
        return any(deed.role is role and deed.discovery == discovery for deed in self.deeds)
