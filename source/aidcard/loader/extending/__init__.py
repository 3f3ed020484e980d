"""Joins a game with the games that it extends, before the model is read.

`layers` finds the games. `merging` lays each over those before it, as YAML nodes that keep their
positions, so the rest of the loader sees one game and its findings name the right files. `base`
finds what an override names, `cells` changes grids, and `numbers` keeps the rule numbers.
"""
