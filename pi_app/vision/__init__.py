"""Frames in, a reading of the whole map out. It knows no rules."""
