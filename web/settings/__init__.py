"""More: the settings."""
