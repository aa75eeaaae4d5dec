"""Detects a map's cities, territories and routes in a photo, as a first draft for a ref to correct."""
