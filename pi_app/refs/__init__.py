"""The map game as refs run it: their page, the desk and changes of board."""
