"""The screen for writing down a real match."""
