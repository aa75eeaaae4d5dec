"""Cues become pixels, and pixels reach a string of LEDs. Nothing here knows any game."""
