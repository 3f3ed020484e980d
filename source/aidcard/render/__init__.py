"""The view to HTML and to fitted, proved PDF."""
