"""Joining a table to the console: its own Mosquitto, and the code that a ref pastes."""
