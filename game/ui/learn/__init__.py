"""Lessons as they are played."""
