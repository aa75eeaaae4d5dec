"""Conquer the Horizon, a story game by Joshua BishopRoby (Kallisti Press)."""
