"""From an empty table to a ready one: the checklist, the practice game and its drill, and the next event."""
