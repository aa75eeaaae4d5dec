"""One function for each command. Each adds to a `Ruling`, or raises `Refusal`."""
