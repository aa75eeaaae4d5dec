"""Turns a game's cues into pixels and sends them to a string of LEDs. Nothing here knows any game."""
