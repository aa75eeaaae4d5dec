"""A ref's tracing of a painted map: the draft, its problems, and the board that it becomes."""
