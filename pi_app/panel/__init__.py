"""The ref's buttons and lamps on the Pi's GPIO pins."""
