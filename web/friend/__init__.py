"""Playing a friend by link."""
