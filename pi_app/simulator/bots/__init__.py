"""Players for empty seats. A story game's bot is the module named after it, with a `choose`."""
