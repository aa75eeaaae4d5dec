"""The camera: it turns frames into a reading of every city's sticker. It knows none of the game's rules."""
