"""The first screen and the table."""
