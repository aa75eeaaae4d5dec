"""The rules, one function for each move. `flow` says what follows a move."""
