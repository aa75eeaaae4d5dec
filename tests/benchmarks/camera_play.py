"""An evening of play in auto mode, with crooked stickers and everything else that might fool a camera."""

import numpy as np

from tests.support.exams import lay_out_lesson, write_board
from tests.support.filming import Filming
from tests.support.painting import SHOP, Painting
from tests.support.tables import REF, command
from tests.support.tent import Tent

CONCEPTS = [concept for concept in SHOP if concept]
LIGHTS = ("daylight", "tungsten", "lanterns", "canvas", "shadows", "led-glow")


class FilmedGame:
    """`backlight` is how strongly an LED shines through each attuned city, where 1 is the light of the room."""

    def __init__(self, folder, seed, backlight):
        self.rng, painting = np.random.default_rng(seed), Painting(seed)
        self.tent = Tent(painting, self.rng, crooked=True)
        board = write_board(painting, folder / "board", self.rng)
        self.film = Filming(self.tent, board, folder, backlight, in_real_time=True)
        self.moves = self.proposed_rightly = self.false_moves = 0
        self.delays, self.placed, self.missed = [], set(), []
        self._teach()
        self._do("house_rules", mode="auto")
        self._do("grant", character="Geo", skills=CONCEPTS)
        self._do("prepay", character="Geo", drachma=1_000_000)
        self._do("seat", seat=1, character="Geo")

    @property
    def false_proposals(self):
        return [each for each in self.film.sighted if (each.city, each.concept) not in self.placed]

    def play_a_move(self):
        film, (city, concept) = self.film, self._choose()
        self._do("stake", seat=1, concept=concept)
        staked = film.table.snapshot.seq
        # While the stake is open, anything taken for its sticker would be judged at once.
        self._distract(city)
        known = set(film.sighted)
        self.placed.add((city, concept))
        film.place(city, concept)
        film.roll(0 if len(film.sighted) > len(known) else 36)

        self.moves += 1
        right = [at for s, at in film.sighted.items() if s not in known and (s.city, s.concept) == (city, concept)]
        self.proposed_rightly += bool(right)
        self.delays += [max(at - film.hand_left_at, 0) for at in right[:1]]
        self.missed += [] if right else [(city, concept)]
        judged = [(move.cities[0], move.concepts[0]) for move in film.state.recent_moves if move.seq > staked]
        self.false_moves += sum(move != (city, concept) for move in judged)
        if not judged:
            self._do("attune", city=city, concept=concept)
        command(film.table, "withdraw", seat=1)
        if self.rng.random() < 0.05:
            self._do("undo")
        self._tidy()

    def _choose(self):
        """Mostly a move that will succeed, so that the map fills up. A sixth go on top of another sticker."""
        state = self.film.state
        stacking = state.attunements and self.rng.random() < 1 / 6
        reached = state.board.wonder_cities.union(*map(state.board.neighbours.get, state.attunements))
        bare = sorted(reached - set(state.attunements))
        city = str(self.rng.choice(list(state.attunements) if stacking or not bare else bare))
        # A concept that is already in the pile looks like a peeled sticker, and is put to the ref as a doubt.
        fresh = [each for each in CONCEPTS if each not in {s.concept for s in self.tent.piles.get(city, ())}]
        beside = {state.attunements.get(other) for other in state.board.neighbours[city]}
        allowed = [each for each in fresh if each in state.board.allowed(city) and each not in beside]
        return city, str(self.rng.choice(allowed if allowed and self.rng.random() < 0.8 else fresh))

    def _distract(self, target):
        film, tent, chance = self.film, self.tent, self.rng.random()
        others = [city for city, at in tent.spots.items() if abs(at - tent.spots[target]) > 4 * tent.sticker_pixels]
        city = str(self.rng.choice(others))
        if chance < 0.08:
            film.reach(city, rest=8)
        elif chance < 0.14:
            film.reach(city, lambda: tent.drop_coin(city))
            film.redraw()
            film.roll(5)
            film.reach(city, tent.coins.clear)
            film.redraw()
        elif chance < 0.17:
            tent.light(str(self.rng.choice(LIGHTS)))
            film.redraw()
        elif chance < 0.19:
            tent.aim(0.06)
            if tent.condition == "led-glow":
                # Those LEDs lie on the map, and so move with it.
                tent.light(tent.condition)
            if film.leds:
                film.leds.after_a_bump()
            film.redraw()
        film.roll(12 if chance < 0.19 else 1)

    def _tidy(self):
        """Make the map agree with the game again, by peeling, by a black sticker, or by putting one back."""
        film, tent, attuned = self.film, self.tent, self.film.state.attunements
        for city in [city for city in tent.spots if tent.top(city) != attuned.get(city)]:
            film.reach(city, lambda city=city: self._mend(city, attuned.get(city)))
            film.roll(3)
        film.roll(3)
        for proposal in film.desk.agenda().proposals:
            film.desk.decline(proposal.id, REF)

    def _mend(self, city, wanted):
        pile = [sticker.concept for sticker in self.tent.piles.get(city, ())]
        if wanted and pile[-2:-1] == [wanted]:
            self.tent.peel(city)
        elif wanted or (len(pile) < 3 and self.rng.random() < 0.25):
            self.tent.stick(city, wanted)
        else:
            self.tent.peel(city, all_of_them=True)

    def _teach(self):
        film, stickers = self.film, lay_out_lesson(self.tent)
        for light in ("tungsten", "daylight"):
            self.tent.light(light)
            film.camera.upload(self.tent.photo())
            film.camera.teach(stickers)
        for city in stickers:
            self.tent.peel(city, all_of_them=True)
        film.camera.upload(self.tent.photo())
        film.now = film.camera.grabber.newest.at
        film.redraw()
        film.roll(5)

    def _do(self, do, **fields):
        outcome = command(self.film.table, do, **fields)
        assert outcome["result"] != "refused", outcome
