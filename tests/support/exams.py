"""An exam is a folder: a board, photos to teach from, photos to read, and truth.json."""

import json
from collections import Counter

import numpy as np

from tests.support.painting import SHOP, Painting
from tests.support.tent import CONDITIONS, Tent


def write_board(painting, folder, rng, size=(2048, 1536)):
    """As refs would make it: from a phone's photo of the bare map."""
    folder.mkdir(parents=True)
    tent = Tent(painting, rng, size=size)
    (folder / "map.jpg").write_bytes(tent.photo())
    cities = [f"{name},{painting.magisteria[name]},Air,{at.real},{at.imag}" for name, at in tent.spots.items()]
    texts = {
        "board.toml": ['name = "Painted"', 'picture = "map.jpg"', f"sticker_diameter = {tent.sticker_pixels:.1f}"],
        "cities.csv": ["name,magisterium,quintessence,x,y", *cities],
        "routes.csv": ["from,to,kind", *(f"{one},{other},land" for one, other in painting.routes)],
        "wonders.csv": ["name,city,sign", *(f"Wonder of {name},{name}," for name in list(painting.cities)[::3])],
    }
    for name, lines in texts.items():
        (folder / name).write_text("\n".join(lines) + "\n")
    return folder


def lay_out_lesson(tent, each=3):
    concepts = [concept for concept in SHOP if concept] * each
    for city, concept in zip(tent.rng.permutation(list(tent.spots)).tolist(), concepts, strict=False):
        tent.stick(city, concept)
    return {city: tent.top(city) for city in tent.piles}


def write_lesson(tent, folder, name, each=3):
    rows = (f"{city},{concept}\n" for city, concept in lay_out_lesson(tent, each).items())
    (folder / f"{name}.csv").write_text("city,concept\n" + "".join(rows))
    (folder / f"{name}.jpg").write_bytes(tent.photo())
    return [f"{name}.jpg", f"{name}.csv"]


def write_exam(folder, seed, shape="round", photos=2, crooked=False):
    rng, painting = np.random.default_rng(seed), Painting(seed, shape=shape)
    write_board(painting, folder / "board", rng)
    lessons = [write_lesson(Tent(painting, rng, light), folder, f"teach-{light}") for light in ("daylight", "tungsten")]
    (folder / "photos").mkdir()
    truths = [
        _write_photo(
            Tent(painting, rng, condition, crooked=crooked), condition, folder, f"photos/{condition}-{number}.jpg"
        )
        for condition in CONDITIONS
        for number in range(photos)
    ]
    (folder / "truth.json").write_text(json.dumps({"board": "board", "teach": lessons, "photos": truths}))
    return folder


def _write_photo(tent, condition, folder, name):
    rng, hands = tent.rng, []
    tent.scatter(rng.uniform(0.2, 0.8))
    if condition == "covered":
        for city in rng.choice(list(tent.spots), 6):
            tent.drop_coin(city)
        hands = [tent.hand(at, np.exp(2j * np.pi * rng.random())) for at in rng.choice(list(tent.spots.values()), 2)]
    (folder / name).write_bytes(tent.photo(hands))
    obscured = {city: max(share, tent.dazzle[city]) for city, share in tent.covering(hands).items()}
    return {
        "photo": name,
        "condition": condition,
        "cities": {city: "hidden" if share > 0.7 else tent.top(city) for city, share in obscured.items()},
        "beneath": {city: tent.top(city) for city, share in obscured.items() if share > 0.7},
        "partly": [city for city, share in obscured.items() if 0.1 < share <= 0.7],
    }


def mark(truth, reading):
    """How many cities are right, unsure and wrong. "?" is right for a city that is wholly or partly hidden."""

    def verdict(city):
        if reading[city] == "?":
            return "right" if city in truth["beneath"] or city in truth["partly"] else "unsure"
        return "right" if reading[city] == truth["beneath"].get(city, truth["cities"][city]) else "wrong"

    return Counter(map(verdict, truth["cities"]))
