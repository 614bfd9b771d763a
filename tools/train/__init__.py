"""Trains the nets by self-play. Needs the `train` extra."""
