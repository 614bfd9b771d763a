"""A position under analysis as the player reads it: its diagram, its verdict and their figures."""
