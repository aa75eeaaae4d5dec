"""A simulated Saturday night: a crowd of players and three refs, on bad Wi-Fi, at a real table of their own."""
