"""All that can be asked of the game. docs/reference/commands.md describes each command."""

from __future__ import annotations

import operator
from functools import reduce
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, field

from pi_app.games.attunement.board import Board, RouteKind
from pi_app.games.attunement.house_rules import Mode, StoryGames
from pi_app.games.interface import SEATS, Command

Name = Annotated[str, Meta(max_length=200)]
NameList = Annotated[tuple[Name, ...], Meta(max_length=500)]
Seat = Annotated[int, Meta(ge=SEATS[0], le=SEATS[-1])]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Minutes = Annotated[float, Meta(ge=0, le=1_000_000)]
Amount = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Seq = Annotated[int, Meta(ge=0, le=10**15)]
Rung = Annotated[int, Meta(ge=1, le=100)]
Text = Annotated[str, Meta(max_length=500)]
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
    element: Name | None = None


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


class LadderChange(Struct, frozen=True, forbid_unknown_fields=True):
    """A rung that is left out keeps its value, and None removes one."""

    tent_effect: Rung | UnsetType | None = UNSET
    mass_strikedown: Rung | UnsetType | None = UNSET
    bead_pull: Rung | UnsetType | None = UNSET
    healing_bead_pull: Rung | UnsetType | None = UNSET
    call_gameops: Rung | UnsetType | None = UNSET


class SetHouseRules(Command, frozen=True, tag="house_rules"):
    """A rule that is left out, or is None, keeps its value. Only for the cap is None a value: no cap."""

    stranded_cities_fall: bool | None = None
    large_reward: Count | None = None
    mode: Mode | None = None
    attune_cost: Count | None = None
    reattune_cost: Count | None = None
    road_cost: Count | None = None
    oscillation_cost: Count | None = None
    oscillation_cost_per_city: Count | None = None
    oscillation_rest_minutes: Minutes | None = None
    oscillation_reward_cap: Count | UnsetType | None = UNSET
    payout_multipliers: Annotated[tuple[Count, ...], Meta(min_length=1, max_length=20)] | None = None
    ladder: LadderChange | None = None
    story_games: StoryGames | None = None
    seats_in_use: Seat | None = None
    idle_minutes: Minutes | None = None
    call_minutes: Minutes | None = None


class Correct(Command, frozen=True, tag="correct"):
    cities: dict[Name, Name | None] = field(default_factory=dict)
    times_paid: dict[Name, Count] = field(default_factory=dict)
    streak: Count | None = None
    cooldowns: dict[Name, Minutes] = field(default_factory=dict)
    built_road: dict[Name, bool] = field(default_factory=dict)


class Adopt(Command, frozen=True, tag="adopt"):
    """`printed` is the board without the changes of play, if `board` has any. `rules` change along with it."""

    board: Board
    same_map: bool = False
    printed: Board | None = None
    rules: SetHouseRules | None = None


class Grant(Command, frozen=True, tag="grant"):
    character: Name
    skills: NameList


class Revoke(Command, frozen=True, tag="revoke"):
    character: Name
    skills: NameList


class OpenChannels(Command, frozen=True, tag="open_channels"):
    """Where `elements` or `master_builder` is None, the target's entry on the roster says.

    `concepts` are given in place of the roster's or a draw.
    """

    caster: Name
    target: Name
    same_blood: bool
    elements: NameList | None = None
    master_builder: bool | None = None
    ignore_roster: bool = False
    concepts: NameList | None = None


class MakeAvailable(Command, frozen=True, tag="make_available"):
    concept: Name
    available: bool = True


class Prepay(Command, frozen=True, tag="prepay"):
    character: Name
    drachma: Amount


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


class Sit(Command, frozen=True, tag="sit"):
    """A character seats themself, which they may do only at a free seat and in their turn."""

    seat: Seat
    character: Name


class LeaveSeat(Command, frozen=True, tag="leave_seat"):
    seat: Seat
    character: Name
    idle: bool = False


class JoinQueue(Command, frozen=True, tag="queue"):
    """With a `place`, from 1, it also moves someone who is waiting already."""

    character: Name
    place: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None


class LeaveQueue(Command, frozen=True, tag="leave_queue"):
    character: Name
    passed_over: bool = False


class ReplacePass(Command, frozen=True, tag="replace_pass"):
    character: Name


class Retire(Command, frozen=True, tag="retire"):
    character: Name
    retired: bool = True


class Declare(Command, frozen=True, tag="stake"):
    seat: Seat
    concept: Name
    city: Name | None = None


class Withdraw(Command, frozen=True, tag="withdraw"):
    seat: Seat


class Dismiss(Command, frozen=True, tag="dismiss"):
    cards: Annotated[tuple[int, ...], Meta(max_length=500)]


class TakeCard(Command, frozen=True, tag="take_card"):
    """The ref who gives it takes over another's card."""

    card: Seq


class Pause(Command, frozen=True, tag="pause"):
    paused: bool = True


class AddNote(Command, frozen=True, tag="note"):
    """On a city, on a character or, with neither, on the table."""

    text: Text
    city: Name | None = None
    character: Name | None = None


class RemoveNote(Command, frozen=True, tag="remove_note"):
    note: Seq


class Rename(Command, frozen=True, tag="rename"):
    character: Name
    to: Name
    merge: bool = False


class Adjust(Command, frozen=True, tag="adjust"):
    """What changed hands outside the rules. A positive number went to the character."""

    character: Name | None
    reason: Text
    element: Name | None = None
    amount: Amount = 0
    drachma: Amount = 0


class CountBox(Command, frozen=True, tag="count"):
    """What is in the cash box and the stock. What is left out keeps its last count, and None stops counting it."""

    drachma: Count | UnsetType | None = UNSET
    quintessence: dict[Name, Count | None] = field(default_factory=dict)


class Owe(Command, frozen=True, tag="owe"):
    """What a card asked for could not change hands. A positive number is owed to the character."""

    character: Name | None
    drachma: Amount = 0
    quintessence: dict[Name, Amount] = field(default_factory=dict)


class Settle(Command, frozen=True, tag="settle"):
    """All that is owed to a character, or by them, changes hands or is waived."""

    character: Name | None
    waive: bool = False


if TYPE_CHECKING:
    PlainCommand = Command
else:
    PlainCommand = reduce(operator.or_, (kind for kind in Command.__subclasses__() if kind.__module__ == __name__))
"""Any command above. Those below are about earlier commands."""


class AmendInstead(Command, frozen=True, tag="amend"):
    """An amendment as another one puts it right, which may give it another target."""

    replacement: PlainCommand | None = field(name="with")
    target: Seq | None = None
    after: Seq | None = None
    keep_verdicts: bool = False
    reason: Text = ""


class Amend(Command, frozen=True, tag="amend"):
    """Replace the command at `target`, void it with None, or insert one `after` an entry."""

    replacement: PlainCommand | AmendInstead | None = field(name="with")
    reason: Text
    target: Seq | None = None
    after: Seq | None = None
    keep_verdicts: bool = False


class Redo(Command, frozen=True, tag="redo"):
    """Give an undone command again."""

    target: Seq
