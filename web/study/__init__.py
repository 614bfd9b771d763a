"""The coach: review, progress, puzzles and positions."""
