"""The player's matches and rating."""
