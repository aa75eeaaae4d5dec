"""What the story games share: players run them, with no ref.

A game subclasses `kit.StoryGame[Play, PlayView]`, where `Play` is its own immutable state for one
*tale* (one game from start to end). The kit keeps every tale on a `shelf.Shelf`, and provides
starting, names, joining, leaving, skipping, agreed undo, putting away, one box passed round, typed
words, and the lamp. The game provides the abstract methods of `StoryGame` and these:

    class Roll(Move, frozen=True, tag="roll"):          # `seat` and `text` come with `Move`
        sides: int

    class Rolled(PlayEvent[Play], frozen=True, tag="rolled"):
        face: int
        label: str

        def apply(self, play: Play) -> Play: ...        # runs no rules, and never fails

    def roll(telling: Telling[Play], move: Roll) -> None:
        telling.require_up(move.seat)
        label = telling.label("Roll", move.text, move.seat)             # "Roll 7"
        telling.record(Rolled(telling.rng.randint(1, move.sides), label))   # `telling.play` moves on
        telling.summary = f"{telling.name(move.seat)} rolls"

    class Dice(StoryGame[Play, PlayView]):
        name, title, short_title, sizes = "dice", "The Dice Game", "Dice", range(2, 8)
        start = Start                                   # or a subclass, tagged "start", with settings
        rules = {Roll: roll}
        play_events = (Rolled,)

- A player is known by their seat's number. A `Move` names the player that it is for, who is not
  always the one at the box: build menus for `view.player`, or for any of `view.voices`.
- A play stores labels, never words. Anyone may write or mend a label's words later, so look them up
  when showing them, with `view.say` or, for a box, `view.brief`. Give an option a `prompt` to let a
  phone type the words with the move.
- `questions` builds a menu as a tree, for moves that take several presses.
- Every option that is not `meta` must lead on: a script that picks any of them reaches the end.
- The kit's own commands and events are in `commands` and `shelf`. Their tags are taken, and so are
  the menu path "table" and the option ids that begin with it.
- `keepsake` describes what the players keep. `players.routes.KeepsakeRoutes` serves it as a
  page and a PDF, and `static/public/story/story.js` has the parts that the games' pages share.
"""
