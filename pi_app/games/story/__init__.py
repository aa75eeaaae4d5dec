"""The framework that the story games share. Players run these games themselves, with no ref.

A *tale* is one game from start to end. A game subclasses `story_game.StoryGame[Play, PlayView]`, where
`Play` is its own immutable state for one tale. The framework keeps every tale in a `state.StoryState`,
and handles starting, names, joining, leaving, skipping, agreed undo, putting a tale away, sharing one
box, typed words, and the lamp. The game provides the abstract methods of `StoryGame` and these:

    class Roll(Move, frozen=True, tag="roll"):          # `seat` and `text` come with `Move`
        sides: int

    class Rolled(PlayEvent[Play], frozen=True, tag="rolled"):
        face: int
        label: str

        def apply(self, play: Play) -> Play: ...        # runs no rules, and never fails

    def roll(context: RuleContext[Play], move: Roll) -> None:
        context.require_up(move.seat)
        label = context.label("Roll", move.text, move.seat)             # "Roll 7"
        context.record(Rolled(context.rng.randint(1, move.sides), label))   # `context.play` moves on
        context.summary = f"{context.name(move.seat)} rolls"

    class Dice(StoryGame[Play, PlayView]):
        name, title, short_title, sizes = "dice", "The Dice Game", "Dice", range(2, 8)
        start = Start                                   # or a subclass, tagged "start", with settings
        rules = {Roll: roll}
        play_events = (Rolled,)

- A player is known by their seat's number. A `Move` names the player that it is for, who is not
  always the one at the box: build menus for `view.player`, or for any of `view.voices`.
- Give the type `player_ids.PlayerId` to each field of the play that says who did or owns something. The past
  then stays a leaver's when a newcomer takes their seat.
- A box shows a screen's `lines` and a phone its `Wording`, in whole sentences. `lesson` teaches each step.
- A play stores labels, never words. Anyone may write or correct a label's words later, so look them up
  when showing them, with `view.say` or, for a box, `view.brief`. Give an option a `prompt` to let a
  phone type the words with the move.
- `questions` builds a menu as a tree, for moves that take several presses.
- Every option that is not `meta` must advance the game: a script that picks any of them reaches the end.
- The shared commands and events are in `commands` and `state`. Their tags are reserved, and so are
  the menu path "table" and the option ids that begin with it.
- `keepsake` describes what the players keep. `players.stories.routes` serves it as a
  page and a PDF, and `static/public/story/story.js` has the parts that the games' pages share.
"""

import sys

from pi_app.games.story import context as telling
from pi_app.games.story import rules as hosting
from pi_app.games.story import state as shelf
from pi_app.games.story import story_game as kit

# Release 0.1.0 had these four modules under other names, which can still be imported.
sys.modules.update(
    {
        f"{__name__}.hosting": hosting,
        f"{__name__}.kit": kit,
        f"{__name__}.shelf": shelf,
        f"{__name__}.telling": telling,
    }
)
