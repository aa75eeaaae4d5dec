"""The routes that all games share, and the drawn map."""
