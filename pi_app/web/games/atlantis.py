"""The chronicle of each voyage, as a page and a PDF."""

from pi_app.games.atlantis.game import GAME
from pi_app.web.games.story import keepsake_routes

blueprint = keepsake_routes(GAME, "chronicle")
