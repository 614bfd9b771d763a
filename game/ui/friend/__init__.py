"""A match with a friend: what the page decides and says."""
