"""Looking after a table: its settings file, backups, past events and health checks."""
