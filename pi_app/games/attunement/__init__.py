"""The Map of Attunement."""
