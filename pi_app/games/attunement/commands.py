"""All that can be asked of the game. docs/reference/commands.md describes each command."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta, field

from pi_app.games.attunement.board import Board, RouteKind
from pi_app.games.attunement.house_rules import Mode
from pi_app.games.interface import SEATS, Command

Name = Annotated[str, Meta(max_length=200)]
NameList = Annotated[tuple[Name, ...], Meta(max_length=500)]
Seat = Annotated[int, Meta(ge=SEATS[0], le=SEATS[-1])]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Minutes = Annotated[float, Meta(ge=0, le=1_000_000)]
Change = Literal["create", "destroy"]


class Attune(Command, frozen=True, tag="attune"):
    city: Name
    concept: Name
    by: Name | None = None
    override: bool = False
    price: Count | None = None
    prepaid: bool = False


class Oscillate(Command, frozen=True, tag="oscillate"):
    cities: NameList
    by: Name | None = None
    override: bool = False


class Road(Command, frozen=True, tag="road"):
    change: Change
    one: Name = field(name="from")
    other: Name = field(name="to")
    kind: RouteKind = "land"
    by: Name | None = None
    override: bool = False


class Batch(Command, frozen=True, tag="batch"):
    moves: Annotated[tuple[Attune | Oscillate | Road, ...], Meta(min_length=1, max_length=200)]


class ChangeRoute(Command, frozen=True, tag="route"):
    """`by` is only for the record."""

    change: Change
    one: Name = field(name="from")
    other: Name = field(name="to")
    kind: RouteKind = "land"
    by: Name | None = None


class Allow(Command, frozen=True, tag="allow"):
    magisterium: Name
    concepts: NameList


class Annex(Command, frozen=True, tag="annex"):
    city: Name
    magisterium: Name | None


class SetBoost(Command, frozen=True, tag="boost"):
    level: Annotated[int, Meta(ge=0, le=20)]
    city: Name | None = None
    character: Name | None = None
    minutes: Minutes | None = None


class SetHouseRules(Command, frozen=True, tag="house_rules"):
    stranded_cities_fall: bool | None = None
    large_reward: Count | None = None
    mode: Mode | None = None


class Correct(Command, frozen=True, tag="correct"):
    cities: dict[Name, Name | None] = field(default_factory=dict)
    times_paid: dict[Name, Count] = field(default_factory=dict)
    streak: Count | None = None
    cooldowns: dict[Name, Minutes] = field(default_factory=dict)
    built_road: dict[Name, bool] = field(default_factory=dict)


class Adopt(Command, frozen=True, tag="adopt"):
    board: Board
    same_map: bool = False


class Grant(Command, frozen=True, tag="grant"):
    character: Name
    skills: NameList


class Revoke(Command, frozen=True, tag="revoke"):
    character: Name
    skills: NameList


class OpenChannels(Command, frozen=True, tag="open_channels"):
    caster: Name
    target: Name
    same_blood: bool
    elements: NameList | None = None
    master_builder: bool = False
    ignore_roster: bool = False


class MakeAvailable(Command, frozen=True, tag="make_available"):
    concept: Name
    available: bool = True


class Prepay(Command, frozen=True, tag="prepay"):
    character: Name
    drachma: Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]


class Claim(Command, frozen=True, tag="claim"):
    city: Name
    by: Name


class SetWonder(Command, frozen=True, tag="wonder"):
    wonder: Name
    status: Literal["inactive", "neutral", "exclude", "enhance"]
    sign: Name | None = None
    titan: Name | None = None


class ChangeLink(Command, frozen=True, tag="link"):
    change: Change
    one: Name = field(name="from")
    other: Name = field(name="to")


class ShowLinks(Command, frozen=True, tag="show_links"):
    wonder: Name


class StartWheel(Command, frozen=True, tag="start_wheel"):
    pass


class SeatCharacter(Command, frozen=True, tag="seat"):
    seat: Seat
    character: Name | None


class Declare(Command, frozen=True, tag="stake"):
    seat: Seat
    concept: Name
    city: Name | None = None


class Withdraw(Command, frozen=True, tag="withdraw"):
    seat: Seat


class Dismiss(Command, frozen=True, tag="dismiss"):
    cards: Annotated[tuple[int, ...], Meta(max_length=500)]
