"""The settings, and the page on what is stored."""
