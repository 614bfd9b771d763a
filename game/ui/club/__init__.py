"""Clubs and the lounge: what their pages decide and say."""
