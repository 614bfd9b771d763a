"""Trains the nets by self-play, on a GPU or a CPU. docs/training.md has the recipe."""
