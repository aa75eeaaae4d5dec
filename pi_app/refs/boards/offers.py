"""Boards that a ref has offered to the table: what adopting one would do, and adopting it."""

from __future__ import annotations

import secrets
from collections.abc import Iterator
from typing import NamedTuple, cast

from msgspec import Struct
from msgspec.structs import replace

from pi_app.boards.folder import BoardFolder
from pi_app.boards.headings import ROSTER, SheetMatch
from pi_app.boards.review import MOST_LISTED, differences, warnings
from pi_app.boards.revision import RevisedBoard, revise
from pi_app.boards.roster import join_rosters
from pi_app.boards.rules_file import command_for
from pi_app.boards.sheet import short_list
from pi_app.boards.upload import BoardUpload
from pi_app.games.attunement.board import Board
from pi_app.games.attunement.cards import Verdict
from pi_app.games.attunement.commands import Adopt, Rename
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.house_rules import HouseRules
from pi_app.games.attunement.reprints import outdated_by_board, outdated_by_rules, reprint_reminder
from pi_app.games.attunement.rules.changes import rule_changes, stakes_lost
from pi_app.games.attunement.state import State
from pi_app.games.interface import Actor, Refusal
from pi_app.table.requests import Request
from pi_app.table.table import Receipt, Table


class Keep(Struct, frozen=True, forbid_unknown_fields=True):
    """What stays though the upload lacks it: the changes of `play`, and rows and columns `absent` from its roster.

    Unless the ref says, the absent stay once the event is under way.
    """

    play: bool = True
    absent: bool | None = None


class Review(Struct, frozen=True):
    """What a ref is shown before adopting. `offer` names the upload, and `cleared` the cities that would fall bare.

    `effects` is all else that would follow. `played` and `absent` are what the upload lacks: see `keep`.
    """

    offer: str
    name: str
    differences: list[str]
    warnings: list[str]
    cleared: list[str]
    effects: list[str] = []
    played: list[str] = []
    absent: list[str] = []
    keep: Keep = Keep()
    sheets: list[SheetMatch] = []


class Offer(NamedTuple):
    id: str
    upload: BoardUpload
    keep: Keep


class Plan(NamedTuple):
    """An offer as play now stands. The `renames` come first, so that each character's record follows them."""

    review: Review
    folder: BoardFolder
    renames: list[Rename]
    adopt: Adopt


def board_in_play(table: Table) -> BoardFolder:
    state = table.snapshot.state(GAME)
    return BoardFolder(state.board, table.journal.files(*state.board.artwork.digests), state.house_rules)


def adoption(state: State, revised: RevisedBoard, rules: HouseRules) -> Adopt:
    """The command that revises the board. A new roster or text leaves `printed` alone, and with it the camera."""
    printed, board = revised
    same_map = (board.artwork, board.cities.keys()) == (state.board.artwork, state.board.cities.keys())
    implied = replace(state.printed, roster=board.roster, texts=board.texts) if same_map else board
    changed_rules = None if rules == state.house_rules else command_for(rules)
    return Adopt(board, same_map, None if printed == implied else printed, changed_rules)


class BoardOffers:
    """Only the latest offer is held, and only in memory: the ref still has the files."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._latest: Offer | None = None

    def make(self, upload: BoardUpload, actor: Actor, keep: Keep | None = None) -> Review:
        """Raises `InvalidFiles` if the upload makes no board."""
        offer = Offer(secrets.token_hex(8), upload, keep or Keep())
        review = self._plan(offer, actor).review
        self._latest = offer
        return review

    def adopt(self, seen: Review, actor: Actor) -> Receipt:
        """Refused if play has since changed what adopting would do. Sent twice, it adopts once."""
        table, offer = self._table, self._latest
        if (first := table.receipt(seen.offer)) is not None:
            return first
        if offer is None or offer.id != seen.offer:
            raise Refusal("offer_gone", "The table has restarted or been sent another board. Send this one again.")
        with table.turn():
            plan = self._plan(offer, actor)
            if plan.review != seen:
                raise Refusal("offer_changed", "Play has changed what adopting this would do. Look again.")
            for data in plan.folder.files.values():
                table.keep(data)
            for rename in plan.renames:
                table.commit(Request(GAME.name, rename), actor)
            receipt = table.commit(Request(GAME.name, plan.adopt, offer.id), actor)
        self._latest = None
        return receipt

    def _plan(self, offer: Offer, actor: Actor) -> Plan:
        state = self._table.snapshot.state(GAME)
        folder, sheets = offer.upload.read_with_matches(board_in_play(self._table))
        under_way = bool(state.characters or state.recent_moves)
        keep = Keep(offer.keep.play, under_way if offer.keep.absent is None else offer.keep.absent)
        playing = dict.fromkeys([*state.characters, *state.seated.values()])
        columns = next((each.columns for each in sheets if each.sheet == ROSTER.name), {})
        lacking = [column for column, at in columns.items() if at is None and keep.absent]
        joined = join_rosters(state.board.roster, folder.board, playing, keep_absent=bool(keep.absent), lacking=lacking)
        sent = replace(folder.board, roster=joined.roster)
        kept, taken_back = (revise(state.printed, state.board, sent, keep_play=each) for each in (True, False))
        adopt = adoption(state, kept if keep.play else taken_back, folder.rules)
        renames = [Rename(old, new) for old, new in joined.renamed.items()]
        verdicts = [self._table.predict(Request(GAME.name, command), actor) for command in (*renames, adopt)]

        before = replace(state.board, roster={joined.renamed.get(n, n): each for n, each in state.board.roster.items()})
        rules = rule_changes(state.house_rules, adopt.rules) if adopt.rules else []
        review = Review(
            offer.id,
            sent.name,
            differences=[*differences(before, adopt.board), *(f"House rule: {change}." for change in rules)],
            warnings=[*map(str, folder.warnings), *warnings(adopt.board)],
            cleared=list(cast(Verdict, verdicts[-1]).cleared),
            effects=[
                *(f"{each.character} will be called {each.to}, and keeps everything." for each in renames),
                *_losses(state, adopt),
                *_reprints(state, adopt, folder.rules),
            ],
            played=differences(taken_back.in_play, kept.in_play),
            absent=joined.absent[:MOST_LISTED],
            keep=keep,
            sheets=sheets,
        )
        return Plan(review, folder, renames, adopt)


def _losses(state: State, adopt: Adopt) -> Iterator[str]:
    """What players would lose, attunements apart."""
    board = adopt.board
    for seat in stakes_lost(state, adopt):
        yield f"The stake of {state.stakes[seat].character} at seat {seat} will be withdrawn."
    for concept in [concept for concept in state.board.concepts if concept not in board.concepts]:
        if holders := [name for name, character in state.characters.items() if concept in character.skills]:
            yield f"{concept} can no longer be used by {short_list(holders, MOST_LISTED)}."
    for city, by in state.claims.items():
        if not board.city_names.get(city):
            yield f"{city}, which {by} has claimed, will be gone."
    for boost in state.boosts:
        if boost.city and not board.city_names.get(boost.city):
            yield f"The boost on {boost.city} will end."


def _reprints(state: State, adopt: Adopt, rules: HouseRules) -> list[str]:
    def drawn(board: Board) -> object:
        cities = {name: (city.x, city.y, city.magisterium, city.claimable) for name, city in board.cities.items()}
        return board.artwork, cities, board.routes, board.wonder_cities

    printed = adopt.printed or (state.printed if adopt.same_map else adopt.board)
    # A map with a picture of its own was painted, and is not the table's to print.
    redrawn = drawn(printed) != drawn(state.printed) and not printed.artwork.picture
    outdated = [*outdated_by_board(state.board, adopt.board), *outdated_by_rules(state.house_rules, rules)]
    return reprint_reminder(["the map"] * redrawn + outdated)
