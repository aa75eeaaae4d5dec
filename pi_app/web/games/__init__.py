"""Routes of a game's own: a module named after the game, with a `blueprint`."""
