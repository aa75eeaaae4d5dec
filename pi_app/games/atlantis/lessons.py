"""What the table teaches at each step of a voyage: what to say aloud, what it costs, and an example.

A lesson speaks to the player who is up. It names only what that player can do now.
"""

from __future__ import annotations

from collections.abc import Callable

from msgspec.structs import replace

from pi_app.games.atlantis.conflict import CHANGE_COST
from pi_app.games.atlantis.island import DIFFICULTY_STEP
from pi_app.games.atlantis.sheet import MAX_TRAIT_VALUE, POINTS_PER_QUARTER, POINTS_PER_ROW, QUARTERS
from pi_app.games.atlantis.view import MenuContext
from pi_app.games.atlantis.voyage import Stage, VoteKind
from pi_app.games.screen import Lesson
from pi_app.games.story.context import listed
from pi_app.games.story.views import counted

PREMISE = (
    "Each of you invents a traveller who is secretly looking for Atlantis, a place that may not exist.",
    "In turn you make up strange islands and tell aloud what happens there, while the table keeps score.",
    "Whoever wins a conflict changes another traveller, and once you have changed enough, Atlantis is in reach.",
)

CORNERSTONES = (
    "Cornerstones are the four headings in the corners of your sheet. Traits, the things that your traveller is "
    "good at, are written under them later."
)
GLOBE = (
    f"The Globe on your sheet holds your points, {POINTS_PER_QUARTER} in each of its {QUARTERS} quarters. They buy "
    "traits, and never come back."
)
UNLOCKING = (
    "When all four of one player's Cornerstones have been covered by souvenirs, the next quarter of the Globe opens "
    "for everyone. After the last quarter, the same again opens Atlantis."
)
ISLAND = "An island is made of pages, each with one person, place or thing on it. The first page is its name."
CAPTAIN = "The Captain runs one turn: adds a page, plays everyone who lives on the island, and makes trouble."
CONFLICT = (
    "A conflict decides who gets their way. Each player says what they want, and then scores with traits. To win, "
    "reach the island's difficulty and beat anyone who is against you."
)
NEVER_BACK = "Spent points never come back."

INVENT = Lesson(
    aloud="Invent a traveller, and tell the table how they look to a stranger. They need no name.",
    example="a sunburnt clockmaker with one very heavy trunk.",
    about=(CORNERSTONES, "Their order changes little, so keep it as it is for a first game."),
)
QUARTER_LESSONS = {
    1: ("Say where your traveller claims to be going. It can be a lie.", "“My sister's wedding.”"),
    2: (
        "Say why your traveller seems to be looking for Atlantis, to judge by the story so far.",
        "“To escape a debt.”",
    ),
    3: ("Say what your traveller believes is their purpose in seeking Atlantis.", "“To stop every clock.”"),
    4: ("Say what your traveller has begun to suspect is their true purpose.", "“I am the key to its gate.”"),
}
FIRST_PAGE = Lesson(
    aloud="Make up an island. Say its name, and what the travellers see as they land.",
    example="“Gullrock, where every house is an upturned ship.”",
    about=(ISLAND, CAPTAIN),
)
NEW_PAGE = Lesson(
    aloud="Add a person, place or thing. Say what it is, and how it relates to each page that it borders.",
    example="“A lighthouse. Its keeper lures ships onto the reef next to it.”",
    about=(ISLAND, CAPTAIN, "Each page can be used once in a conflict, so a bigger island allows higher scores."),
)
SCENE = Lesson(
    aloud="Describe trouble, and ask what each traveller does. Call a conflict once nobody knows how it will turn out.",
    example="“The keeper bolts the door behind you. What do you do?”",
    about=(CAPTAIN, CONFLICT, "If no trouble comes to mind, end your turn. The next player becomes Captain."),
)
BECALMED = Lesson(
    aloud="Ask the table whether the story still has somewhere to go.",
    example="“One more island, or shall we tell our endings?”",
    about=("Nobody has spent a point or changed a Cornerstone for a long time, so the voyage may be stuck.",),
)
CHANGES = Lesson(
    aloud="Now that you have heard everyone, say whether you still want the same thing.",
    cost=f"Keeping your stakes is free. Changing them is {CHANGE_COST} points. {NEVER_BACK}",
    example="“If you are putting the lamp out, I will help instead.”",
    about=(CONFLICT,),
)
ARRIVALS = Lesson(
    aloud="Tell how the way to Atlantis opens, and who gets through. The voyage then ends.",
    example="“The tide parts for the two of us, and closes on the rest.”",
    about=("Your stakes to leave won just as Atlantis opened, so you say who arrives.",),
)
EPILOGUES = "Each player tells one last scene, in order of unspent points. Then the game is over."


def lesson(context: MenuContext) -> Lesson:
    return _LESSONS[context.tale.play.stage](context)


def _preparing(context: MenuContext) -> Lesson:
    if not context.sheet.corners:
        return INVENT
    aloud, example = QUARTER_LESSONS[len(context.sheet.globe) + 1]
    return Lesson(
        aloud,
        f"Free. It gives you {POINTS_PER_QUARTER} points to spend in conflicts. {NEVER_BACK}",
        example,
        ("You can score extra in a conflict by showing how your traveller lives up to these words.", GLOBE, UNLOCKING),
    )


def _build(context: MenuContext) -> Lesson:
    if context.voyage.becalmed:
        return BECALMED
    usual = NEW_PAGE if context.voyage.island.pages else FIRST_PAGE
    if not context.sheet.log:
        return usual
    page = context.tale.quoted(context.sheet.log[-1].label)
    where = "how it relates to each page that it borders" if usual is NEW_PAGE else "what island it has become"
    return Lesson(
        aloud=f"Your souvenir {page} comes back into the story. Say {where}.",
        example="“The lighthouse stands here too, and its keeper remembers us.”",
        about=("Your Log holds the souvenirs that you kept. The top one is the only page that you can play.", ISLAND),
    )


def _stakes(context: MenuContext) -> Lesson:
    leaving = (
        "Atlantis is open: winning stakes to sail for it end the voyage."
        if context.voyage.atlantis_open
        else f"Only winning stakes to leave take you to another island, which is {DIFFICULTY_STEP} harder."
    )
    return Lesson(
        aloud="Say what your traveller is trying to do. Those are your stakes: if you win, it happens.",
        cost=f"Free now. To change your mind later is {CHANGE_COST} points.",
        example="“I climb the tower and put out the lamp.”",
        about=(CONFLICT, "Supporters add their scores together. Stakes are something you do, not a fact.", leaving),
    )


def _traits(context: MenuContext) -> Lesson:
    sheet = context.sheet
    can_buy, can_apply = sheet.points and sheet.blank_blocks, context.voyage.unused_traits(context.seat)
    what = "Pick one of your traits" if can_apply else "Invent a trait, something your traveller has or is good at"
    costs = ["A trait that you have is free to use."] if can_apply else []
    if can_buy:
        costs.append(f"A new one costs its value, and is yours for good. {NEVER_BACK}")
    return Lesson(
        aloud=f"{what}. Say how it helps you with one page of the island.",
        cost=" ".join(costs),
        example="“Nimble fingers, on the lighthouse: I pick its lock.”",
        about=(
            "You score the trait's value, plus any number on its Cornerstone and on the page.",
            "Each page and each trait serves once in a conflict. Turns go round until everyone passes.",
            f"A new trait is worth 1 to {MAX_TRAIT_VALUE}. To rewrite one, pay its value: it gets new words, "
            "and rises by 1.",
            "To yield is to give up your stakes, which frees your pages for the others.",
            UNLOCKING,
        ),
    )


def _taps(context: MenuContext) -> Lesson:
    about = (
        f"A quarter of the Globe has rows of {POINTS_PER_ROW} points. A tap scores 1 for each row that is still blank, "
        "and then spends a point from one of them.",
        "You may tap once in a conflict. After the taps comes the result.",
    )
    words = [context.tale.quoted(each.label) for each in context.sheet.globe.values() if each.blank_rows]
    if not words:
        aloud = "Your Globe has no blank row to tap. Say whether you see the conflict through."
        return Lesson(aloud, example="“I have nothing left, but I hold on.”", about=about)
    return Lesson(
        aloud=f"To tap, say how what your traveller just did lives up to {' or '.join(words)}.",
        cost=f"1 point, and your next tap of that quarter scores 1 less. {NEVER_BACK}",
        example="“No locked door will make me late for that wedding.”",
        about=about,
    )


def _souvenirs(context: MenuContext) -> Lesson:
    cost = context.voyage.conflict.souvenir_cost
    first = Lesson(
        aloud="Tell together how it turns out. Then put a page over another player's Cornerstone, to change them.",
        cost="The first souvenir is free.",
        example="“Lighthouse” covers their Gear, so all that they carry now gives off light.",
        about=(
            "The best scorer among the winners takes a page as a souvenir. Its number is added whenever it is used.",
            UNLOCKING,
            "Or keep it in your own Log, to put back on an island when you are Captain.",
        ),
    )
    again = "Say whether you take another page, and whom it changes."
    return replace(first, aloud=again, cost=f"{counted(cost, 'point')}. {NEVER_BACK}") if cost else first


def _vote(context: MenuContext) -> Lesson:
    ending = context.voyage.vote and context.voyage.vote.way is VoteKind.END
    effect = "Nobody reaches Atlantis, and each of you tells an epilogue." if ending else "This island is lost."
    waiting = listed(map(context.tale.name, context.tale.up))
    return Lesson(
        aloud="Talk it over. It happens only if everyone agrees.",
        cost=effect,
        example="“I think this has run its course. Does anyone want to go on?”",
        about=(f"This is the way out when a voyage is stuck, or time is up. It waits for {waiting}.",),
    )


def _epilogue(context: MenuContext) -> Lesson:
    if context.seat in context.voyage.arrived:
        aloud = "Say what your traveller truly came for, and how they get it."
        return Lesson(aloud, example="“She opens the trunk, and the city's clocks start again.”", about=(EPILOGUES,))
    aloud = "Say what becomes of your traveller, anywhere but in Atlantis."
    return Lesson(aloud, example="“He keeps the lighthouse now, and keeps it honest.”", about=(EPILOGUES,))


_LESSONS: dict[Stage, Callable[[MenuContext], Lesson]] = {
    Stage.PREPARING: _preparing,
    Stage.VOTE: _vote,
    Stage.BUILD: _build,
    Stage.SCENE: lambda _: SCENE,
    Stage.STAKES: _stakes,
    Stage.CHANGES: lambda _: CHANGES,
    Stage.TRAITS: _traits,
    Stage.TAPS: _taps,
    Stage.SOUVENIRS: _souvenirs,
    Stage.ARRIVALS: lambda _: ARRIVALS,
    Stage.EPILOGUES: _epilogue,
}
