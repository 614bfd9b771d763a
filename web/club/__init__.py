"""Clubs, and the lounge where strangers meet."""
