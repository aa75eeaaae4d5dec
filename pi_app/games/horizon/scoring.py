"""The score, itemised by rule, and which of a role's points can be claimed from a Discovery."""

from __future__ import annotations

from msgspec import Struct

from pi_app.games.horizon.roles import ROLE_DESCRIPTIONS, CharacterRole, Tag
from pi_app.games.horizon.state import Claim, Deed, Expedition

NEVER_HOME = 0
GOAL_POINTS = {
    CharacterRole.GOVERNOR: 3,
    CharacterRole.MISSIONARY: 2,
    CharacterRole.GENERAL: 2,
    CharacterRole.ANTHROPOLOGIST: 3,
    CharacterRole.NATURALIST: 3,
    CharacterRole.MERCHANT: 4,
    CharacterRole.GUIDE: 3,
}
RETURNED_GENERAL_POINTS = 3


class ScoreItem(Struct, frozen=True):
    """One rule's share of a score: `each` points for each of these Discoveries."""

    rule: str
    each: int
    discoveries: tuple[str, ...]
    points: int


class Score(Struct, frozen=True):
    items: tuple[ScoreItem, ...]
    total: int


def score(expedition: Expedition, seat: int) -> Score:
    """What a player would have if the game ended now."""
    character = expedition.characters[seat]
    last_home = expedition.last_home.get(seat, NEVER_HOME)
    earned = {("Discoveries on the sheet", 1): list(character.sheet)}
    for deed in expedition.deeds:
        if deed.role is character.role:
            earned.setdefault(_rule(deed, last_home), []).append(deed.discovery)
    items = tuple(ScoreItem(rule, each, tuple(labels), each * len(labels)) for (rule, each), labels in earned.items())
    return Score(items, sum(item.points for item in items))


def scores(expedition: Expedition) -> dict[int, Score]:
    """Everyone who has had a character, the best first."""
    scored = ((seat, score(expedition, seat)) for seat in sorted(expedition.characters))
    return dict(sorted(scored, key=lambda each: -each[1].total))


def winners(scored: dict[int, Score]) -> tuple[int, ...]:
    """Equal totals share the win."""
    best = max((each.total for each in scored.values()), default=0)
    return tuple(seat for seat, each in scored.items() if each.total == best)


def _rule(deed: Deed, last_home: int) -> tuple[str, int]:
    """The rule that a deed falls under, and its points."""
    description = ROLE_DESCRIPTIONS[deed.role]
    rule = f"{description.seeks.plural.title()} {description.deed}"
    match deed.role:
        case CharacterRole.GENERAL if last_home != NEVER_HOME:
            return f"{rule}, with the news brought home", RETURNED_GENERAL_POINTS
        case CharacterRole.NATURALIST if last_home < deed.turn:
            return f"{rule}, but not carried home", 0
        case CharacterRole.MERCHANT if last_home == NEVER_HOME:
            return f"{rule}, but the Merchant is not home", 0
    return rule, GOAL_POINTS[deed.role]


class ClaimChecker(Struct, frozen=True):
    """Checks claims against the accepted Discoveries, with their tags, and the points already earned from them."""

    discoveries: dict[str, tuple[Tag, ...]]
    deeds: tuple[Deed, ...]

    def claims(self, role: CharacterRole, discovery: str, adding: Tag | None = None) -> list[Claim]:
        """The claims open to a role. A Qualifier's may rest on the tag that they are `adding`."""
        possible = [Claim(about) for about in self.discoveries] if role is CharacterRole.ANTHROPOLOGIST else [Claim()]
        return [claim for claim in possible if not self.refusal_reason(role, discovery, claim, adding)]

    def refusal_reason(
        self, role: CharacterRole, discovery: str, claim: Claim, adding: Tag | None = None
    ) -> str | None:
        seeks = ROLE_DESCRIPTIONS[role].seeks
        if seeks not in (*self.discoveries[discovery], adding):
            return f"The {role} scores only from a {seeks}, and {discovery} is not one."
        if self.earned(role, discovery):
            return f"{discovery} has already scored for the {role}."
        if role is not CharacterRole.ANTHROPOLOGIST:
            return None if claim.about is None else "Only the Anthropologist's claim is about a second people."
        if claim.about == discovery or Tag.PEOPLE not in self.discoveries.get(claim.about or "", ()):
            return "The Anthropologist must ask about a second people that has been discovered."
        return None

    def earned(self, role: CharacterRole, discovery: str) -> bool:
        return any(deed.role is role and deed.discovery == discovery for deed in self.deeds)
