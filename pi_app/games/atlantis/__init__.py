"""Sailing for Atlantis. People tell the story aloud; the table keeps order, counts points and remembers."""
