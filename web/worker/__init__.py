"""Slow work, off the page's thread."""
