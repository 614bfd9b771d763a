"""The position editor, and what is said beside it."""
