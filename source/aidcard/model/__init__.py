"""A game as frozen types. Their fields are the format's keys; see `base`."""
