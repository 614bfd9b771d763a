"""The computer: nets, search, match equity, levels and review."""
