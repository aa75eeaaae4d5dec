"""What GameOps sees of a table from afar, and the alerts that must reach them."""
