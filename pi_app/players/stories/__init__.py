"""What is left when a story game ends: its keepsake, and seats to give back."""
