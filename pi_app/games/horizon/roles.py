"""The seven roles, with each one's Talent, Restriction and Goal."""

from __future__ import annotations

from enum import StrEnum

from msgspec import Struct


class Tag(StrEnum):
    """The kind of a Discovery, which decides the roles that can score from it."""

    PEOPLE = "people"
    SPECIES = "species"
    RESOURCE = "resource"
    OTHER = "other"

    @property
    def plural(self) -> str:
        return self.value if self is Tag.SPECIES else f"{self.value}s"


class CharacterRole(StrEnum):
    """The roles, in the order that decides who makes Landfall."""

    GOVERNOR = "Governor"
    MISSIONARY = "Missionary"
    GENERAL = "General"
    ANTHROPOLOGIST = "Anthropologist"
    NATURALIST = "Naturalist"
    MERCHANT = "Merchant"
    GUIDE = "Native Guide"


class RoleDescription(Struct, frozen=True):
    """A role's texts. It scores from Discoveries tagged `seeks`. `act` labels the claim, and `deed` its result."""

    talent: str
    restriction: str
    goal: str
    seeks: Tag
    act: str
    deed: str


ROLE_DESCRIPTIONS = {
    CharacterRole.GOVERNOR: RoleDescription(
        talent="Giving the orders.",
        restriction="You never take orders or bow to another leader.",
        goal="Build a colony. 3 points for each resource that anyone exploits for it.",
        seeks=Tag.RESOURCE,
        act="For the colony",
        deed="exploited for the colony",
    ),
    CharacterRole.MISSIONARY: RoleDescription(
        talent="Winning through by faith and stubbornness.",
        restriction="You never go against the teachings of your faith.",
        goal="Spread the faith. 2 points for each people that you convert.",
        seeks=Tag.PEOPLE,
        act="Convert them",
        deed="converted",
    ),
    CharacterRole.GENERAL: RoleDescription(
        talent="Force of arms.",
        restriction="You never give way when the New World's peoples stand against you.",
        goal="Conquer. 2 points for each people that you conquer, or 3 each if you get home.",
        seeks=Tag.PEOPLE,
        act="Conquer them",
        deed="conquered",
    ),
    CharacterRole.ANTHROPOLOGIST: RoleDescription(
        talent="Working out how the New World's peoples live, and what they will do.",
        restriction="You never let a chance to learn about a people go by.",
        goal="Understand. 3 points for each people that you study and ask about another.",
        seeks=Tag.PEOPLE,
        act="Ask about",
        deed="studied",
    ),
    CharacterRole.NATURALIST: RoleDescription(
        talent="Putting the New World's plants and animals to use.",
        restriction="You never abandon your samples or see them harmed.",
        goal="Collect. 3 points for each species that you sample and then carry home.",
        seeks=Tag.SPECIES,
        act="Take a sample",
        deed="sampled",
    ),
    CharacterRole.MERCHANT: RoleDescription(
        talent="Paying people to do what you want.",
        restriction="You never walk away from a profit.",
        goal="Grow rich. 4 points for each resource that you exploit, but only if you get home.",
        seeks=Tag.RESOURCE,
        act="Take the profit",
        deed="exploited for profit",
    ),
    CharacterRole.GUIDE: RoleDescription(
        talent="Telling how something in the New World came to be.",
        restriction="You never help anyone take unfair advantage of the New World's peoples.",
        goal="Make peace. 3 points for each people with whom both Worlds prosper.",
        seeks=Tag.PEOPLE,
        act="Make peace",
        deed="befriended",
    ),
}
