"""What the table teaches at each step of an expedition: what to say aloud, what it costs, and an example.

A lesson speaks to the player who is up. It names only what that player can do now.
"""

from __future__ import annotations

from collections.abc import Callable

from pi_app.games.horizon.rules.order import FEWEST_COMPETENCIES
from pi_app.games.horizon.rules.set_up import MOST_WORDS
from pi_app.games.horizon.rules.worlds import FEWEST_IN_A_WORLD
from pi_app.games.horizon.state import Step, TurnKind
from pi_app.games.horizon.view import View
from pi_app.games.screen import Lesson

PREMISE = (
    "You lead an expedition from an Old World to a New one, and you make up both together.",
    "In turn you tell aloud what your explorer finds, the others add twists, and dice decide what is true.",
    "Each explorer scores for a goal of their own, and when the dice run out, the highest score wins.",
)

SCORING = "Each Discovery on your sheet is 1 point. Exploiting the right kind for your role's Goal is worth more."
SUPPLIES = (
    "The Supplies are the dice in the middle. Every turn takes at least one, and the game ends with the turn that "
    "takes the last."
)
PILE = "Your pile is the dice that you have won from the Supplies. Dice rolled from it always come back to you."
TURN = (
    "The narrator rolls, and each other player may Qualify: add a detail and roll for it. An accepted roll is added "
    "and a rejected one subtracted. If the total stays above 0, it all comes true."
)
NEXT_NARRATOR = "Whoever rolled lowest narrates next."
COMPETENCIES = (
    f"A Competency is a skill. Everyone needs {FEWEST_COMPETENCIES}, and one that features in your story lets you "
    "roll an extra die."
)

ROLE = Lesson(
    aloud="Choose who you are on this expedition, and tell the table. Open a role to read it before you take it.",
    example="“I am Ilse Marr, the Naturalist.”",
    about=(
        "A role has a Goal to score by, a Talent that earns an extra die, and a Restriction on what you may tell.",
        SCORING,
    ),
)
SUGGEST = Lesson(
    aloud="Name something that an explorer might be good at. It is offered to each of the others in turn.",
    cost="If nobody wants it, you must take it yourself.",
    example="“Reading the weather.”",
    about=(COMPETENCIES,),
)
INTRODUCE = Lesson(
    aloud=f"Introduce your explorer in up to {MOST_WORDS} words: who they are, how they look, and why they came.",
    example="“Ilse is sixty, wears three hats at once, and was thrown out of the Academy.”",
    about=("This costs and scores nothing. It gives the others someone to put in their stories.",),
)
STOCK = Lesson(
    aloud="Agree how long to play: more dice make a longer game. The table can roll for you, so you need no real dice.",
    example="“It is late, so let us take the Quick Supplies.”",
    about=(SUPPLIES,),
)
LANDFALL = Lesson(
    aloud="Tell the story of the crossing, and the first thing that you find in the New World.",
    cost="One die from the Supplies, which you then keep.",
    example="“After ninety days we smell smoke, and see a beach of black glass.”",
    about=("This is the first Discovery. Its kind decides which roles can score from it later.", TURN, SCORING),
)
DISCOVER = Lesson(
    aloud="Tell how your explorer comes upon something new. Then say what kind of thing it is.",
    cost="One die from the Supplies, which you then keep.",
    example="“I follow the tracks inland, to a village built on stilts.”",
    about=("A Discovery's kind decides which roles can score from it later.", TURN, SCORING),
)
EXPLOIT = Lesson(
    aloud="Tell how your explorer puts this Discovery to use, for their own ends.",
    cost="One die from the Supplies, which you keep only if it comes true.",
    example="“I trade our last mirrors for a sack of the black glass.”",
    about=("To Exploit is to use something already found. It is how a role earns the points of its Goal.", TURN),
)
WAY_HOME = Lesson(
    aloud="Tell how you find a route back to the Old World, and who is aboard.",
    cost="One die from the Supplies, which you then keep.",
    example="“We catch the winter current east, with two barrels of water.”",
    about=(
        "The Merchant and the Naturalist score their Goals only by getting home, and the General scores more.",
        "Those who go home still take turns, and the game goes on.",
    ),
)
DRAW = Lesson(
    aloud="Say whether you press harder. You may roll one more Supply die for each player who passed.",
    cost="You keep these dice if it comes true, but the game ends sooner.",
    example="“I send in a second boat, to be sure.”",
    about=("A higher total lets you reject more details.", SUPPLIES, NEXT_NARRATOR),
)
JUDGE = Lesson(
    aloud="Say whether this detail becomes part of the story.",
    cost="Accept, and its teller scores the Discovery too. Reject, and their roll comes off your total.",
    example="“Yes, the glass does sing at night.”",
    about=(TURN, "Accepted details are true for the rest of the game."),
)
ROLL_OFF = Lesson(
    aloud="You are tied for the lowest roll. Roll the same dice again: the lowest narrates next.",
    example="“We both rolled 4, so we roll again.”",
    about=(f"{NEXT_NARRATOR} A roll-off uses up no dice.",),
)


def lesson(view: View) -> Lesson:
    return _LESSONS[view.play.step](view)


def _worlds(view: View) -> Lesson:
    openings = view.play.openings
    assert openings
    ways = ["state a fact about the Old World or a rumour about the New"] if openings.write else []
    ways += ["ratify someone else's statement, which makes it true"] if openings.ratify else []
    ways += ["deny one, which strikes it out"] if openings.deny else []
    return Lesson(
        aloud=f"Help to invent the setting: {', or '.join(ways)}.",
        example="“At home, the wells have turned to salt.”" if openings.write else "“Yes, that is true.”",
        about=(
            "You invent the setting together: the Old World is home, and the New World is where you are sailing. "
            "They can be continents, planets or anything else.",
            f"It is done when each World has {FEWEST_IN_A_WORLD} ratified statements, and there are more in all than "
            "there are players.",
        ),
    )


def _offer(view: View) -> Lesson:
    aloud = (
        "It has come all the way round, so say how your explorer learned it."
        if view.play.must_take
        else "Say whether your explorer is good at this. If not, pass it to the next player."
    )
    return Lesson(aloud, example="“I grew up on a fishing boat, so that is mine.”", about=(COMPETENCIES,))


def _narrate(view: View) -> Lesson:
    if view.play.turn is None:
        return LANDFALL
    exploit = ", puts a Discovery to use for their Goal," if view.play.chart else ""
    return Lesson(
        aloud=f"Tell what your explorer does next: finds something new{exploit} or seeks the way home.",
        cost="One die from the Supplies.",
        example="“At dawn I take two sailors upriver.”",
        about=(SCORING, TURN, SUPPLIES),
    )


def _roll(view: View) -> Lesson:
    seat, turn = view.up[0], view.play.turn
    member = view.play.member(seat)
    assert turn
    assert member
    narrating, about = seat == turn.narration.seat, (TURN, PILE, NEXT_NARRATOR)
    aim = "A high roll lets you refuse the others' details." if narrating else "A high roll is hard to refuse."
    # A Qualifier's first die comes from their own pile.
    if len(member.character.pile) <= (0 if narrating else 1):
        own = not narrating and member.character.pile
        cost = "A die from your pile, which comes back." if own else "A die from the Supplies."
        return Lesson(f"Roll for what you just told, and call out the number. {aim}", cost, "“Eleven!”", about)
    cite = ", or a Discovery on your sheet," if member.character.sheet else ""
    return Lesson(
        aloud=f"Roll for what you just told. For an extra die, say how your Talent or a Competency{cite} plays a part.",
        cost="Extra dice come from your own pile, and go back to it.",
        example="“I read the weather, so we cross before the storm.”",
        about=about,
    )


def _qualify(view: View) -> Lesson:
    member, turn = view.play.member(view.up[0]), view.play.turn
    assert member
    assert turn
    about = (TURN, "If your detail is accepted, the Discovery goes on your sheet too, for 1 point.", NEXT_NARRATOR)
    if not (member.character.pile or view.play.supplies):
        return Lesson("A detail needs a die, and none is left for you. Pass.", example="“Nothing to add.”", about=about)
    whose = "One die from your pile, which comes back." if member.character.pile else "One die from the Supplies."
    examples = {
        TurnKind.DISCOVERY: "“And at night, it sings.”",
        TurnKind.EXPLOITATION: "“But half of it is cracked.”",
        TurnKind.WAY_HOME: "“And I am hiding in the hold.”",
    }
    return Lesson(
        aloud=f"Add a detail or a twist to what {view.name(turn.narration.seat)} told, or pass.",
        cost=f"{whose} If it is accepted, you share the Discovery.",
        example=examples[turn.venture],
        about=about,
    )


_LESSONS: dict[Step, Callable[[View], Lesson]] = {
    Step.WORLDS: _worlds,
    Step.ROLE: lambda _: ROLE,
    Step.SUGGEST: lambda _: SUGGEST,
    Step.OFFER: _offer,
    Step.INTRODUCE: lambda _: INTRODUCE,
    Step.SUPPLIES: lambda _: STOCK,
    Step.NARRATE: _narrate,
    Step.ROLL: _roll,
    Step.QUALIFY: _qualify,
    Step.DRAW: lambda _: DRAW,
    Step.JUDGE: lambda _: JUDGE,
    Step.ROLL_OFF: lambda _: ROLL_OFF,
}
