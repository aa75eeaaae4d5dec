"""Outside a conflict: preparing sheets, building the island, passing, agreeing to move on, and epilogues."""

from __future__ import annotations

from pi_app.games.atlantis import commands, events
from pi_app.games.atlantis.island import Island, Page, Placed
from pi_app.games.atlantis.rules import flow
from pi_app.games.atlantis.rules.flow import Sailing
from pi_app.games.atlantis.sheet import FIRST_CORNERSTONES
from pi_app.games.atlantis.voyage import CAPTAINS_STAGES, Stage, Vote, Way
from pi_app.games.interface import Malformed, Refusal
from pi_app.games.story.commands import Rename
from pi_app.games.story.hosting import rename
from pi_app.games.story.telling import listed

PASSES = {
    Stage.BUILD: "ends the turn",
    Stage.SCENE: "ends the turn",
    Stage.STAKES: "sits out",
    Stage.CHANGES: "is ready",
    Stage.TRAITS: "passes",
    Stage.TAPS: "does not tap",
    Stage.SOUVENIRS: "takes no more",
}
WAYS = {Way.DRIFT: "drift to a new island", Way.END: "end the voyage"}


def arrange(telling: Sailing, move: commands.Arrange) -> None:
    flow.require_turn(telling, move.seat, Stage.PREPARING)
    if telling.play.sheets[move.seat].corners:
        raise Refusal("not_now", "Those Cornerstones are already placed. Label the Globe next.")
    if sorted(move.order) != sorted(FIRST_CORNERSTONES):
        raise Refusal("bad_order", f"Give {listed(FIRST_CORNERSTONES)} once each, in any order.")
    if move.text:
        rename(telling, Rename(move.seat, move.text))
    telling.record(events.Arranged(move.seat, move.order))
    telling.summary = f"{telling.name(move.seat)} places Cornerstones"


def label_quarter(telling: Sailing, move: commands.LabelQuarter) -> None:
    flow.require_turn(telling, move.seat, Stage.PREPARING)
    sheet = telling.play.sheets[move.seat]
    if not sheet.corners:
        raise Refusal("not_now", "Place the Cornerstones first.")
    quarter = len(sheet.globe) + 1
    label = telling.label("Destination" if quarter == 1 else "Purpose", move.text, move.seat)
    telling.record(events.QuarterLabelled(move.seat, quarter, label))
    telling.summary = f"{telling.name(move.seat)} labels quarter {quarter}"


def play_page(telling: Sailing, move: commands.PlayPage) -> None:
    flow.require_turn(telling, move.seat, Stage.BUILD)
    island, log = telling.play.island, telling.play.sheets[move.seat].log
    if log and move.text:
        raise Malformed("bad_text", f"The top page of the Log is already written: {telling.say(log[-1].label)}.")
    page = log[-1] if log else Page(telling.label("Page", move.text))
    telling.record(events.PagePlayed(move.seat, _placed(island, page, move), bool(log), island.difficulty))
    telling.summary = f"{telling.name(move.seat)} plays {telling.say(page.label)}"
    flow.call(telling, Stage.SCENE, [move.seat])


def _placed(island: Island, page: Page, move: commands.PlayPage) -> Placed:
    if move.beside is None and move.edge is None:
        if not island.pages:
            return Placed(page.label, page.value)
        beside, edge = island.snuggest()
    elif (named := island.page(move.beside or "")) and move.edge and move.edge in island.exposed(named):
        beside, edge = named, move.edge
    else:
        raise Refusal("no_room", "Give a page of the island, and an edge of it that is exposed.")
    return Placed(page.label, page.value, edge.of(beside.cell), beside.label)


def call_conflict(telling: Sailing, move: commands.CallConflict) -> None:
    flow.require_turn(telling, move.seat, *CAPTAINS_STAGES)
    if not telling.play.island.pages:
        raise Refusal("no_island", "There is no island yet. Play a page first.")
    telling.record(events.ConflictCalled(move.seat))
    telling.summary = f"{telling.name(move.seat)} calls a conflict"
    flow.call(telling, Stage.STAKES, flow.captain_last(telling.play))


def pass_(telling: Sailing, move: commands.Pass) -> None:
    flow.require_turn(telling, move.seat, *PASSES)
    if telling.play.stage is Stage.STAKES:
        telling.record(events.SatOut(move.seat))
    telling.summary = f"{telling.name(move.seat)} {PASSES[telling.play.stage]}"
    flow.next_player(telling)


def propose(telling: Sailing, move: commands.Propose) -> None:
    """Anyone may, whether or not they are up."""
    if telling.play.awaited[0] not in CAPTAINS_STAGES:
        raise Refusal("not_now", "That can be proposed only between conflicts.")
    if move.way is Way.DRIFT and not telling.play.island.pages:
        raise Refusal("no_island", "There is no island to drift from.")
    telling.record(events.Voted(Vote(move.way, (move.seat,))))
    telling.summary = f"{telling.name(move.seat)} proposes to {WAYS[move.way]}"


def answer(telling: Sailing, move: commands.Answer) -> None:
    """Anyone may call a vote off, even one who has agreed, or decline the end that a becalmed voyage is offered."""
    if telling.play.becalmed and not move.agree:
        telling.record(events.Voted(None))
        telling.summary = f"{telling.name(move.seat)} plays on"
        return
    if (vote := telling.play.vote) is None:
        raise Refusal("not_now", "Nothing has been proposed.")
    if move.agree:
        flow.require_turn(telling, move.seat, Stage.VOTE)
    telling.record(events.Voted(Vote(vote.way, (*vote.agreed, move.seat)) if move.agree else None))
    telling.summary = f"{telling.name(move.seat)} {'agrees' if move.agree else 'refuses'} to {WAYS[vote.way]}"
    carry_vote(telling)


def carry_vote(telling: Sailing) -> None:
    voyage = telling.play
    if voyage.vote is None or not set(voyage.crew) <= set(voyage.vote.agreed):
        return
    telling.record(events.Voted(None))
    if voyage.vote.way is Way.END:
        flow.end_voyage(telling)
    else:
        telling.record(events.IslandLeft(voyage.island.difficulty, drifted=True))
        flow.call(telling, Stage.BUILD, [voyage.captain])


def tell_epilogue(telling: Sailing, move: commands.TellEpilogue) -> None:
    flow.require_turn(telling, move.seat, Stage.EPILOGUES)
    telling.record(events.EpilogueTold(move.seat, telling.label("Epilogue", move.text, move.seat)))
    telling.summary = f"{telling.name(move.seat)} tells an epilogue"
    flow.next_player(telling)
