"""Finding a map's cities, paints and routes in a photo of it, as a first draft for a ref to mend."""
