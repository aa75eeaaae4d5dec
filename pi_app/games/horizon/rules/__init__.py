"""The rules, in the order in which a game meets them. Each records events, or raises `Refusal`."""
