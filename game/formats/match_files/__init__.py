"""From other programs' match files to our events."""
