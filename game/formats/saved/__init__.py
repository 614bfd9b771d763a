"""What a browser saves of its own matches, and the check of their dice."""
