"""A match as one device plays it: what a tap or a key means, and what to show."""
