"""Messages between a table's refs and GameOps."""
