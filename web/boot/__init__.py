"""Starts the page, and keeps it for offline play."""
