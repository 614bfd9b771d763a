"""The player's library: their matches, results, weak spots, puzzles and kept positions."""
