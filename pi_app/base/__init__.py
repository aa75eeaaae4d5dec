"""What every layer may use: errors, health checks, durable files, text and threads."""
