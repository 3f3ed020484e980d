"""The model to a view: numbers, resolved links, and the geometry of charts and displays."""
