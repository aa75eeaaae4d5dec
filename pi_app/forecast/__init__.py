"""The forecast: what a board and its rules will pay out, and how they could be abused, found by playing them."""
