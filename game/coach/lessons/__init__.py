"""Lessons that are played on the board: what a task is, the course itself, and what a player has learned."""
