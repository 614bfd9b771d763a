"""Trains the nets by self-play."""
