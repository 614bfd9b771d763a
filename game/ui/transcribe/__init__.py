"""Writing down a match that was played on a real board."""
