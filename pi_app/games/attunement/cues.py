"""What the lights show, from the players' view alone."""

from __future__ import annotations

from pi_app.games.attunement.player_view import PlayerView
from pi_app.games.cue import Cue, Glow, arc_place, city_place, dial_place

GOLD = Glow("#ffb000")
ALIGNED = Glow("#ffffff")


def cue(view: PlayerView) -> Cue:
    glows = {city_place(city): Glow(view.looks[concept].colour) for city, concept in view.attunements.items()}
    glows |= {dial_place(dial.sign): ALIGNED for dial in view.dials.values() if dial.sign}
    glows |= {arc_place(sign): GOLD for sign in view.golden_arcs}
    return Cue(glows)
