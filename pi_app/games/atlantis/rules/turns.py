"""Outside a conflict: preparing sheets, building the island, passing, agreeing to move on, and epilogues."""

from __future__ import annotations

from pi_app.games.atlantis import commands, events
from pi_app.games.atlantis.island import Island, Page, PlacedPage
from pi_app.games.atlantis.rules import flow
from pi_app.games.atlantis.rules.flow import Context
from pi_app.games.atlantis.sheet import FIRST_CORNERSTONES
from pi_app.games.atlantis.voyage import CAPTAINS_STAGES, Stage, Vote, VoteKind
from pi_app.games.interface import Malformed, Refusal
from pi_app.games.story.commands import Rename
from pi_app.games.story.context import listed
from pi_app.games.story.rules import rename

PASS_PHRASES = {
    Stage.BUILD: "ends the turn",
    Stage.SCENE: "ends the turn",
    Stage.STAKES: "sits out",
    Stage.CHANGES: "is ready",
    Stage.TRAITS: "passes",
    Stage.TAPS: "does not tap",
    Stage.SOUVENIRS: "takes no more",
}
VOTE_PHRASES = {VoteKind.DRIFT: "drift to a new island", VoteKind.END: "end the voyage"}


def arrange(context: Context, move: commands.Arrange) -> None:
    flow.require_turn(context, move.seat, Stage.PREPARING)
    if context.play.sheets[move.seat].corners:
        raise Refusal("not_now", "Those Cornerstones are already placed. Label the Globe next.")
    if sorted(move.order) != sorted(FIRST_CORNERSTONES):
        raise Refusal("bad_order", f"Give {listed(FIRST_CORNERSTONES)} once each, in any order.")
    if move.text:
        rename(context, Rename(move.seat, move.text))
    context.record(events.Arranged(move.seat, move.order))
    context.summary = f"{context.name(move.seat)} places Cornerstones"


def label_quarter(context: Context, move: commands.LabelQuarter) -> None:
    flow.require_turn(context, move.seat, Stage.PREPARING)
    sheet = context.play.sheets[move.seat]
    if not sheet.corners:
        raise Refusal("not_now", "Place the Cornerstones first.")
    quarter = len(sheet.globe) + 1
    label = context.label("Destination" if quarter == 1 else "Purpose", move.text, move.seat)
    context.record(events.QuarterLabelled(move.seat, quarter, label))
    context.summary = f"{context.name(move.seat)} labels quarter {quarter}"


def play_page(context: Context, move: commands.PlayPage) -> None:
    flow.require_turn(context, move.seat, Stage.BUILD)
    island, log = context.play.island, context.play.sheets[move.seat].log
    if log and move.text:
        raise Malformed("bad_text", f"The top page of the Log is already written: {context.say(log[-1].label)}.")
    page = log[-1] if log else Page(context.label("Page", move.text))
    context.record(events.PagePlayed(move.seat, _placed(island, page, move), bool(log), island.difficulty))
    context.summary = f"{context.name(move.seat)} plays {context.say(page.label)}"
    flow.wait_for(context, Stage.SCENE, [move.seat])


def _placed(island: Island, page: Page, move: commands.PlayPage) -> PlacedPage:
    if move.beside is None and move.edge is None:
        if not island.pages:
            return PlacedPage(page.label, page.value)
        beside, edge = island.most_compact_edge()
    elif (named := island.page(move.beside or "")) and move.edge and move.edge in island.exposed(named):
        beside, edge = named, move.edge
    else:
        raise Refusal("no_room", "Give a page of the island, and an edge of it that is exposed.")
    return PlacedPage(page.label, page.value, edge.of(beside.cell), beside.label)


def call_conflict(context: Context, move: commands.CallConflict) -> None:
    flow.require_turn(context, move.seat, *CAPTAINS_STAGES)
    if not context.play.island.pages:
        raise Refusal("no_island", "There is no island yet. Play a page first.")
    context.record(events.ConflictCalled(move.seat))
    context.summary = f"{context.name(move.seat)} calls a conflict"
    flow.wait_for(context, Stage.STAKES, flow.captain_last(context.play))


def pass_(context: Context, move: commands.Pass) -> None:
    flow.require_turn(context, move.seat, *PASS_PHRASES)
    if context.play.stage is Stage.STAKES:
        context.record(events.SatOut(move.seat))
    context.summary = f"{context.name(move.seat)} {PASS_PHRASES[context.play.stage]}"
    flow.next_player(context)


def propose(context: Context, move: commands.Propose) -> None:
    """Start a vote. Any player may, whether or not it is their turn."""
    if context.play.awaited[0] not in CAPTAINS_STAGES:
        raise Refusal("not_now", "That can be proposed only between conflicts.")
    if move.way is VoteKind.DRIFT and not context.play.island.pages:
        raise Refusal("no_island", "There is no island to drift from.")
    context.record(events.Voted(Vote(move.way, (move.seat,))))
    context.summary = f"{context.name(move.seat)} proposes to {VOTE_PHRASES[move.way]}"


def answer(context: Context, move: commands.Answer) -> None:
    """Agree or refuse. Anyone may refuse, even after agreeing. Refusing also dismisses the "Becalmed" question."""
    if context.play.becalmed and not move.agree:
        context.record(events.Voted(None))
        context.summary = f"{context.name(move.seat)} plays on"
        return
    if (vote := context.play.vote) is None:
        raise Refusal("not_now", "Nothing has been proposed.")
    if move.agree:
        flow.require_turn(context, move.seat, Stage.VOTE)
    context.record(events.Voted(Vote(vote.way, (*vote.agreed, move.seat)) if move.agree else None))
    context.summary = f"{context.name(move.seat)} {'agrees' if move.agree else 'refuses'} to {VOTE_PHRASES[vote.way]}"
    apply_vote_if_agreed(context)


def apply_vote_if_agreed(context: Context) -> None:
    voyage = context.play
    if voyage.vote is None or not set(voyage.crew) <= set(voyage.vote.agreed):
        return
    context.record(events.Voted(None))
    if voyage.vote.way is VoteKind.END:
        flow.end_voyage(context)
    else:
        context.record(events.IslandLeft(voyage.island.difficulty, drifted=True))
        flow.wait_for(context, Stage.BUILD, [voyage.captain])


def tell_epilogue(context: Context, move: commands.TellEpilogue) -> None:
    flow.require_turn(context, move.seat, Stage.EPILOGUES)
    context.record(events.EpilogueTold(move.seat, context.label("Epilogue", move.text, move.seat)))
    context.summary = f"{context.name(move.seat)} tells an epilogue"
    flow.next_player(context)
