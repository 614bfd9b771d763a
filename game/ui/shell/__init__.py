"""What every place shares: markup, names and settings."""
