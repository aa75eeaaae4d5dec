"""What the lights show, from the players' view alone."""

from __future__ import annotations

from pi_app.games.attunement.board import Status
from pi_app.games.attunement.player_view import Dial, Look, PlayerView, SeenMove
from pi_app.games.attunement.state import WonderEffect
from pi_app.games.cue import Animation, AnimationKind, Cue, Glow, Rhythm, arc_place, city_place, dial_place
from pi_app.games.interface import Result

# Ink and light differ: a sticker's own colour looks washed out on an LED, which has no gold, silver or brown at all.
STICKER_LIGHTS = {
    "red": Glow("#ff0000"),
    "orange": Glow("#ff7000"),
    "yellow": Glow("#ffe000"),
    "lime": Glow("#a8ff00"),
    "green": Glow("#00e060"),
    "turquoise": Glow("#00ffff"),
    "blue": Glow("#0050ff"),
    "purple": Glow("#a000ff"),
    "magenta": Glow("#ff00b0"),
    "pink": Glow("#ff98b0"),
    "white": Glow("#ffffff"),
    "gold": Glow("#ffb020", Rhythm.SHIMMER),
    "silver": Glow("#8090a8", Rhythm.TWINKLE),
    "brown": Glow("#a05010", Rhythm.SMOULDER),
}
ALIGNED = Glow("#b0a080")
# A Wonder that has left its sign shows its status on the dial where it was printed, unless another stands there.
UNALIGNED = {
    Status.NEUTRAL: Glow("#4060a0"),
    Status.EXCLUDE: Glow("#ff0000", Rhythm.SMOULDER),
    Status.ENHANCE: Glow("#00e060", Rhythm.SHIMMER),
}
GOLDEN_STRING = Glow("#ffb020", Rhythm.SHIMMER)
BURNING = Glow("#ff6000", Rhythm.FLAME)


def cue(view: PlayerView) -> Cue:
    lights = {concept: light_of(look) for concept, look in view.looks.items()}
    glows = {city_place(city): lights[concept] for city, concept in view.attunements.items()}
    for dial in view.dials.values():
        if dial.printed_sign and not dial.sign and dial.status in UNALIGNED:
            glows[dial_place(dial.printed_sign)] = UNALIGNED[dial.status]
    glows |= {dial_place(dial.sign): ALIGNED for dial in view.dials.values() if dial.sign}
    glows |= {arc_place(sign): BURNING if view.wheel_started else GOLDEN_STRING for sign in view.golden_arcs}
    shows = filter(None, (_for_marvel(view.marvel, view.dials), _for_move(view.last_move)))
    return Cue(glows, animation=max(shows, key=lambda show: show.at, default=None))


def light_of(look: Look) -> Glow:
    """A sticker of a board's own invention is lit in its colour, as brightly as that colour goes."""
    if known := STICKER_LIGHTS.get(look.sticker.casefold()):
        return known
    channels = [max(channel, 1) for channel in bytes.fromhex(look.colour[1:])]
    return Glow("#" + bytes(255 * channel // max(channels) for channel in channels).hex())


def _for_move(move: SeenMove | None) -> Animation | None:
    if move is None:
        return None
    if move.result is Result.FAILURE:
        kind = AnimationKind.FAILURE
    elif move.kind == "oscillate":
        kind = AnimationKind.RIPPLE
    else:
        kind = AnimationKind.PAYOUT if move.reward else AnimationKind.SUCCESS
    return Animation(kind, move.at, tuple(map(city_place, move.cities)))


def _for_marvel(marvel: WonderEffect | None, dials: dict[str, Dial]) -> Animation | None:
    if marvel is None:
        return None
    if marvel.kind == "wheel":
        return Animation(AnimationKind.FINALE, marvel.at)
    places = [_places_of(dials[wonder]) for wonder in marvel.wonders if wonder in dials]
    if marvel.kind == "link" and len(places) == 2:
        return Animation(AnimationKind.LINK, marvel.at, places[0][::-1] + places[1])
    lit = tuple(place for each in places for place in each)
    return Animation(AnimationKind.SPOTLIGHT, marvel.at, lit) if lit else None


def _places_of(dial: Dial) -> tuple[str, ...]:
    return (*([city_place(dial.city)] if dial.city else []), *([dial_place(dial.sign)] if dial.sign else []))
