"""Choosing a game and its terms."""
