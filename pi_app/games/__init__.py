"""The games: pure rules behind one small interface, with no I/O, clock or global randomness."""
