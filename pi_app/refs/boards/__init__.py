"""Changing the board from a ref's page: uploads, texts and tracing a painted map."""
