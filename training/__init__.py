"""Trains the sticker finder on synthetic close-ups. The table never imports this."""
